// "How this was made": fetched when it is asked for, and shown above the page, where no live update disturbs it.
const dialog = document.getElementById("steps");
const body = document.getElementById("steps-body");
let request;

export async function showSteps(url) {
  request?.abort();
  const { signal } = (request = new AbortController());
  body.textContent = "Loading…";
  dialog.showModal();
  try {
    const response = await fetch(url, { headers: { "HX-Request": "true" }, signal });
    if (response.ok) body.innerHTML = await response.text();
    else body.textContent = `The site refused that (${response.status}). Reload the page, and try again.`;
  } catch {
    if (!signal.aborted) body.textContent = "The site can't be reached. Try again in a moment.";
  }
}
