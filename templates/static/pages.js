// Cuts sheets into numbered pages. Only Chromium can number pages from a style sheet, and no browser can name the
// letters on one, so each page is a box of its own that fits both A4 and Letter.

import { html } from "./nodes.js";

const SLACK = 8; // pixels: a printer's lines are not quite the screen's
const SMALLEST_TYPE = 5; // pixels
const SMALLER = 0.92;
const FULL_ENOUGH = 0.6; // of a page, for it to end early between two groups

export function layOut(root) {
  const sheets = [...root.querySelectorAll("article")];
  const tables = [...root.querySelectorAll("table")];
  // At each step all reading comes before all writing: every turn between the two lays the job out again.
  shrink(tables, (table) => (table.parentElement.clientWidth + 1) / table.offsetWidth);
  shrink([...root.querySelectorAll(".fit")], (box) => (box.scrollHeight > box.clientHeight + 1 ? SMALLER : 1));
  const widths = tables.map((table) => [...table.rows[0].cells].map((cell) => cell.getBoundingClientRect().width));
  tables.forEach((table, at) => fixColumns(table, widths[at]));
  const pages = tables.map(rowsByPage);
  tables.forEach((table, at) => cut(table, pages[at]));
  for (const sheet of sheets) {
    const folios = sheet.querySelectorAll(".folio");
    folios.forEach((folio, at) => (folio.textContent = `Page ${at + 1} of ${folios.length}`));
  }
}

// `scale` is the share of its size at which a box is expected to fit.
function shrink(boxes, scale) {
  const overflows = (box) => scale(box) < 1;
  for (let left = boxes.filter(overflows); left.length; left = left.filter(overflows)) {
    const sizes = left.map((box) => parseFloat(getComputedStyle(box).fontSize) * (scale(box) - 0.01));
    left.forEach((box, at) => (box.style.fontSize = `${sizes[at]}px`));
    left = left.filter((_, at) => sizes[at] > SMALLEST_TYPE);
  }
}

// A row then wraps on its own page as it did when it was measured.
function fixColumns(table, widths) {
  const columns = widths.map((width) => {
    const column = html("col");
    column.style.width = `${width}px`;
    return column;
  });
  table.prepend(html("colgroup", {}, ...columns));
  table.classList.add("measured");
}

function rowsByPage(table) {
  const rows = [...table.tBodies[0].rows];
  const room = table.parentElement.clientHeight - table.tHead.offsetHeight - SLACK;
  const boxes = rows.map((row) => row.getBoundingClientRect());
  const pages = [];
  for (let first = 0; first < rows.length; ) {
    const filled = (end) => (boxes[end - 1].bottom - boxes[first].top) / room;
    const splitsGroup = (end) => rows[end]?.dataset.group && rows[end].dataset.group === rows[end - 1].dataset.group;
    let end = first + 1;
    while (end < rows.length && filled(end + 1) <= 1) end++;
    let early = end;
    while (early > first && splitsGroup(early)) early--;
    if (early > first && filled(early) >= FULL_ENOUGH) end = early;
    pages.push(rows.slice(first, end));
    first = end;
  }
  return pages.length ? pages : [[]];
}

function cut(table, pages) {
  const blank = table.closest(".paper");
  table.tBodies[0].replaceChildren();
  const surnames = pages.map((rows) => rows.flatMap((row) => row.dataset.sortedBy?.split("\t")[0] ?? []));
  const papers = pages.map((rows, at) => {
    const paper = blank.cloneNode(true);
    paper.querySelector("tbody").append(...rows);
    const own = surnames[at];
    if (own.length && pages.length > 1) {
      const ends = [opening(own[0], surnames[at - 1]?.at(-1)), opening(own.at(-1), surnames[at + 1]?.[0])];
      paper.querySelector(".letters").append(html("bdi", {}, ends[0]), ...(ends[0] === ends[1] ? [] : ["–", html("bdi", {}, ends[1])]));
    }
    return paper;
  });
  blank.replaceWith(...papers);
}

// The first letters of a surname, up to three: as many as tell it from its neighbour on the next page.
function opening(surname, neighbour = "") {
  const [letters, others] = [[...surname], [...neighbour]];
  let length = 1;
  while (length < 3 && letters[length - 1] === others[length - 1]) length++;
  return letters[0].toUpperCase() + letters.slice(1, length).join("");
}
