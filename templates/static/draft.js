// A draft: P publishes it, and so does a played result, after which the page stops calling it a draft.

import { redraw } from "./refreshing.js";
import { showTrouble, whenSaved } from "./saving.js";

const publishing = () => document.querySelector("#publish");
let drawing = Promise.resolve();

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, select, textarea");
  if (event.key.toLowerCase() !== "p" || event.ctrlKey || event.metaKey || event.altKey || event.repeat || typing) return;
  publishing()?.querySelectorAll("button")[Number(event.shiftKey)].click();
});

async function follow() {
  await whenSaved();
  if (publishing()) await redraw(["round-state", "round-buttons"]);
  if (!publishing()) document.querySelector(".pills .draft[aria-current]")?.classList.remove("draft");
}

document.querySelector("#boards").addEventListener("settled", () => {
  drawing = drawing.then(follow).catch(() => showTrouble("draft", "Reload the page to see whether this is still a draft."));
});
