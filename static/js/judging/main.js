// Rating without leaving the page, so that a dropped connection loses nothing. Without this, the form still works.
import { toast } from "../toast.js";
import { markFirstQuestion } from "./keys.js";
import { deliver, keptAnswer } from "./outbox.js";

const DELAYED = "Not saved yet: the site can't be reached. Your answer is kept, and will be sent when it is back.";
const REFUSED = "Not saved yet: the site no longer knows this browser. Reload the page, or open your personal link.";

async function save(form, answer) {
  form.setAttribute("aria-busy", "true");
  // What the page shows must be what is being sent.
  for (const question of form.querySelectorAll(".question")) question.disabled = true;
  const warn = (message) => toast(message, { isError: true, stays: true });
  const reply = await deliver(answer, form.elements.csrfmiddlewaretoken.value, () => warn(DELAYED));
  if (reply) show(reply);
  else warn(REFUSED);
}

function show({ page, url }) {
  const screen = page.getElementById("screen");
  document.getElementById("screen").replaceWith(screen);
  document.title = page.title;
  history.replaceState(null, "", url);
  toast("");
  document.getElementById("announcement").textContent = screen.querySelector(".success")?.textContent ?? "";
  const heading = screen.querySelector("h1");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
  markFirstQuestion();
}

const answerForm = () => document.querySelector("#answer[method=post]");

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form !== answerForm()) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  const { csrfmiddlewaretoken, ...fields } = Object.fromEntries(new FormData(form, event.submitter));
  save(form, { url: form.action, fields });
});

markFirstQuestion();
// After "pageshow", on which every page clears its busy forms.
addEventListener("pageshow", () => {
  const [form, kept] = [answerForm(), keptAnswer()];
  if (form && kept) save(form, kept);
});
