// The roster.

import { showRefresh } from "./refreshed.js";
import { showWarnings, StoredGrid } from "./stored_grid.js";

const WIDTHS = {
  name: 250, club: 170, fide_id: 110, uschess_id: 105, born: 118, sex: 50, state: 60, expires: 118,
  club_rating: 98, withdrawn_from: 84, volatility: 88,
  assigned: 84, assigned_from: 150, family: 100, contact: 220, fixed_table: 96, exempt_from_bye: 100, paid: 80,
};
const NUMBERS = [
  "rating", "games", "k", "peak", "floor", "club_rating", "withdrawn_from", "deviation", "volatility", "assigned", "grade", "fixed_table", "paid",
];
const MOST_NOTES = 3;

const { columns, rows, warnings, start, problems } = JSON.parse(document.querySelector("#roster-data").textContent);
const notes = []; // on players picked from a list; they stay while the typing goes on

const grid = new StoredGrid(document.querySelector("#roster"), {
  players: rows,
  columns: [
    { key: "no", label: "No", hint: "Pairing number", width: 52, right: true, fixed: true },
    ...columns.map((each) => ({ ...each, width: WIDTHS[each.key] ?? 68, right: NUMBERS.includes(each.key), mark: marks(each.key) })),
  ],
  rowClass: (data) => (data.withdrawn_from ? "withdrawn" : data.name ? "player" : "blank"),
  searched: (player) => `${player.name} ${player.club ?? ""}`,
  onAnswer(answer) {
    notes.push(...(answer.notes ?? []));
    showWarnings([...answer.warnings, ...notes.slice(-MOST_NOTES)]);
    showProblems(answer.problems);
    if (answer.report) grid.redraw().then(() => showRefresh(answer.report));
  },
});

function marks(key) {
  return (row) => [row.problems?.split(" ").includes(key) && "problem", key === "rating" && row.assigned && "assigned"].filter(Boolean).join(" ");
}

/** The names stay in view while the other columns scroll, and Tabulator would move the cursor in under them. */
function keepCursorClear() {
  const cell = document.querySelector("#roster.in-use .tabulator-range-only-cell-selected");
  if (cell?.matches(".name")) cell.closest(".tabulator-tableholder").scrollLeft = 0;
  else cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function showProblems(count) {
  Object.assign(document.querySelector("#problems"), { hidden: !count, textContent: `Problems (${count})` });
}

function refreshRatings(evenFrozen) {
  document.querySelector("#refreshed").close();
  grid.send("/refresh", "refresh", () => ({ even_frozen: evenFrozen }));
}

document.querySelector("#refresh")?.addEventListener("click", () => refreshRatings(false));
document.querySelector("#even-frozen").addEventListener("click", () => refreshRatings(true));
document.addEventListener("keydown", ({ key, target }) => {
  if (["ArrowLeft", "Home", "Enter"].includes(key) && target.closest("#roster")) requestAnimationFrame(keepCursorClear);
}, true);
showWarnings(warnings);
showProblems(problems);
if (start.player) grid.ready.then(() => grid.select(start.player, 1 + columns.findIndex(({ key }) => key === start.field)));
