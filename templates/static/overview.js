// The overview follows what deputies and other tabs do.

import { pause } from "./pause.js";
import { redraw } from "./refreshing.js";

const PAUSE_MS = 4000;
const CHECKING_MS = 1000; // while a pairing waits for its second opinion
let submitted = false;

document.addEventListener("submit", (event) => (submitted ||= !event.defaultPrevented));

(async () => {
  while (!submitted) {
    await pause(document.querySelector("[data-verdict=checking]") ? CHECKING_MS : PAUSE_MS);
    if (document.hidden) continue;
    await redraw(["overview", "undo", "redo"], undefined, () => !submitted).catch(() => {});
  }
})();
