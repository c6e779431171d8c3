// What changes elsewhere must not put another button under the pointer.
import { list } from "./cards.js";

// Where the button that the pointer was on used to be.
let vacated;

const isWithin = (box, { clientX: x, clientY: y }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

// An animation, because the pages carry no inline styles.
export function holdHeight(card, height) {
  card.animate({ minHeight: `${height}px` }, { fill: "forwards" });
}

export function watchingThePointer(change) {
  const button = list.querySelector("[data-action]:hover");
  const box = button?.getBoundingClientRect();
  change();
  if (button && button.getBoundingClientRect().top !== box.top) vacated ??= { button, box };
}

// True once at most, so a second click goes through.
export function wasAimedElsewhere(click) {
  const aim = vacated;
  vacated = undefined;
  return Boolean(aim) && !aim.button.contains(click.target) && isWithin(aim.box, click);
}

addEventListener("pointermove", (event) => {
  if (vacated && !isWithin(vacated.box, event)) vacated = undefined;
});
