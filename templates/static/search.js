// The search in the top bar. "/" or Ctrl+K reaches it from anywhere, and its matches open under it.

import { fetchPage } from "./refreshing.js";
import { whenSaved } from "./saving.js";

const form = document.getElementById("search");
const box = form.elements.q;
const panel = document.getElementById("search-panel");
let asked = 0;
let cameFrom = null;

async function search() {
  const turn = ++asked;
  if (!box.value.trim()) return (panel.hidden = true);
  await whenSaved(); // the buttons carry the tournament's version
  const query = new URLSearchParams(new FormData(form));
  if (query.has("event")) query.set("back", location.pathname);
  const page = await fetchPage(`${form.action}?${query}`).catch(() => null);
  if (turn !== asked) return;
  if (panel.contains(document.activeElement)) box.focus(); // else keys would fall to the page behind
  panel.replaceChildren(...(page?.getElementById("found").children ?? ["tdtool does not answer. Is it still running?"]));
  panel.hidden = false;
}

function close() {
  asked++;
  panel.hidden = true;
}

box.addEventListener("input", search);
box.addEventListener("focus", ({ relatedTarget }) => {
  if (!form.parentElement.contains(relatedTarget)) cameFrom = relatedTarget ?? cameFrom;
  box.select();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await search();
  panel.querySelector("a")?.focus();
});

// Keys that are pressed here must not reach the page behind, where they would enter results.
form.parentElement.addEventListener("keydown", (event) => {
  event.stopPropagation();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && !panel.hidden) {
    event.preventDefault();
    const stops = [box, ...panel.querySelectorAll("li a.strong")];
    const row = event.target.closest("li")?.querySelector("a") ?? box;
    stops[stops.indexOf(row) + step]?.focus();
  } else if (event.key === "Escape") {
    close();
    document.activeElement.blur();
    cameFrom?.focus();
  }
});

document.addEventListener(
  "keydown",
  (event) => {
    const typing = event.target.matches("input, textarea, select, [contenteditable]");
    if ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
      event.preventDefault();
      event.stopPropagation();
      box.focus();
    }
  },
  { capture: true },
);

for (const name of ["pointerdown", "focusin"]) {
  document.addEventListener(name, (event) => form.parentElement.contains(event.target) || close());
}
