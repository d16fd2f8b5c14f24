// What every page does: confirming, printing, Ctrl+Z, and not leaving while something is unsaved.

import { dismissTroubles, isSaving, whenSaved } from "./saving.js";

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (isSaving()) {
    event.preventDefault();
    whenSaved().then(() => form.requestSubmit(event.submitter));
  } else if (form.dataset.confirm && !confirm(form.dataset.confirm)) {
    event.preventDefault();
  } else if (form.dataset.busy) {
    Object.assign(form.querySelector("button"), { textContent: form.dataset.busy, disabled: true });
  }
});

document.addEventListener("change", (event) => {
  if (event.target.matches("[data-submit]")) event.target.form.submit();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link && isSaving()) {
    event.preventDefault();
    whenSaved().then(() => link.click());
  }
  if (event.target.closest("[data-print]")) print();
  if (event.target.matches("#trouble button")) dismissTroubles();
});

document.addEventListener("keydown", (event) => {
  const undo = document.querySelector("#undo");
  const typing = event.target.matches("input, textarea");
  const asked = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (asked && undo && !typing && !event.repeat) {
    event.preventDefault();
    whenSaved().then(() => undo.hidden || undo.requestSubmit());
  }
});

addEventListener("beforeunload", (event) => {
  if (isSaving()) event.preventDefault();
});
