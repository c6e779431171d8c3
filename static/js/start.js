// The page for pasting and uploading.
import { toast } from "./toast.js";

const paste = document.getElementById("paste");
const upload = document.getElementById("upload");
const { text, separate_lines: separateLines } = paste.elements;
const { file } = upload.elements;

function labelButton() {
  const lines = text.value.split("\n").filter((line) => line.trim()).length;
  const many = separateLines.checked ? `Check ${lines.toLocaleString("en")} comments` : "Check as one comment";
  document.getElementById("paste-label").textContent = lines > 1 ? many : "Check and rewrite";
}
paste.addEventListener("input", labelButton);
addEventListener("pageshow", labelButton);

// A browser may bring back the ticks with the list folded, so its heading names them.
function labelSystems() {
  for (const list of document.querySelectorAll(".systems")) {
    const names = [...list.querySelectorAll(":checked")].map((box) => box.value).join(", ");
    list.querySelector("[data-chosen]").textContent = ["", "auto"].includes(names) ? "" : `: ${names}`;
  }
}
addEventListener("change", labelSystems);
addEventListener("pageshow", labelSystems);

separateLines.addEventListener("change", () => localStorage.setItem("rephrain.lines", separateLines.checked));
if (!text.value) separateLines.checked = localStorage.getItem("rephrain.lines") === "true";

const examples = [...paste.querySelectorAll("[data-example]")].map((button) => button.dataset.example);
const holdsOwnText = () => text.value.trim() && !examples.includes(text.value);

function tryInNewTab(example) {
  const swap = ({ formData }) => {
    formData.set(text.name, example);
    formData.set(separateLines.name, example.includes("\n"));
  };
  paste.addEventListener("formdata", swap, { once: true });
  paste.target = "_blank";
  paste.submit();
  paste.removeAttribute("target");
  toast("The example opens in a new tab, and your text stays here.");
}

paste.addEventListener("click", (event) => {
  const { example } = event.target.dataset;
  if (!example || event.detail > 1) return;
  if (holdsOwnText()) return tryInNewTab(example);
  text.value = example;
  separateLines.checked = example.includes("\n");
  paste.requestSubmit();
});

// Said here as well as by the server, to spare a long upload that is bound to be refused.
upload.addEventListener("submit", (event) => {
  if (file.files[0].size <= Number(upload.dataset.maxBytes)) return;
  event.preventDefault();
  Object.assign(document.getElementById("upload-error"), { textContent: upload.dataset.tooLarge, hidden: false });
});

// An upload asks for itself, because a form that the browser's own question stops is left looking busy.
upload.addEventListener("submit", (event) => {
  if (event.defaultPrevented || !holdsOwnText()) return;
  if (!confirm("The text that you pasted is not checked yet. Discard it, and upload the file?")) event.preventDefault();
});
addEventListener("beforeunload", (event) => {
  if (holdsOwnText() && !document.querySelector("form[aria-busy]")) event.preventDefault();
});

const holdsFile = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!holdsFile(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  if (!holdsFile(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  const first = new DataTransfer();
  first.items.add(event.dataTransfer.files[0]);
  file.files = first.files;
  upload.requestSubmit(upload.querySelector("button"));
});
