// Parts of a page that the server draws anew while work goes on behind it.

import { pause } from "./pause.js";

const PAUSE_MS = 1500;
const FOCUSABLE = "a[href], button, input:not([type=hidden]), select, summary";

export async function fetchPage(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Replace the elements with these ids by those of the page at `address`. The keyboard keeps its place. */
export async function redraw(ids, address = location.pathname + location.search, stillWanted = () => true) {
  const fresh = await fetchPage(address);
  await released();
  for (const id of stillWanted() ? ids : []) {
    const [before, after] = [document, fresh].map((page) => page.getElementById(id));
    const place = [...before.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement);
    before.replaceWith(after);
    after.querySelectorAll(FOCUSABLE)[place]?.focus({ preventScroll: true });
  }
}

/** A click is lost if its button is replaced between the press and the release. */
async function released() {
  while (document.querySelector(":is(a, button):active")) await pause(50);
}

// An element with an id and `data-refresh`, the address of its page, is redrawn until it comes without.
for (const { id } of document.querySelectorAll("[data-refresh]")) {
  (async () => {
    for (let address; (address = document.getElementById(id).dataset.refresh); ) {
      await pause(PAUSE_MS);
      // tdtool may be restarting, and then takes up its work again.
      if (!document.hidden) await redraw([id], address).catch(() => {});
    }
  })();
}
