// A round's page follows the other engine's check of the pairing that it shows, and of no later one.

import { pause } from "./pause.js";
import { fetchPage } from "./refreshing.js";
import { pageVersion, setPageVersion } from "./saving.js";

const CHECKING_MS = 400;
const WAITING_MS = 2000; // for a choice or another try in a second tab
const FINAL = ["matches", "chosen", "gone"];
const panel = (page = document) => page.querySelector("#opinion");
const footnote = (page = document) => page.querySelector("#opinion-footnote");
const address = panel().dataset.url;

/** draft.js may have redrawn the panel and not the footnote, or drawn that of a later pairing. */
function isSettled() {
  const { verdict, url = address } = panel().dataset;
  return url === address && FINAL.includes(verdict) && footnote().dataset.verdict === verdict;
}

function reading(page) {
  return JSON.stringify([{ ...panel(page).dataset }, panel(page).textContent, footnote(page).textContent]);
}

/** Nothing is replaced without news, so a button keeps the focus and a screen reader is told each verdict once. */
function show(fresh) {
  if (reading(fresh) === reading(document)) return;
  panel().replaceWith(panel(fresh));
  footnote().replaceWith(footnote(fresh));
  document.querySelector("#opinion-status")?.replaceChildren(...fresh.querySelector("#opinion-status").childNodes);
  // The new buttons must not claim that the page shows changes which it has not seen.
  setPageVersion(pageVersion());
  for (const button of document.querySelectorAll("#publish button")) button.disabled = panel().dataset.verdict === "differs";
}

(async () => {
  while (panel()) {
    await pause(panel().dataset.verdict === "checking" ? CHECKING_MS : WAITING_MS);
    if (document.hidden || !panel() || isSettled()) continue;
    // tdtool may be restarting, and then this request starts the check again.
    await fetchPage(address).then(show).catch(() => {});
  }
})();
