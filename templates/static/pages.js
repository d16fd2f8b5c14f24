// Cuts sheets into numbered pages. Only Chromium can number pages from a style sheet, and no browser can name the
// letters on one, so each page is a box of its own that fits both A4 and Letter.

import { html } from "./nodes.js";

const SLACK = 8; // pixels: a printer's lines are not quite the screen's
const SMALLEST_TYPE = 5; // pixels
const SMALLER = 0.92;
const FULL_ENOUGH = 0.6; // of a page, for it to end early between two groups

const surnameOf = (row) => row.dataset.sortedBy?.split("\t")[0];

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
    let end = first + 1;
    while (end < rows.length && filled(end + 1) <= 1) end++;
    const between = (keyOf) => {
      let early = end;
      while (early > first && rows[early] && keyOf(rows[early]) && keyOf(rows[early]) === keyOf(rows[early - 1])) early--;
      return early > first && filled(early) >= FULL_ENOUGH ? early : null;
    };
    end = between((row) => row.dataset.group) ?? between(surnameOf) ?? end;
    pages.push(rows.slice(first, end));
    first = end;
  }
  return pages.length ? pages : [[]];
}

function cut(table, pages) {
  const blank = table.closest(".paper");
  table.tBodies[0].replaceChildren();
  const surnames = pages.map((rows) => rows.map(surnameOf).filter(Boolean));
  const papers = pages.map((rows, at) => {
    const paper = blank.cloneNode(true);
    paper.querySelector("tbody").append(...rows);
    const own = surnames[at];
    if (own.length && pages.length > 1) {
      const [before, after] = [surnames[at - 1]?.at(-1), surnames[at + 1]?.[0]];
      const [from, to] = [opening(own[0], [before]), opening(own.at(-1), [before, after])];
      paper.querySelector(".letters").append(html("bdi", {}, from), ...(from === to ? [] : ["–", html("bdi", {}, to)]));
    }
    return paper;
  });
  blank.replaceWith(...papers);
}

// The first letters of a surname, up to three: as many as tell it from those on the neighbouring pages.
function opening(surname, neighbours) {
  const letters = [...surname];
  const shared = (length) => neighbours.some((other) => other?.startsWith(letters.slice(0, length).join("")));
  let length = 1;
  while (length < 3 && shared(length)) length++;
  return letters[0].toUpperCase() + letters.slice(1, length).join("");
}
