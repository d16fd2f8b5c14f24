// The opening explorer: the board, and steps that redraw the page without loading it again.

import { drawBoard } from "./board.js";
import { redraw } from "./refreshing.js";

const PARTS = ["position", "scores", "latest", "filters", "calculator"];

const part = (id) => document.getElementById(id);
const moves = () => [...document.querySelectorAll("#scores a[data-move]")];
let wanted = location.href;

function draw(arrow) {
  const { fen, lastMove, flipped } = part("board").dataset;
  part("board").replaceChildren(drawBoard({ fen, lastMove, arrows: arrow ? [arrow] : [], flipped: Boolean(flipped), bar: false }));
}

async function go(address, { remember = true, toFirstMove = false } = {}) {
  wanted = address;
  try {
    await redraw(PARTS, address, () => wanted === address);
  } catch {
    return location.assign(address); // the page says what is wrong
  }
  if (wanted !== address) return;
  if (remember) history.pushState(null, "", address);
  draw();
  if (toFirstMove) moves()[0]?.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-step]") ?? event.target.closest("#scores tbody tr")?.querySelector("a[data-step]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.href, { toFirstMove: event.detail === 0 && link.matches("[data-move], [data-key]") });
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-step]")) return;
  event.preventDefault();
  const filled = [...new FormData(event.target)].filter(([, value]) => value);
  go(new URL(`?${new URLSearchParams(filled)}`, location).href);
});

for (const kind of ["mouseover", "focusin"]) {
  document.addEventListener(kind, ({ target }) => {
    const pointed = target.closest?.("#scores tbody tr")?.querySelector("[data-move]");
    const move = (pointed ?? document.activeElement)?.dataset.move;
    if (move !== part("board").querySelector(".arrow")?.dataset.move) draw(move);
  });
}

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const place = moves().indexOf(document.activeElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const link = event.key === "ArrowRight" ? moves()[Math.max(place, 0)] : document.querySelector(`a[data-key="${CSS.escape(event.key)}"]`);
  if (step && place >= 0) moves()[place + step]?.focus();
  else if (link) link.click();
  else return;
  event.preventDefault();
});

addEventListener("popstate", () => go(location.href, { remember: false }));
draw();
