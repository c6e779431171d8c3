// Single-key shortcuts. A link, button or box gets one from its data-key attribute.
const TYPING = "textarea, select, input:not([type=radio], [type=checkbox], [type=file])";
const handlers = new Map();

export function onKey(key, handler, { repeats = false } = {}) {
  handlers.set(key, (event) => (repeats || !event.repeat) && handler());
}

function press(element) {
  if (element.matches(TYPING)) element.select();
  else element.click();
}

function isShortcut(event) {
  // Many layouts type [ and ] with AltGr, which Windows reports as Ctrl and Alt.
  const isModified = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const areKeysOn = document.documentElement.dataset.keys === "true";
  return areKeysOn && !isModified && !event.target.closest(`${TYPING}, dialog`);
}

addEventListener("keydown", (event) => {
  if (!event.key || event.isComposing || event.defaultPrevented) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return event.target.form?.requestSubmit();
  if (event.key === "Escape" && event.target.matches(TYPING)) return event.target.blur();
  if (!isShortcut(event)) return;
  const key = event.key.toLowerCase();
  const element = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!element && !handlers.has(key)) return;
  event.preventDefault();
  if (!element) handlers.get(key)(event);
  else if (!event.repeat) press(element);
});
