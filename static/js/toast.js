const element = document.getElementById("toast");
let timer;

export function toast(message, { isError = false, stays = false } = {}) {
  element.textContent = message;
  element.classList.toggle("error", isError);
  clearTimeout(timer);
  if (!stays) timer = setTimeout(() => element.replaceChildren(), isError ? 12000 : 3000);
}

export async function copy(text, confirmation = "Copied.") {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    toast("The browser refused to copy. It only allows it over HTTPS or on localhost.", { isError: true });
  }
}
