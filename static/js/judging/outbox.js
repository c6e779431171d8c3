// An answer stays in the browser's storage, and is sent again and again, until the site has said what became of it.
// The site takes a repeated answer only once.
const LONGEST_WAIT_MS = 15000;

const storageKey = () => document.getElementById("screen").dataset.outbox;

export function keptAnswer() {
  return storageKey() ? JSON.parse(localStorage.getItem(storageKey())) : null;
}

// Gives the page that follows, or null if the site refused this browser. The answer is then kept for its next visit.
export async function deliver(answer, token, onDelay) {
  const [key, kept] = [storageKey(), JSON.stringify(answer)];
  localStorage.setItem(key, kept);
  for (let wait = 1000; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    const reply = await send(answer, token);
    if (reply?.page.getElementById("screen")) {
      forget(key, kept);
      return reply;
    }
    if (reply?.status === 404) forget(key, kept);
    if ([403, 404].includes(reply?.status)) return null;
    onDelay();
    await pause(wait);
  }
}

async function send({ url, fields }, token) {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "X-CSRFToken": token },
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
function forget(key, kept) {
  if (localStorage.getItem(key) === kept) localStorage.removeItem(key);
}

function pause(milliseconds) {
  return new Promise((resolve) => {
    addEventListener("online", resolve, { once: true, signal: AbortSignal.timeout(milliseconds) });
    setTimeout(resolve, milliseconds);
  });
}
