// Shows how a rank or a tie-break comes about, over its table. The table is one stop for Tab; arrows move within it.

import { showTrouble } from "./saving.js";

const table = document.querySelector(".explained table");
const dialog = document.querySelector("dialog:has(#working)");
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

async function show(link) {
  let working;
  try {
    const page = await (await fetch(link.href)).text();
    working = new DOMParser().parseFromString(page, "text/html").querySelector("#working");
  } catch {
    return showTrouble("working", "tdtool is not answering. Start it again, and then try once more.");
  }
  showTrouble("working", "");
  // The player has lost their place since this table was drawn.
  if (!working || working.closest("dialog")) return location.reload();
  dialog.querySelector("#working").replaceChildren(...working.children);
  if (!dialog.open) dialog.showModal();
}

function neighbour(link, [down, right]) {
  let [row, column] = [link.closest("tr").rowIndex, link.closest("td").cellIndex];
  for (;;) {
    const cell = table.rows[(row += down)]?.cells[(column += right)];
    if (!cell || cell.querySelector("a")) return cell?.querySelector("a");
  }
}

if (table) {
  const links = table.querySelectorAll("a");
  let stop = links[0];
  for (const link of links) link.tabIndex = link === stop ? 0 : -1;

  table.addEventListener("focusin", ({ target }) => {
    stop.tabIndex = -1;
    (stop = target).tabIndex = 0;
  });

  table.addEventListener("keydown", (event) => {
    if (!(event.key in MOVES) || event.altKey || event.metaKey) return;
    event.preventDefault();
    neighbour(event.target, MOVES[event.key])?.focus();
  });

  table.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    link.focus();
    show(link);
  });

  dialog.addEventListener("click", (event) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const outside = event.x < left || event.x > right || event.y < top || event.y > bottom;
    if (event.target === dialog && outside) dialog.close();
  });
}
