// Sends decisions one after another, so that keys pressed faster than the network still take effect in order.
import { toast } from "../toast.js";
import { cardAt, goTo, isQueue, list, nextToReview, place, positionOf, versionOf } from "./cards.js";

const CONFIRMATIONS = isQueue
  ? { accepted: "rewrite suggested", edited: "your version suggested", kept: "approved", rejected: "rejected" }
  : { accepted: "rewrite accepted", edited: "edit saved", kept: "original kept", rejected: "rejected" };

const decidedHere = [];
let queue = Promise.resolve();
let unsaved = 0;

function inTurn(work) {
  unsaved += 1;
  queue = queue.then(work).finally(() => (unsaved -= 1));
  return queue;
}

async function ask(url, fields) {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "X-CSRFToken": document.body.dataset.csrfToken, "HX-Request": "true" },
      body: new URLSearchParams(fields),
      signal: AbortSignal.timeout(40000),
    });
    if (response.headers.get("Content-Type") === "application/json") return await response.json();
    return { problem: `That was not saved: the site refused it (${response.status}). Reload the page.` };
  } catch {
    return { problem: "That was not saved: the site can't be reached. Try again in a moment." };
  }
}

async function send(card, path, fields) {
  const { html, problem } = await ask(card.dataset.url + path, { version: versionOf(card), ...fields });
  if (html) place(html);
  card.classList.remove("saving");
  if (problem) toast(problem, { isError: true });
  // A refusal comes with the card only if the comment was changed elsewhere first.
  return { isSaved: !problem, isStale: Boolean(problem && html) };
}

export function decide(card, fields) {
  const position = positionOf(card);
  card.classList.add("saving");
  goTo(nextToReview(card) ?? card);
  return inTurn(async () => {
    const outcome = await send(card, "decide/", fields);
    if (outcome.isSaved) {
      decidedHere.push(position);
      const isPageDone = document.getElementById("later") && !list.querySelector(".awaiting");
      toast(`Comment ${position}: ${CONFIRMATIONS[fields.decision]}.${isPageDone ? " Press ] for the next page." : ""}`);
    }
    return outcome;
  });
}

// Undoes the card's decision or, given none, the latest one made on this page.
export function undo(position) {
  return inTurn(async () => {
    const card = cardAt(position ?? decidedHere.findLast((other) => cardAt(other)?.matches(".decided")));
    if (!card) return toast("There is nothing to undo.");
    if ((await send(card, "undo/")).isSaved) toast(`Comment ${positionOf(card)}: undone.`);
    goTo(cardAt(positionOf(card)));
  });
}

export const allSaved = () => queue;
export const isDecidedHere = (position) => decidedHere.includes(position) && cardAt(position)?.matches(".decided");

addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
