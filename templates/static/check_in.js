// The check-in desk: finding a player among all sections, ticking them, and the counts.

import { addresses, desk, playerOf, say, sectionOf } from "./desk.js";
import { attend, editVisitor, expiry, showVisitor } from "./desk_visitor.js";
import { startWalkIn } from "./desk_walk_in.js";
import { finder, folded } from "./finding.js";
import { html } from "./nodes.js";

const MOST_SHOWN = 100;
const FILTERS = {
  "": () => true,
  absent: (row) => row.presence === "absent",
  present: isHere,
  withdrawn: (row) => row.presence === "withdrawn",
  owing: (row) => row.owes,
  problems: (row) => row.problems.length,
};

const find = document.querySelector("#find");
const filters = [document.querySelector("#only-section"), document.querySelector("#only")];
const queue = document.querySelector("#queue tbody");
const several = desk.sections.length > 1;

let found = [];
let chosen = null; // whom Enter checks in. Among several matches, only the director chooses.

function isHere({ presence }) {
  return presence === "present" || presence === "playing";
}

/** What is typed is looked for among everyone, so that a filter cannot make an entrant look like a walk-in. */
function matching() {
  const typed = folded(find.value).trim();
  if (!typed) {
    const [section, only] = filters.map(({ value }) => value);
    return desk.rows.filter((row) => (!section || row.section === Number(section)) && FILTERS[only](row));
  }
  const [words, isFound] = [typed.split(/[\s,]+/), finder(typed)];
  const texts = (row) => (row.text ??= ` ${row.words} ${folded(row.name)} ${row.fide_id ?? ""} ${row.uschess_id ?? ""}`);
  const anywhere = desk.rows.filter((row) => isFound(texts(row)));
  const atStarts = anywhere.filter((row) => words.every((word) => row.text.includes(` ${word}`)));
  return atStarts.length ? atStarts : anywhere;
}

function line(row) {
  const cell = (content, className = null) => html("td", { class: className }, content);
  const tick = html("input", { type: "checkbox", tabindex: -1, "aria-label": `${row.name} is here` });
  Object.assign(tick, { checked: isHere(row), disabled: row.presence === "playing" });
  const { ids, name: sectionName } = sectionOf(row.section);
  return html(
    "tr",
    { id: `player-${row.id}`, "data-id": row.id, "data-presence": row.presence },
    html("td", {}, tick, row.presence === "excused" && html("span", { class: "muted" }, "bye")),
    html("td", {}, html("bdi", { class: "strong" }, row.name), row.problems.length && html("b", { class: "doubt", title: row.problems[0].text }, " !")),
    cell(`${row.assigned ? "A " : ""}${row.rating ?? ""}`, "right"),
    several && cell(sectionName),
    cell(ids.map((key) => row[key]).find(Boolean) ?? row.uschess_id ?? row.fide_id, "muted"),
    cell(row.state ?? row.federation),
    cell(row.club),
    cell(expiry(row), row.problems.some(({ field }) => field === "expires") ? "loss" : "muted"),
    cell(row.owes, "right"),
  );
}

function showQueue() {
  const all = matching();
  found = all.slice(0, MOST_SHOWN);
  queue.replaceChildren(...found.map(line));
  const none = find.value.trim() ? "Nobody has that name. Enter starts a walk-in." : desk.rows.length ? "Nobody." : "No players yet.";
  document.querySelector("#more").textContent = all.length > found.length ? `And ${all.length - found.length} more: type a name.` : all.length ? "" : none;
  markChosen();
}

function markChosen() {
  if (!found.some(({ id }) => id === chosen)) chosen = null;
  for (const row of queue.rows) row.ariaSelected = String(Number(row.dataset.id) === chosen);
}

function choose(id) {
  chosen = id;
  markChosen();
  showVisitor(id);
  document.getElementById(`player-${id}`)?.scrollIntoView({ block: "nearest" });
}

function showTally() {
  const row = (name, tally, query, label) => html(
    "tr",
    { class: query ? null : "strong" },
    html("td", {}, name),
    ...["present", "absent", "excused", "withdrawn", "paid", "owed"].map((key) => html("td", { class: "right" }, String(tally[key] ?? "–"))),
    html("td", { class: "right" }, tally.absent && html("a", { class: "button small", href: `${addresses.url}/absent${query}` }, label)),
  );
  document.querySelector("#desk-counts tbody").replaceChildren(
    row(several ? "All" : desk.sections[0].name, desk.tally, "", "Withdraw all who are absent"),
    ...(several ? desk.sections : []).map(({ id, name, tally }) => row(name, tally, `?only=${id}`, "Withdraw its absent")),
  );
  document.querySelector(`.pills a[href="${addresses.problems}"]`).textContent = `Problem list (${desk.problems})`;
}

function readyForNext() {
  find.value = "";
  chosen = null;
  showQueue();
  find.focus();
}

function onEnter(takesFee) {
  const [row, typed] = [playerOf(chosen), find.value.trim()];
  if (row) {
    attend(row, { present: true, account: takesFee ? { due: row.due } : null });
    readyForNext();
  } else if (typed && found.length) {
    say("More than one player fits. Choose with ↓, or type more.");
  } else if (typed) {
    readyForNext();
    startWalkIn(typed);
  }
}

find.addEventListener("input", () => {
  showQueue();
  choose(find.value.trim() && found.length === 1 ? found[0].id : null);
});

find.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step) choose(found[Math.max(0, found.findIndex(({ id }) => id === chosen) + step)]?.id ?? chosen);
  else if (event.key === "Enter") onEnter(event.shiftKey);
  else if (event.key === "Tab" && !event.shiftKey && chosen) editVisitor();
  else return;
  event.preventDefault();
});

queue.addEventListener("click", async ({ target }) => {
  const row = playerOf(Number(target.closest("tr").dataset.id));
  choose(row.id);
  find.select();
  find.focus();
  if (target.matches("input") && !(await attend(row, { present: target.checked }))) showQueue();
});

document.querySelector("#desk").addEventListener("keydown", ({ key }) => key === "Escape" && readyForNext());
for (const filter of filters) filter.addEventListener("change", showQueue);

desk.addEventListener("change", () => {
  showQueue();
  showTally();
});

desk.addEventListener("next", readyForNext);

// A form is done with its player, whose card stays in view until the next name is typed.
desk.addEventListener("settled", ({ detail }) => {
  readyForNext();
  if (detail.chosen) {
    find.value = playerOf(detail.player).name;
    showQueue();
    choose(detail.player);
  } else {
    showVisitor(detail.player, detail.notes);
  }
});

showQueue();
showTally();
