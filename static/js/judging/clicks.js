// The next screen can arrive between the two halves of a double click. The second half must not act on it.
const DOUBLE_CLICK_MS = 500;

addEventListener("click", (event) => {
  if (!event.target.closest("#screen :is(button, .button)")) return;
  // The browser counts clicks by the person's own setting, which may be slower. A key's press counts none.
  if (event.detail > 1) return event.preventDefault();
  if (!event.detail || !event.target.closest("#answer")) return;
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), DOUBLE_CLICK_MS);
});
