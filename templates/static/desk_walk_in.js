// The form for someone who enters on the spot, before round 1 or after it.

import { addresses, ask, chosenByes, desk, offerByes, playerOf, roundsOf, say, sectionOf, send, submitByKeys } from "./desk.js";
import { html } from "./nodes.js";
import { suggest } from "./suggestions.js";

const form = document.querySelector("#walk-in");
const { name, rating, section: sectionList } = form.elements;
const boxes = [...form.querySelectorAll("input")];
const IDS = ["fide_id", "uschess_id"];
const search = addresses.search && new URL(addresses.search, location.href);

let picked = null; // their record in an official list
let fromFind = false;
let sending = false;

const section = () => sectionOf(Number(sectionList.value));

export function startWalkIn(typed) {
  setPicked(null);
  name.value = typed;
  name.focus();
  fromFind = true;
}

function showSection() {
  const { ids, systems, fee, open, teams, paired, under_way: underWay } = section();
  for (const key of IDS) form.elements[key].closest("label").hidden = !ids.includes(key);
  search?.searchParams?.delete("system");
  for (const system of search ? systems : []) search.searchParams.append("system", system);
  Object.assign(form.querySelector("[value=paid]"), { hidden: !fee, textContent: `Add, paid ${fee}` });
  const note = !open ? "This section is paired, and its kind takes no late entries." : teams ? "Afterwards, put them in a team under Teams." : "";
  Object.assign(form.querySelector("#walk-in-note"), { hidden: !note, textContent: note });
  // A round that is still on stays open, so that they can be paired in it.
  const missed = roundsOf(section()).slice(0, paired - underWay);
  offerByes(form, section(), roundsOf(section()), Object.fromEntries(missed.map((round) => [round, "zero"])));
  setPicked(picked);
}

/** What the list will fill in shows in the empty boxes; anything typed there goes over it. */
function setPicked(match) {
  picked = match;
  const system = section().systems.find((each) => match?.ratings[each]);
  rating.placeholder = system ? (match.ratings[system].rating ?? "unrated") : "";
  for (const key of IDS) form.elements[key].placeholder = match?.[key] ?? "";
}

/** Resolves to the player who it is, to "new", or to null. */
function askAboutTwins(twins) {
  const lines = twins.map(({ id, name: theirs, likeness, particulars }) => {
    const where = playerOf(id) && ` in ${sectionOf(playerOf(id).section).name}`;
    return html("li", {}, html("span", {}, `${likeness} `, html("bdi", { class: "strong" }, theirs), where, html("br"), particulars));
  });
  const known = twins.filter(({ id }) => playerOf(id));
  return ask(`Is ${name.value} entered already?`, [html("ul", { class: "rows" }, ...lines)], [
    ...known.map(({ id }) => [known.length > 1 ? `Yes, show the one in line ${twins.findIndex((each) => each.id === id) + 1}` : "Yes, show that entry", id]),
    ["No, add another entry", "new"],
    ["Go back", null],
  ]);
}

async function add(how, someoneElse = false) {
  const texts = Object.fromEntries(boxes.filter((box) => !box.closest("label").hidden).map((box) => [box.name, box.value]));
  const answer = await send(`${addresses.url}/walk-in`, {
    section: section().id,
    texts,
    picked: picked && { list: picked.list, id: picked.id },
    byes: chosenByes(form),
    account: how === "paid" ? {} : null,
    someone_else: someoneElse,
  }, name.value);
  const choice = answer?.twins ? await askAboutTwins(answer.twins) : answer?.player;
  if (choice === "new") return add(how, true);
  if (!choice) return;
  for (const box of boxes) box.value = "";
  picked = null;
  showSection();
  if (answer.twins) say("Nobody was added.");
  desk.dispatchEvent(new CustomEvent("settled", { detail: { ...answer, player: choice, chosen: Boolean(answer.twins) } }));
  if (!fromFind && !answer.twins) name.focus();
  fromFind = false;
}

if (search) {
  const noteFor = (match) => (desk.rows.some((row) => IDS.some((key) => match[key] && Number(match[key]) === Number(row[key]))) ? "entered" : "");
  const pick = (match) => {
    name.value = match.name || `ID ${match.id}`;
    setPicked(match);
    (sectionList.closest("label").hidden ? rating : sectionList).focus();
  };
  suggest(name, search, pick, { noteFor });
}
name.addEventListener("input", () => setPicked(null));
sectionList.addEventListener("change", showSection);
submitByKeys(form, async (how) => {
  if (sending) return;
  sending = true;
  await add(how);
  sending = false;
});
showSection();
