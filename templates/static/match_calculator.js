// The match calculator answers while its form is filled in.

import { redraw } from "./refreshing.js";

const TYPING_MS = 200;
const form = document.getElementById("match-form");
let waiting;

form.addEventListener("input", () => {
  clearTimeout(waiting);
  const own = setTimeout(async () => {
    const address = `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
    history.replaceState(null, "", address);
    // The button still works when this does not.
    await redraw(["forecast"], address, () => waiting === own).catch(() => {});
  }, TYPING_MS);
  waiting = own;
});
