// The card of the player at the desk: who they are, what is wrong, their fee and their byes.

import { addresses, chosenByes, desk, offerByes, playerOf, roundsOf, sectionOf, send, submitByKeys } from "./desk.js";
import { html } from "./nodes.js";

const form = document.querySelector("#visitor");
const PRESENCE = { present: "✓ Present", playing: "✓ Playing", excused: "On a bye", absent: "Not checked in", withdrawn: "Withdrawn" };
const FOR_LIFE = "2099-12-31";

let shown = null; // the row that the card was drawn from
let notes = [];

export const expiry = ({ expires = "" }) => (expires === FOR_LIFE ? "Life" : expires);

export function showVisitor(id, withNotes = []) {
  const row = playerOf(id) ?? null;
  const same = JSON.stringify(row) === JSON.stringify(shown);
  [shown, notes] = [row, withNotes];
  form.hidden = !row;
  if (!row) return;
  const section = sectionOf(row.section);
  form.querySelector("#concerns").replaceChildren(...concerns(row, section));
  if (same) return; // what is being typed into it stays
  form.querySelector("h3").replaceChildren(html("bdi", {}, [row.title, row.name].filter(Boolean).join(" ")));
  form.querySelector("#presence").textContent = PRESENCE[row.presence];
  form.querySelector("dl").replaceChildren(...facts(row, section).flatMap(([term, text]) => (text ? [html("dt", {}, term), html("dd", {}, text)] : [])));
  form.elements.due.value = row.due;
  form.elements.paid.value = row.paid;
  offerByes(form, section, roundsOf(section).filter((round) => round > section.paired || row.missed.includes(round)), row.byes);
  form.querySelector("[value=present]").textContent = row.presence === "withdrawn" ? "Bring back" : "Check in";
  Object.assign(form.querySelector("[value=paid]"), { hidden: !row.owes, textContent: `Paid ${row.owes}, check in` });
}

export function editVisitor() {
  form.elements.due.select();
  form.elements.due.focus();
}

/** Send what a player's visit settles. `more` has the request's other fields. */
export async function attend(row, more) {
  return Boolean(await send(addresses.url, { player: row.id, ...more }, row.name));
}

function facts(row, section) {
  const joined = (...parts) => parts.filter(Boolean).join(" · ");
  const assigned = row.assigned && (row.assigned === true ? "assigned" : `assigned from ${row.assigned}`);
  return [
    ["Section", desk.sections.length > 1 && section.name],
    ["Rating", joined(row.rating ?? "unrated", assigned)],
    ["US Chess", joined(row.uschess_id, row.expires && `expires ${expiry(row)}`)],
    ["FIDE ID", row.fide_id],
    ["From", joined(row.state, row.federation, row.club)],
    ["Born", row.born],
    ["Grade", row.grade],
  ];
}

function concerns(row, section) {
  const notice = (text, ...actions) => html("div", { class: "notice warning" }, text, actions.some(Boolean) && html("div", { class: "actions" }, ...actions));
  const link = (href, label) => html("a", { class: "button small", href }, label);
  const button = (label, path, fields) => {
    const node = html("button", { class: "button small", type: "button" }, label);
    node.addEventListener("click", async () => {
      const answer = await send(`${addresses.problems}/${path}`, { player: row.id, ...fields }, row.name);
      if (answer) desk.dispatchEvent(new CustomEvent("settled", { detail: answer }));
    });
    return node;
  };
  const waiting = row.presence === "present" && section.under_way && row.missed.includes(section.paired) && !row.byes[section.paired];
  return [
    ...row.problems.map(({ text, field, right, waiver }) => notice(
      text,
      right && button(`Move to ${sectionOf(right).name}`, "move", { target: right }),
      waiver && button("Allow", "allow", { waiver }),
      link(`${section.roster}?player=${row.id}&field=${field}`, "Edit"),
    )),
    ...notes.map((text) => notice(text)),
    ...(row.refund ? [notice(`Has paid ${row.refund} too much.`)] : []),
    ...(waiting ? [notice(`Round ${section.paired} was paired without them.`, link(section.round, `Go to round ${section.paired}`))] : []),
  ];
}

desk.addEventListener("change", () => shown && showVisitor(shown.id, notes));

submitByKeys(form, async (how) => {
  const { due, paid } = form.elements;
  const row = shown;
  const account = { due: due.value, paid: how === "paid" ? null : paid.value };
  desk.dispatchEvent(new Event("next"));
  const saved = await attend(row, { present: how === "save" ? null : true, account, byes: chosenByes(form) });
  if (shown?.id !== row.id) return;
  if (saved) shown = null; // drawn afresh even if nothing changed, as after a zero-point bye that they had already
  showVisitor(row.id);
});
