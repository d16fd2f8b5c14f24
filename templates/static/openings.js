// The opening explorer: the board, and steps that redraw the page without loading it again.

import { drawBoard } from "./board.js";
import { redraw } from "./refreshing.js";

const PARTS = ["position", "scores", "latest", "filters", "calculator"];

const part = (id) => document.getElementById(id);
const moves = () => [...document.querySelectorAll("#scores a[data-move]")];
const line = () => part("board").dataset.line.split(" ").filter(Boolean);
// The furthest that the present line was followed, so that → undoes ←.
let followed = line();
// The square of the piece that is being moved.
let lifted = null;
// Each step starts from where the one before ended, however quickly they are asked for.
let steps = Promise.resolve();
const inTurn = (step) => (steps = steps.then(step));

function draw(arrow) {
  const { fen, lastMove, flipped } = part("board").dataset;
  const [arrows, marked] = [arrow, lifted].map((each) => (each ? [each] : []));
  part("board").replaceChildren(drawBoard({ fen, lastMove, arrows, marked, flipped: Boolean(flipped), bar: false }));
}

async function go(address, { remember = true, byKey = false } = {}) {
  try {
    await redraw(PARTS, address);
  } catch {
    return location.assign(address); // the page says what is wrong
  }
  if (remember) history.pushState(null, "", address);
  if (line().some((san, ply) => san !== followed[ply])) followed = line();
  lifted = null;
  draw();
  if (byKey) likelyMove()?.focus({ preventScroll: true });
}

const likelyMove = () => moves().find(({ dataset }) => dataset.san === followed[line().length]) ?? moves()[0];

/** The server lists the legal moves. A pawn becomes a queen. */
function touch(square, pressed) {
  const legal = JSON.parse(part("board").dataset.legal);
  const san = legal[lifted + square] ?? legal[`${lifted}${square}q`];
  if (san) {
    const address = new URL(location);
    address.searchParams.set("moves", [...line(), san].join(" "));
    lifted = null;
    inTurn(() => go(address.href));
  } else if (pressed) {
    lifted = square !== lifted && Object.keys(legal).some((move) => move.startsWith(square)) ? square : null;
    draw();
  }
}

for (const kind of ["pointerdown", "pointerup"]) {
  document.addEventListener(kind, ({ clientX, clientY, button }) => {
    const tile = document.elementsFromPoint(clientX, clientY).find(({ dataset }) => dataset.tile);
    if (tile && !button) touch(tile.dataset.tile, kind === "pointerdown");
  });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-step]") ?? event.target.closest("#scores tbody tr")?.querySelector("a[data-step]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  inTurn(() => go(link.href, { byKey: event.detail === 0 && link.matches("[data-move]") }));
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-step]")) return;
  event.preventDefault();
  const filled = [...new FormData(event.target)].filter(([, value]) => value);
  inTurn(() => go(new URL(`?${new URLSearchParams(filled)}`, location).href));
});

for (const kind of ["mouseover", "focusin"]) {
  document.addEventListener(kind, ({ target }) => {
    const pointed = target.closest?.("#scores tbody tr")?.querySelector("[data-move]");
    const move = (pointed ?? document.activeElement)?.dataset.move;
    if (move !== part("board").querySelector(".arrow")?.dataset.move) draw(move);
  });
}

function linkFor(key) {
  if (key !== "ArrowRight") return document.querySelector(`a[data-key="${CSS.escape(key)}"]`);
  return moves().includes(document.activeElement) ? document.activeElement : likelyMove();
}

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const place = moves().indexOf(document.activeElement);
  const down = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (down && place >= 0) moves()[place + down]?.focus();
  else if (linkFor(event.key)) inTurn(() => linkFor(event.key) && go(linkFor(event.key).href, { byKey: true }));
  else return;
  event.preventDefault();
});

addEventListener("popstate", () => inTurn(() => go(location.href, { remember: false })));
draw();
