// What the parts of the check-in desk share: the players as tdtool has them, sending a change, and asking a question.

import { html } from "./nodes.js";
import { save, setPageVersion, showState } from "./saving.js";

const [state, lastDone] = document.querySelector("#desk-state").children;
const dialog = document.querySelector("#desk-question");
const BYES = [["", "–"], ["half", "half"], ["zero", "zero"], ["full", "full"]];

export const addresses = document.querySelector("#desk").dataset;
/** Its events: "change", the players are new; "next", a form has been sent; "settled", a form has had its answer. */
export const desk = Object.assign(new EventTarget(), JSON.parse(document.querySelector("#desk-data").textContent));

export const playerOf = (id) => desk.rows.find((row) => row.id === id);
export const sectionOf = (id) => desk.sections.find((section) => section.id === id);

export function say(text) {
  showState(state, "");
  lastDone.textContent = text;
}

/** Resolves to the answer, or to null if the change was refused or given up. It asks about byes against the rules. */
export async function send(url, fields, name) {
  const answer = await post(url, fields);
  if (!answer?.objection) return answer;
  const zeros = Object.fromEntries(answer.zero_in.map((round) => [round, "zero"]));
  const choice = await ask(name, [html("p", { class: "notice warning" }, answer.objection)], [
    ...(answer.zero_in.length ? [["Zero-point bye instead", { byes: { ...fields.byes, ...zeros } }]] : []),
    ["Change nothing", null],
    ["Do it anyway", { insist: true }],
  ]);
  if (!choice) say(`Nothing was saved for ${name}.`);
  return choice && send(url, { ...fields, ...choice }, name);
}

function post(url, fields) {
  showState(state, "saving");
  lastDone.textContent = "";
  return new Promise((resolve) => save(url, {
    subject: `${url} ${fields.player}`,
    body: () => fields,
    delayed: () => showState(state, "unsaved"),
    refused() {
      showState(state, "unsaved");
      resolve(null);
    },
    done(answer) {
      showState(state, answer.saved ? "saved" : "");
      if (answer.player) lastDone.textContent = answer.summary || "Nothing needed changing.";
      if (answer.rows) {
        for (const key of ["rows", "sections", "tally", "problems"]) desk[key] = answer[key];
        setPageVersion(answer.version);
        desk.dispatchEvent(new Event("change"));
      }
      resolve(answer);
    },
  }));
}

/** `choices` are pairs of a label and what it resolves to; the first has the focus. Escape gives null. */
export async function ask(title, nodes, choices) {
  while (dialog.open) await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const buttons = choices.map(([label], index) => html("button", { class: index ? "button" : "button primary", value: index }, label));
  const form = html("form", { method: "dialog", class: "actions" }, ...buttons);
  dialog.replaceChildren(html("h2", { id: "question-title" }, title), ...nodes, form);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return choices[dialog.returnValue]?.[1] ?? null;
}

/** A list for each of these rounds, in a form's `.byes`. `chosen` has the kinds by round. */
export function offerByes(form, section, rounds, chosen) {
  form.querySelector(".byes").replaceChildren(...rounds.map((round) => {
    const select = html("select", { "data-round": round }, ...BYES.map(([value, label]) => html("option", { value }, label)));
    select.value = chosen[round] ?? "";
    return html("label", {}, `${round > section.paired ? "Bye" : "Missed"} R${round}`, select);
  }));
}

export function chosenByes(form) {
  return Object.fromEntries([...form.querySelectorAll(".byes select")].map((select) => [select.dataset.round, select.value || null]));
}

export const roundsOf = (section) => Array.from({ length: section.rounds }, (_, index) => index + 1);

/** Enter submits from a list as from a box, and Shift+Enter by the button that also takes the fee. */
export function submitByKeys(form, onSubmit) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation(); // page.js would send it again once the queue is empty
    onSubmit(event.submitter?.value ?? "present");
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, select")) return;
    event.preventDefault();
    if (!event.repeat) form.requestSubmit(form.querySelector(`button[value=${event.shiftKey ? "paid" : "present"}]`));
  });
}
