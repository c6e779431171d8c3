// An answer stays in the browser's storage, and is sent again and again, until the site has said what became of it.
// The site takes a repeated answer only once.
const LONGEST_WAIT_MS = 15000;
const NO_SUCH_ITEM = 404;
// The browser is no longer the judge's. Their answer waits for them to come back.
const NOT_THIS_JUDGE = [403, 409];

const screen = () => document.getElementById("screen").dataset;

export function keysUnder(name) {
  return Object.keys(localStorage).filter((key) => `${key}.`.startsWith(`${name}.`));
}

// Each item has a key of its own, so that two tabs don't overwrite each other's answers.
export function keep(answer) {
  const key = `${screen().outbox}.${new URL(answer.url).pathname}`;
  localStorage.setItem(key, JSON.stringify(answer));
  return { key, answer };
}

export function keptAnswers() {
  const keys = screen().outbox?.split(" ").flatMap(keysUnder) ?? [];
  return keys.sort().map((key) => ({ key, answer: JSON.parse(localStorage.getItem(key)) }));
}

// Gives the page that follows or, if the site refused, whether the answer is still kept.
export async function deliver({ key, answer }, moreFields, onDelay) {
  for (let wait = 1000; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    const reply = await send(answer.url, { ...answer.fields, ...moreFields });
    if (NOT_THIS_JUDGE.includes(reply?.status)) return { isKept: true };
    if (reply?.status === NO_SUCH_ITEM) {
      forget(key, answer);
      return { isKept: false };
    }
    if (reply?.page.getElementById("screen")) {
      forget(key, answer);
      return reply;
    }
    onDelay();
    await pause(wait);
  }
}

async function send(url, fields) {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "X-CSRFToken": screen().csrfToken },
      body: new URLSearchParams(fields),
      signal: AbortSignal.timeout(40000),
    });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return { page, status: response.status, url: response.url };
  } catch {
    return null;
  }
}

// Another tab may have put its own answer there since.
function forget(key, answer) {
  if (localStorage.getItem(key) === JSON.stringify(answer)) localStorage.removeItem(key);
}

function pause(milliseconds) {
  return new Promise((resolve) => {
    addEventListener("online", resolve, { once: true, signal: AbortSignal.timeout(milliseconds) });
    setTimeout(resolve, milliseconds);
  });
}
