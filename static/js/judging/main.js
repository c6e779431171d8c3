// Rating without leaving the page, so that a dropped connection loses nothing. Without this, the form still works.
import { toast } from "../toast.js";
import "./clicks.js";
import { startScreen } from "./keys.js";
import { deliver, keep, keptAnswers, keysUnder } from "./outbox.js";
import { keepTicks } from "./ticks.js";

const DELAYED =
  "Not saved yet: the site can't be reached. Your answer is kept in this browser. " +
  "To send it, leave this page open, or open the study here again later.";
const REFUSED =
  "Not saved yet: this browser is no longer signed in as the judge who gave the answer. " +
  "It is kept for them. Reload the page, or open your personal link.";
const DROPPED = "Not saved: the site doesn't know that item. Reload the page.";

const answerForm = () => document.querySelector("#answer[method=post]");
const warn = (message) => toast(message, { isError: true, stays: true });

async function save(kept, moreFields) {
  freeze(answerForm());
  const replies = [];
  for (const each of kept) replies.push(await deliver(each, moreFields, () => warn(DELAYED)));
  const answered = replies.filter((reply) => reply.page);
  const receipts = answered.flatMap(({ page }) => [...page.querySelectorAll("#receipts > *")]);
  if (answered.length) show(answered.at(-1), receipts);
  const refusal = replies.find((reply) => !reply.page);
  if (refusal) warn(refusal.isKept ? REFUSED : DROPPED);
}

// What the page shows must be what is being sent.
function freeze(form) {
  form?.setAttribute("aria-busy", "true");
  for (const question of form?.querySelectorAll(".question") ?? []) question.disabled = true;
}

function show({ page, url }, receipts) {
  const screen = page.getElementById("screen");
  screen.querySelector("#receipts").replaceChildren(...receipts);
  document.getElementById("screen").replaceWith(screen);
  document.title = page.title;
  history.replaceState(null, "", url);
  toast("");
  document.getElementById("announcement").textContent = screen.querySelector(".success")?.textContent ?? "";
  const heading = screen.querySelector("h1");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
  startScreen();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form !== answerForm()) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  const { csrfmiddlewaretoken, ...fields } = Object.fromEntries(new FormData(form, event.submitter));
  save([keep({ url: form.action, fields })]);
  keepTicks([]);
});

startScreen();
// After "pageshow", on which every page clears its busy forms.
addEventListener("pageshow", () => {
  const [notice, kept] = [document.getElementById("unsent"), keptAnswers()];
  if (!notice) return;
  notice.hidden = !(notice.dataset.stranded ? keysUnder(notice.dataset.stranded) : kept).length;
  if (kept.length) save(kept, { next: location.pathname + location.search });
});
