// What every page does: confirming, printing, Ctrl+Z, and not leaving while something is unsaved or tdtool is gone.

import "./direction.js";
import "./printed.js";
import "./scrolling.js";
import { isAnswering, watchConnection } from "./connection.js";
import { dismissTroubles, isSaving, whenSaved } from "./saving.js";

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (isSaving()) {
    event.preventDefault();
    whenSaved().then((saved) => saved && form.requestSubmit(event.submitter));
  } else if (!event.defaultPrevented && !isAnswering()) {
    event.preventDefault();
  } else if (form.dataset.by) {
    // A deputy's entry was not made on this screen. The server takes it back only once this has been asked.
    if (confirm(`${form.dataset.by} entered “${form.querySelector(".what").textContent}”. Undo it?`)) form.elements.asked.value = "yes";
    else event.preventDefault();
  } else if (form.dataset.confirm && !confirm(form.dataset.confirm)) {
    event.preventDefault();
  } else if (form.dataset.busy) {
    Object.assign(form.querySelector("button"), { textContent: form.dataset.busy, disabled: true });
    if (form.dataset.reveals) document.getElementById(form.dataset.reveals).hidden = false;
  }
});

document.addEventListener("change", (event) => {
  if (event.target.matches("[data-submit]") && isAnswering()) event.target.form.submit();
});

// A date changes with each digit that is typed into it.
document.addEventListener("focusout", ({ target }) => {
  if (target.matches("[data-submit-on-leave]") && target.value !== target.defaultValue) target.form.requestSubmit();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-back]")) {
    event.preventDefault();
    return history.back(); // to the form as it was filled in
  }
  const link = event.target.closest("a[href]");
  if (link && isSaving()) {
    event.preventDefault();
    whenSaved().then((saved) => saved && link.click()); // or "Not saved" would leave with the page
  }
  if (event.target.closest("[data-print]")) print();
  if (event.target.matches("#trouble button")) dismissTroubles();
});

document.addEventListener("keydown", (event) => {
  // An arrow on a closed list would choose its next line, and these lists act at once.
  if (event.target.matches("select[data-submit], #other-result") && event.key.startsWith("Arrow")) {
    event.preventDefault();
    event.target.showPicker?.();
  }
  if (!(event.ctrlKey || event.metaKey) || event.repeat || event.target.matches("input:not([data-undo-keys]), textarea")) return;
  const key = event.key.toLowerCase();
  const form = document.querySelector(key === "y" || event.shiftKey ? "#redo" : "#undo");
  if (form && (key === "z" || key === "y")) {
    event.preventDefault();
    whenSaved().then((saved) => {
      // A change made elsewhere is not on screen, so the key asks about it first. A deputy's form asks by itself.
      const sure = () => form.id === "redo" || form.dataset.madeHere || form.dataset.by || confirm(`Undo “${form.querySelector(".what").textContent}”?`);
      if (saved && !form.hidden && sure()) form.requestSubmit();
    });
  }
});

// A printed table shrinks to the page by the number of its columns.
for (const table of document.querySelectorAll("table.crosstable")) {
  table.style.setProperty("--columns", table.rows[table.rows.length - 1].cells.length);
}

addEventListener("beforeprint", () => {
  for (const step of document.querySelectorAll("details.step")) step.open = true;
});

addEventListener("beforeunload", (event) => {
  if (isSaving()) event.preventDefault();
});

watchConnection();
