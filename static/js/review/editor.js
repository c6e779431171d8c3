// Editing a comment. The box opens without a request, so that no letter typed next is taken for a shortcut.
import { cardAt, chosenRewrite, goTo, list, originalText, positionOf, versionOf } from "./cards.js";
import { decide, isDecidedHere } from "./decisions.js";

// What was typed and not saved, by position, for when the box is opened again.
const drafts = new Map();

const openEditor = () => list.querySelector(".editor");

function close(form) {
  const card = form.closest(".card");
  const { text } = form.elements;
  if (text.value !== text.defaultValue) drafts.set(positionOf(card), text.value);
  else drafts.delete(positionOf(card));
  form.remove();
  return card;
}

async function save(form, version) {
  const text = form.elements.text.value;
  const card = close(form);
  const position = positionOf(card);
  const { isSaved, isStale } = await decide(card, { decision: "edited", text, version });
  if (isSaved) {
    drafts.delete(position);
    return;
  }
  if (!cardAt(position)) return;
  drafts.set(position, text);
  if (!openEditor()) edit(cardAt(position), isStale ? versionOf(cardAt(position)) : version);
}

// The card may be replaced under the open box, so a save names the version that the editing started from.
export function edit(card, version = versionOf(card)) {
  if (openEditor()) close(openEditor());
  const form = document.getElementById("editor").content.firstElementChild.cloneNode(true);
  const { text } = form.elements;
  text.defaultValue = card.dataset.draft ?? chosenRewrite(card)?.dataset.text ?? originalText(card);
  text.value = drafts.get(positionOf(card)) ?? text.defaultValue;
  text.setAttribute("hx-post", `${card.dataset.url}recheck/`);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save(form, version);
  });
  form.addEventListener("reset", () => goTo(close(form)));
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    goTo(close(form));
  });
  card.append(form);
  htmx.process(form);
  text.focus();
  text.setSelectionRange(text.value.length, text.value.length);
}

// Choosing another rewrite means that the next edit should start from it.
export function forgetDraft(card) {
  drafts.delete(positionOf(card));
  delete card.dataset.draft;
}

addEventListener("beforeunload", (event) => {
  const text = openEditor()?.elements.text;
  const isTyping = text && text.value !== text.defaultValue;
  // A draft is given up by deciding otherwise, but not by someone else's decision.
  if (isTyping || ![...drafts.keys()].every(isDecidedHere)) event.preventDefault();
});
