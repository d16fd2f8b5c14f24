// The roster: each edit of the grid goes to tdtool, whose answer is the roster as it is stored.

import { Grid } from "./grid.js";
import { save, setPageVersion, showState, showTrouble } from "./saving.js";

const WIDTHS = { name: 250, club: 170, fide_id: 100, uschess_id: 105, born: 104, club_rating: 98, withdrawn_from: 84 };
const NUMBERS = ["rating", "games", "k", "peak", "floor", "club_rating", "withdrawn_from"];

const element = document.querySelector("#roster");
const url = element.dataset.url;
const state = document.querySelector("#save-state");
const find = document.querySelector("#find");
const start = JSON.parse(document.querySelector("#roster-data").textContent);
const nothing = Object.fromEntries(start.columns.map(({ key }) => [key, null]));

let stored = start.rows;
let lastRow = 0;
// A row keeps its place while the director types, although its pairing number may change. `id` is its entry,
// once it has one. `typed` holds the cells that tdtool has not confirmed yet.
const newRow = (values = {}) => ({ ...values, row: (lastRow += 1) });
const typed = new Map();

const grid = new Grid(element, {
  columns: [
    { key: "no", label: "No", hint: "Pairing number", width: 52, right: true, fixed: true },
    ...start.columns.map((each) => ({ ...each, width: WIDTHS[each.key] ?? 68, right: NUMBERS.includes(each.key) })),
  ],
  rows: [...stored.map(newRow), newRow()],
  rowClass: (data) => (data.withdrawn_from ? "withdrawn" : data.name ? "player" : "blank"),
  onEdit,
  onPaste,
});

function onEdit(changes) {
  for (const { data, texts } of changes) {
    typed.set(data.row, { ...typed.get(data.row), ...texts });
    grid.update(data.row, texts);
    if (data.row === lastRow) grid.append(newRow());
  }
  // A new player is sent once they have a name, with whatever else was typed in their row.
  const ready = changes.filter(({ data }) => data.id || data.name?.trim());
  if (!ready.length) return;
  let sent = [];
  const body = () => {
    sent = ready.map(({ data, texts }) => ({ data, texts: data.id ? texts : { ...typed.get(data.row), ...texts } }));
    return { rows: sent.map(({ data, texts }) => ({ entry: data.id ?? null, texts })) };
  };
  send(url, `${ready[0].data.row} ${Object.keys(ready[0].texts)}`, body, (accepted) => {
    for (const { data, texts } of sent) {
      const later = Object.entries(typed.get(data.row) ?? {}).filter(([key, text]) => texts[key] !== text);
      typed.set(data.row, Object.fromEntries(later));
      if (accepted && !data.id) grid.update(data.row, { id: Math.max(...stored.map(({ id }) => id)) });
    }
    refresh();
  });
}

function onPaste(text, rows, keys) {
  const entries = () => rows.map(({ id }) => id).filter(Boolean);
  send(`${url}/paste`, "paste", () => ({ text, keys, entries: entries() }), (accepted) => accepted && redraw());
}

function send(address, subject, body, then) {
  showState(state, "saving");
  save(address, {
    subject,
    body,
    delayed: () => showState(state, "unsaved"),
    refused() {
      showState(state, "unsaved");
      then(false);
    },
    done(answer) {
      stored = answer.rows;
      setPageVersion(answer.version);
      showState(state, "saved");
      showSummary(answer.warnings);
      then(true);
    },
  });
}

/** Show the stored values in the rows where they are, or start afresh if another tab added or removed someone. */
function refresh() {
  const byEntry = new Map(stored.map((player) => [player.id, player]));
  const shown = grid.rows();
  const known = shown.filter(({ id }) => id);
  if (known.length !== stored.length || known.some(({ id }) => !byEntry.has(id))) {
    redraw();
    return;
  }
  for (const { row, id } of shown) grid.update(row, { ...nothing, ...byEntry.get(id), ...typed.get(row) });
}

async function redraw() {
  typed.clear();
  await grid.replace([...stored.map(newRow), newRow()]);
  grid.select(lastRow, "name");
}

function showSummary(warnings) {
  document.querySelector("#player-count").textContent = `${stored.length} player${stored.length === 1 ? "" : "s"}`;
  const list = document.querySelector("#roster-warnings");
  list.replaceChildren(...warnings.map((text) => Object.assign(document.createElement("li"), { textContent: text })));
  list.hidden = !warnings.length;
}

const folded = (text) => (text ?? "").normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
find.addEventListener("input", () => {
  grid.filter((data) => !data.id || folded(`${data.name} ${data.club ?? ""}`).includes(folded(find.value.trim())));
});

document.querySelector("#add").addEventListener("click", () => grid.select(lastRow, "name"));

document.querySelector("#remove").addEventListener("click", () => {
  const players = grid.selectedRows().filter(({ id }) => id);
  const who = players.length === 1 ? players[0].name : `${players.length} players`;
  if (!players.length) showTrouble("remove", "Click a cell of the player to remove first.");
  else if (confirm(`Remove ${who}?`)) {
    send(`${url}/remove`, "remove", () => ({ entries: players.map(({ id }) => id) }), (accepted) => accepted && redraw());
  }
});

showSummary(start.warnings);
await grid.ready;
grid.select(1, "name");
