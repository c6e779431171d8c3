// Keys 1 to 5 answer the marked question and move to the next. The last answer sends the form.
// Backspace takes back the answers given on this screen, one by one, and only then leaves it.
import { onKey } from "../shortcuts.js";
import { keepTicks, restoreTicks } from "./ticks.js";

const questions = () => [...document.querySelectorAll(".question")];
const firstUnanswered = () => questions().find((question) => !question.querySelector(":checked"));
const after = (question) => questions()[questions().indexOf(question) + 1] ?? firstUnanswered();
const isBusy = () => document.querySelector("#answer[aria-busy]");
const focus = (question) => (question.querySelector(":checked") ?? question.querySelector("input")).focus();

// The questions answered on this screen, the latest last.
let answered = [];

function note(question) {
  answered = [...answered.filter((each) => each !== question), question];
  keepTicks(answered);
}

function mark(question) {
  for (const each of questions()) each.classList.toggle("current", each === question);
}

export function startScreen() {
  answered = restoreTicks();
  mark(firstUnanswered() ?? questions()[0]);
}

function answer(score) {
  const question = document.querySelector(".question.current");
  if (!question || isBusy()) return;
  question.querySelector(`[value="${score}"]`).checked = true;
  note(question);
  const next = after(question);
  if (next) focus(next);
  else question.form.requestSubmit();
}

function goBack() {
  if (isBusy()) return;
  const question = answered.pop();
  if (!question) return document.getElementById("back")?.click();
  for (const input of question.elements) input.checked = input.defaultChecked;
  keepTicks(answered);
  focus(question);
  mark(question);
}

for (const score of "12345") onKey(score, () => answer(score));
onKey("backspace", goBack);

addEventListener("focusin", (event) => {
  const question = event.target.closest?.(".question");
  if (question) mark(question);
});

// A click moves the mark on. Arrow keys don't, because they pass through every score on their way.
addEventListener("change", (event) => {
  const question = event.target.closest(".question");
  if (!question) return;
  note(question);
  if (!event.target.matches(":focus-visible")) mark(after(question) ?? question);
});
