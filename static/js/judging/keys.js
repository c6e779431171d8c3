// Keys 1 to 5 answer the marked question and move to the next. The last answer sends the form.
import { onKey } from "../shortcuts.js";

const questions = () => [...document.querySelectorAll(".question")];
const firstUnanswered = () => questions().find((question) => !question.querySelector(":checked"));
const after = (question) => questions()[questions().indexOf(question) + 1] ?? firstUnanswered();

function mark(question) {
  for (const each of questions()) each.classList.toggle("current", each === question);
}

export function markFirstQuestion() {
  mark(firstUnanswered() ?? questions()[0]);
}

function answer(score) {
  const question = document.querySelector(".question.current");
  if (!question || question.form.hasAttribute("aria-busy")) return;
  question.querySelector(`[value="${score}"]`).checked = true;
  const next = after(question);
  if (next) (next.querySelector(":checked") ?? next.querySelector("input")).focus();
  else question.form.requestSubmit();
}

for (const score of "12345") onKey(score, () => answer(score));

addEventListener("focusin", (event) => {
  const question = event.target.closest?.(".question");
  if (question) mark(question);
});

// A click moves the mark on. Arrow keys don't, because they pass through every score on their way.
addEventListener("change", (event) => {
  const question = event.target.closest(".question");
  if (question && !event.target.matches(":focus-visible")) mark(after(question) ?? question);
});
