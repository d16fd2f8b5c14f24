// Taking a file that is dropped anywhere on the page, and redrawing its preview in place when a choice changes.

import { html } from "./nodes.js";

const chooser = document.querySelector("input[type=file][data-most]");
const preview = document.querySelector("form.preview");
const FOCUSABLE = "a[href], button, input:not([type=hidden]), select, summary, [tabindex]";

function complain(text) {
  document.getElementById("import-trouble")?.remove();
  document.querySelector("main").append(html("p", { id: "import-trouble", class: "notice error floating", role: "alert" }, text));
}

function upload() {
  const [file, another] = chooser.files;
  if (another) complain("Drop one file at a time.");
  else if (file?.size > Number(chooser.dataset.most)) complain(chooser.dataset.tooLarge);
  else if (file) return chooser.form.submit();
  chooser.value = "";
}

// These listeners come before page.js's, which would send the form and load a new page.
chooser.addEventListener("change", (event) => {
  event.stopPropagation();
  upload();
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    chooser.files = event.dataTransfer.files;
    upload();
  });
}

let changes = 0;
let pressed = null;

/** One request at a time. An answer to a form that has changed meanwhile is asked for again. */
async function redraw() {
  if (preview.ariaBusy) return;
  preview.ariaBusy = "true";
  try {
    let page;
    for (let sent; sent !== changes; ) {
      sent = changes;
      const body = new URLSearchParams(new FormData(preview, pressed));
      const response = await fetch(preview.action, { method: "POST", body, headers: { "X-Redraw": "yes" } });
      page = new DOMParser().parseFromString(await response.text(), "text/html");
      // A click is lost if its control is replaced between the press and the release.
      while (preview.querySelector(":is(a, button, label, input):active")) await new Promise(requestAnimationFrame);
    }
    if (!page.querySelector("form.preview")) return complain(page.querySelector("main [role=alert]").textContent);
    document.getElementById("import-trouble")?.remove();
    keepingPlace(() => replaceParts(page));
  } catch {
    complain("tdtool did not answer, so this preview is out of date. Is it still running?");
  } finally {
    preview.ariaBusy = pressed = null;
  }
}

/** A part whose `data-part` has a value is the same as long as that is. */
function replaceParts(page) {
  for (const before of preview.querySelectorAll("[data-part]")) {
    const after = page.getElementById(before.id);
    if (before.dataset.part && before.dataset.part === after.dataset.part) continue;
    const folds = after.querySelectorAll("details");
    before.querySelectorAll("details").forEach(({ open }, at) => folds[at]?.toggleAttribute("open", open));
    before.replaceWith(after);
  }
}

const identity = (control) => control.id || `${control.name}=${control.matches("[type=radio], [type=checkbox]") ? control.value : ""}`;

/** The control in use keeps the focus, and its height in the window, whatever comes or goes above it. */
function keepingPlace(change) {
  const focused = preview.contains(document.activeElement) && document.activeElement;
  const [top, scrolled] = [focused && focused.getBoundingClientRect().top, scrollY];
  const place = [...preview.querySelectorAll(FOCUSABLE)].indexOf(focused);
  const boxes = [...preview.querySelectorAll(".scrolls[id]")].map(({ id, scrollLeft, scrollTop }) => [id, scrollLeft, scrollTop]);
  change();
  for (const [id, left, down] of boxes) if (left || down) document.getElementById(id)?.scrollTo(left, down);
  scrollTo(scrollX, scrolled);
  if (!focused || focused.isConnected) return;
  const controls = [...preview.querySelectorAll(FOCUSABLE)];
  const same = (focused.id || focused.name) && controls.find((control) => identity(control) === identity(focused));
  (same || controls[place])?.focus({ preventScroll: true });
  if (same && scrolled) scrollBy(0, same.getBoundingClientRect().top - top);
}

preview?.addEventListener("input", () => changes++);

preview?.addEventListener("change", (event) => {
  const { target } = event;
  if (!target.matches("[data-submit]")) return;
  event.stopPropagation();
  for (const box of target.dataset.ticks ? document.getElementsByName(target.dataset.ticks) : []) box.checked = target.checked;
  changes++;
  redraw();
});

preview?.addEventListener("submit", (event) => {
  if (!event.submitter?.matches("[data-redraws]")) return;
  event.preventDefault();
  pressed = event.submitter;
  changes++;
  redraw();
});
