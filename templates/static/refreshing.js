// Parts of a page that the server draws anew while work goes on behind it.

import { pause } from "./pause.js";

const PAUSE_MS = 1500;
const FOCUSABLE = "a[href], button, input:not([type=hidden]), select, summary";
const SUBJECT = "[type=hidden]:not([name=key], [name=version])";

export async function fetchPage(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/**
 * Replace the elements with these ids by those of the page at `address`. The keyboard keeps its place, and what the
 * director has chosen in a form, or opened, stays so.
 */
export async function redraw(ids, address = location.pathname + location.search, stillWanted = () => true) {
  const fresh = await fetchPage(address);
  await released();
  for (const id of stillWanted() ? ids : []) {
    const [before, after] = [document, fresh].map((page) => page.getElementById(id));
    const place = [...before.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement);
    const chosen = choices(before);
    for (const each of [after, ...after.querySelectorAll("details[id]")]) {
      if (document.getElementById(each.id)?.open) each.open = true;
    }
    before.replaceWith(after);
    for (const [key, control] of choices(after)) if (chosen.has(key)) keepChoice(chosen.get(key), control);
    after.querySelectorAll(FOCUSABLE)[place]?.focus({ preventScroll: true });
  }
}

/** The lists and tick boxes of a part, each by what it would send, and where to. */
function choices(part) {
  const controls = [...part.querySelectorAll("select, [type=checkbox]")].filter(({ form }) => form);
  return new Map(
    controls.map((control) => {
      const about = [...control.form.querySelectorAll(SUBJECT)].map(({ value }) => value);
      const key = [control.form.getAttribute("action"), ...about, control.name, control.getAttribute("value")];
      return [JSON.stringify(key), control];
    }),
  );
}

function keepChoice(before, after) {
  if (before.type === "checkbox") {
    if (before.checked !== before.defaultChecked) after.checked = before.checked;
  } else if (!before.selectedOptions[0]?.defaultSelected && [...after].some(({ value }) => value === before.value)) {
    after.value = before.value;
  }
}

/** A click is lost if its button is replaced between the press and the release. */
async function released() {
  while (document.querySelector(":is(a, button):active")) await pause(50);
}

// An element with an id and `data-refresh`, the address of its page, is redrawn until it comes without.
for (const { id } of document.querySelectorAll("[data-refresh]")) {
  (async () => {
    for (let address, took = 0; (address = document.getElementById(id).dataset.refresh); ) {
      // A page that is slow to draw must leave tdtool time for the work that it reports on.
      await pause(Math.max(PAUSE_MS, 3 * took));
      const start = performance.now();
      // tdtool may be restarting, and then takes up its work again.
      if (!document.hidden) await redraw([id], address).catch(() => {});
      took = performance.now() - start;
    }
  })();
}
