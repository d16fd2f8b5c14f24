// Sends a page's changes to tdtool, one at a time and in order, and keeps trying while it cannot be reached.

import { pause } from "./pause.js";
import { posting } from "./posting.js";

const RETRY_MS = 1000;
const MOST_TROUBLES = 3;
const OFFLINE =
  "Not saved yet: tdtool is not answering. Keep this page open and start tdtool again; it will then be saved.";

const troubles = new Map();
let queue = Promise.resolve();
let waiting = 0;
let refusals = 0;
let version = Number(document.querySelector("[data-version]")?.dataset.version);

/** The version of the tournament that the page is known to show whole. */
export function pageVersion() {
  return version;
}

export function setPageVersion(latest) {
  version = latest;
  for (const input of document.querySelectorAll("input[name=version]")) input.value = latest;
}

export function isSaving() {
  return waiting > 0;
}

/** Resolves to whether all that was waiting has been saved. */
export function whenSaved() {
  const before = refusals;
  return queue.then(() => refusals === before);
}

/** A message stays until it is dismissed or its subject is put right, however fast the typing goes on. */
export function showTrouble(subject, message) {
  if ((troubles.get(subject) ?? "") === message) return;
  troubles.delete(subject);
  if (message) troubles.set(subject, message);
  const notice = document.querySelector("#trouble");
  const lines = [...new Set(troubles.values())].slice(-MOST_TROUBLES);
  notice.firstElementChild.replaceChildren(
    ...lines.map((text) => Object.assign(document.createElement("p"), { textContent: text })),
  );
  notice.hidden = !lines.length;
  notice.toggleAttribute("data-offline", troubles.has("offline"));
}

export function dismissTroubles() {
  for (const subject of [...troubles.keys()]) showTrouble(subject, "");
}

const STATES = { saving: "Saving…", saved: "✓ Saved", unsaved: "Not saved" };

/** Show "saving", "saved" or "unsaved" in an element, or a question. */
export function showState(element, state, text = STATES[state] ?? "") {
  element.dataset.state = state;
  element.textContent = text;
}

/**
 * Queue a change. `body` is called when its turn comes, so it can use what earlier changes returned.
 * `done` gets the answer once the change is on disk; `refused` gets the error, which has been shown, in the
 * words of `explain`.
 */
export function save(url, { subject, body, done, refused, delayed, explain = withAdviceToReload }) {
  waiting += 1;
  queue = queue
    .then(async () => {
      const answer = await send(url, { version, key: crypto.randomUUID(), ...body() }, delayed);
      if (answer.error) {
        refusals += 1;
        showTrouble(subject, explain(answer.error));
        refused(answer.error);
        return;
      }
      showTrouble(subject, "");
      if (answer.saved?.[0] === version) setPageVersion(answer.saved[1]);
      if (answer.saved) offerUndo(answer, true);
      if ("club_outdated" in answer) document.querySelector("#club-outdated")?.toggleAttribute("hidden", !answer.club_outdated);
      done(answer);
    })
    .catch((error) => showTrouble("fault", `This page ran into a fault (${error.message}). Reload it to see what is saved.`))
    .finally(() => (waiting -= 1));
}

async function send(url, body, delayed) {
  const request = posting(body);
  for (;;) {
    try {
      const answer = await (await fetch(url, request)).json();
      showTrouble("offline", "");
      return answer;
    } catch {
      // The key stays the same, so a change that did arrive is not made twice.
      showTrouble("offline", OFFLINE);
      delayed();
      await pause(RETRY_MS);
    }
  }
}

function withAdviceToReload({ message, code }) {
  return message + (code === "stale" ? " Reload the page." : "");
}

/** Let the Undo and Redo buttons name what `answer` says that they now do. */
export function offerUndo(answer, madeHere) {
  for (const name of ["undo", "redo"]) {
    const [form, change] = [document.getElementById(name), answer[name]];
    const id = String(change?.change ?? "");
    if (id !== form.elements.change.value) form.dataset.madeHere = madeHere ? "yes" : "";
    form.hidden = !change;
    form.elements.change.value = id;
    if (name === "undo") {
      form.dataset.by = change?.by ?? "";
      form.querySelector(".whose").textContent = change?.by ? `${change.by}’s entry` : "";
      form.querySelector(".what").textContent = change?.summary ?? "";
    }
  }
}
