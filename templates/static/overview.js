// The overview follows what deputies and other tabs do. Sections that the director has unticked stay so.

import { pause } from "./pause.js";
import { redraw } from "./refreshing.js";

const PAUSE_MS = 4000;
const unticked = new Set();
let submitted = false;

document.addEventListener("change", ({ target }) => {
  if (target.name === "section") unticked[target.checked ? "delete" : "add"](target.ariaLabel);
});
document.addEventListener("submit", (event) => (submitted ||= !event.defaultPrevented));

(async () => {
  while (!submitted) {
    await pause(PAUSE_MS);
    if (document.hidden) continue;
    await redraw(["overview", "undo", "redo"], undefined, () => !submitted).catch(() => {});
    for (const box of document.getElementsByName("section")) box.checked = !unticked.has(box.ariaLabel);
  }
})();
