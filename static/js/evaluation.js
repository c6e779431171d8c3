// The form for a new evaluation.
const form = document.getElementById("evaluation");
const notice = document.getElementById("too-large");

// The site would refuse it too, but only after the upload, and on a page without the form.
form.addEventListener("submit", (event) => {
  const bytes = new Blob([...new FormData(form).values()]).size;
  notice.hidden = bytes <= Number(form.dataset.maxBytes);
  notice.textContent = notice.hidden ? "" : form.dataset.tooLarge;
  if (!notice.hidden) event.preventDefault();
});

// A file that is out of sight is not sent.
form.addEventListener("formdata", ({ formData }) => {
  if (formData.get("origin") !== "file") formData.delete("file");
});
