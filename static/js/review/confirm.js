// A question that must be answered on purpose: the keys that led to it can only answer no.
const dialog = document.getElementById("confirm");
const yes = dialog.querySelector("[value=yes]");

export async function confirmed({ question, detail, answer }) {
  if (dialog.open) return false;
  document.getElementById("confirm-question").textContent = question;
  document.getElementById("confirm-detail").textContent = detail;
  yes.textContent = answer;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "yes";
}

// The dialog may open between the halves of a double click.
yes.addEventListener("click", (event) => {
  if (event.detail > 1) event.preventDefault();
});
