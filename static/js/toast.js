// Messages at the foot of the page. One replaces only the last on its topic, so good news never hides an error.
const element = document.getElementById("toast");
const shown = new Map();

export function dismiss(topic) {
  clearTimeout(shown.get(topic)?.timer);
  shown.get(topic)?.line.remove();
  shown.delete(topic);
}

export const dismissAll = () => [...shown.keys()].forEach(dismiss);

function dismissButton(topic) {
  const button = Object.assign(document.createElement("button"), { type: "button", ariaLabel: "Dismiss" });
  button.addEventListener("click", () => dismiss(topic));
  return button;
}

// An empty message clears them all.
export function toast(message, { isError = false, stays = false, topic = isError ? "error" : "news" } = {}) {
  if (!message) return dismissAll();
  dismiss(topic);
  const line = Object.assign(document.createElement("p"), { textContent: message, className: isError ? "error" : "" });
  if (isError && stays) line.append(dismissButton(topic));
  element.append(line);
  element.scrollTop = element.scrollHeight;
  shown.set(topic, { line, timer: stays ? undefined : setTimeout(dismiss, isError ? 12000 : 3000, topic) });
}

export async function copy(text, confirmation = "Copied.") {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    toast("The browser refused to copy. It only allows it over HTTPS or on localhost.", { isError: true });
  }
}
