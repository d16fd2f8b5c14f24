// Entering results down the list: one key a board, and the cursor moves on.

import { addressFor, follow, games, send, tally } from "./games.js";
import { html } from "./nodes.js";
import { onResultButton, resultOf } from "./result_keys.js";
import { showState } from "./saving.js";

const table = document.querySelector("#boards");
const boards = [...table.querySelectorAll("tr[data-game]")].map((row) => ({
  row,
  game: games.get(Number(row.dataset.game)),
  cell: row.querySelector(".result"),
  state: row.querySelector(".state"),
  remark: html("span"),
}));
const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };

const entered = []; // the boards given a first result on this page, for Backspace
let listed = boards; // those that the filter leaves
let cursor = boards[0];
let question = null; // the result that would replace the one at the cursor

function moveTo(board) {
  dropQuestion();
  cursor.row.classList.remove("cursor");
  cursor.row.tabIndex = -1;
  cursor = board;
  const { row, game } = cursor;
  row.classList.add("cursor");
  row.tabIndex = 0;
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
  const names = [html("bdi", {}, game.white), " – ", html("bdi", {}, game.black)];
  document.querySelector("#pair").replaceChildren(html("small", {}, `Table ${game.table}`), ...names);
  document.querySelector("#where").textContent = game.where;
  document.querySelector("#each-side").href = `${addressFor(game, "game")}?game=${game.id}`;
}

function step(by) {
  moveTo(listed[Math.max(0, Math.min(listed.length - 1, listed.indexOf(cursor) + by))]);
}

/** The next board without a result, going round to the top; with none left, the cursor stays. */
function nextOpen() {
  const from = listed.indexOf(cursor);
  return [...listed.slice(from), ...listed.slice(0, from)].find(({ game }) => !game.result) ?? cursor;
}

function dropQuestion() {
  if (question !== null) showState(cursor.state, "unsaved", "Not changed");
  question = null;
}

/** A played result publishes a draft, so it asks about whatever would hold Publish up. */
function mayPublish(result) {
  const form = document.querySelector("#publish");
  const disputed = form && document.querySelector("#opinion[data-verdict=differs]");
  const warning = disputed ? "The two engines pair it differently, and you have not chosen yet. Play this pairing?" : form?.dataset.confirm;
  return !warning || result.includes("/") || confirm(`A result publishes the round. ${warning}`);
}

function choose(result) {
  const board = cursor;
  const shown = board.game.result;
  if (result === shown) {
    if (shown) step(1);
  } else if (shown) {
    moveTo(board);
    question = result;
    showState(board.state, "question", "");
    board.state.append(html("button", { class: "button small primary" }, `${result ? `Change to ${result}` : "Clear it"}? Enter`));
  } else if (mayPublish(result)) {
    entered.push(board);
    enter(result);
  }
}

/** As in a text: straight after a wrong key, Backspace takes it back. On a result it asks, as Delete does. */
function backspace() {
  const last = entered.at(-1);
  if (last && (last === cursor || !cursor.game.result)) {
    moveTo(entered.pop());
    enter("");
  } else {
    choose("");
  }
}

function enter(result) {
  const board = cursor;
  const fields = { result, ask_if_late: question !== null };
  question = null;
  send(board.game, table.dataset.url, fields, { result, checked: false }, (state) => {
    draw(board);
    if (question === null || board !== cursor) showState(board.state, state);
    if (!board.game.unanswered) settled();
  });
  moveTo(result ? nextOpen() : cursor);
}

function draw({ game, cell, state, remark }) {
  if (cell.textContent !== game.result) cell.textContent = game.result;
  for (const name of ["mark", "temporary"]) {
    if (game[name]) cell.dataset[name] = game[name];
    else delete cell.dataset[name];
  }
  const text = [game.remark, game.checked && "Checked"].filter(Boolean).join(". ");
  Object.assign(remark, { textContent: text, className: game.remark ? "remark" : "remark muted" });
  if (text) state.after(remark);
}

function count() {
  const all = boards.map(({ game }) => game);
  document.querySelector("#tally").textContent = tally(all);
  document.querySelector("#onward")?.classList.toggle("primary", all.every(({ saved }) => saved.result));
  document.querySelector("#unpair")?.toggleAttribute("hidden", all.some(({ saved }) => saved.result.includes("–")));
  document.querySelector("#corrected-legend").hidden = !all.some(({ mark }) => mark);
}

function settled() {
  count();
  table.dispatchEvent(new Event("settled"));
}

function changedElsewhere(game, whose) {
  const board = boards.find((each) => each.game === game);
  if (!board) return;
  draw(board);
  if (whose) {
    if (board === cursor) question = null; // it was asked about another result
    if (entered.includes(board)) entered.length = 0; // Backspace takes back only what was keyed in here
    showState(board.state, "elsewhere", whose);
  }
  if (whose) settled();
  else count();
}

/** The rows are picked when the filter is switched on. One that gets its result stays, so nothing moves. */
function filter(button) {
  const open = boards.filter(({ game }) => !game.result);
  const on = button.getAttribute("aria-pressed") === "false" && open.length > 0;
  button.setAttribute("aria-pressed", on);
  listed = on ? open : boards;
  entered.length = 0;
  const rows = new Set(listed.map(({ row }) => row));
  for (const body of table.tBodies) {
    for (const row of body.rows) row.hidden = on && !rows.has(row) && !row.matches(".match");
    body.hidden = on && !body.querySelector("tr[data-game]:not([hidden])");
  }
  moveTo(listed.includes(cursor) ? cursor : listed[0]);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, textarea")) return;
  const tool = [...document.querySelectorAll("#desk [data-key]")].find(({ dataset }) => dataset.key === event.key.toLowerCase());
  if (event.key in STEPS) {
    entered.length = 0;
    step(STEPS[event.key]);
  } else if (resultOf(event.key) !== undefined) {
    if (!event.repeat) choose(resultOf(event.key)); // a held key enters one result
  } else if (event.key === "Backspace") {
    if (!event.repeat) backspace();
  } else if (event.key === "Enter" && question !== null) {
    if (!event.repeat) enter(question);
  } else if (event.key === "Escape") {
    dropQuestion();
  } else if (tool) {
    if (!event.repeat) tool.click();
  } else {
    return;
  }
  event.preventDefault();
}

if (boards.length) {
  document.addEventListener("keydown", onKey);
  table.addEventListener("click", (event) => {
    const board = boards.find(({ row }) => row.contains(event.target));
    entered.length = 0;
    if (event.target.matches(".state button")) enter(question);
    else if (board) moveTo(board);
  });
  onResultButton(choose);
  document.querySelector("#still-playing").addEventListener("click", ({ target }) => filter(target));
  boards.forEach(draw);
  // After an undo the address names the game, and the cursor is back on its board.
  const asked = boards.find(({ row }) => row.dataset.game === new URLSearchParams(location.search).get("game"));
  history.replaceState(null, "", location.pathname);
  moveTo(asked ?? nextOpen());
  count();
  follow(changedElsewhere, ({ section, round }) => section === cursor.game.section && round === cursor.game.round);
}
