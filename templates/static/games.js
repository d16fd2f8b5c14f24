// The games that a page enters results for: sending a change, and following those made elsewhere.

import { pause } from "./pause.js";
import { isSaving, offerUndo, pageVersion, save, setPageVersion, showTrouble, whenSaved } from "./saving.js";

const POLL_MS = 2000;
const desk = JSON.parse(document.querySelector("#desk").dataset.desk);

/** By id. `result` and `checked` are as shown, and `saved` has them as the server does. */
export const games = new Map(
  desk.games.map((game) => [
    game.id,
    {
      ...game,
      saved: { result: game.result, checked: game.checked },
      version: 0, // the latest at which the page knew the game as it is
      unanswered: 0,
      moved: false, // paired differently since the page was drawn
    },
  ]),
);
let sent = 0;

export function addressFor(game, name) {
  return desk.addresses[game.section][name];
}

/** Show `expected` at once and send the change. `show` is told "saving", "saved", "unsaved", or "" if it was put off. */
export function send(game, address, fields, expected, show) {
  sent += 1;
  game.unanswered += 1;
  Object.assign(game, expected);
  show("saving");
  const settle = (state) => {
    game.unanswered -= 1;
    if (game.unanswered) return;
    take(game, game.saved);
    show(state);
  };
  save(address, {
    subject: game,
    body: () => ({ game: game.id, ...fields, version: Math.max(game.version, pageVersion()) }),
    explain: ({ message }) => `Table ${game.table}: your ${fields.result || "clearing"} was not saved. ${message}`,
    delayed: () => show("unsaved"),
    refused: () => settle("unsaved"),
    done(answer) {
      game.saved = answer.game ?? game.saved;
      game.version = answer.saved?.[1] ?? game.version;
      settle(answer.late ? "" : "saved");
      if (answer.late) leaveFor(answer.late);
    },
  });
}

async function leaveFor(address) {
  while (isSaving()) await whenSaved();
  location.assign(address);
}

function take(game, state) {
  Object.assign(game, state, { saved: state });
  document.querySelector(`[data-awaited="${game.id}"]`)?.toggleAttribute("data-in", Boolean(game.result));
}

/**
 * `changed` gets each game that was changed elsewhere, and for a new result whose it is. `concerns` tells whether a game that
 * was paired, moved or unpaired belongs on this page.
 */
export async function follow(changed, concerns) {
  for (let since = pageVersion(); ; ) {
    await pause(POLL_MS);
    if (document.hidden || isSaving()) continue;
    const before = sent;
    const news = await fetch(`${desk.changes}?since=${since}`).then((answer) => answer.json()).catch(() => ({}));
    // A key that was pressed meanwhile was pressed without this news, so it must not be sent with its version.
    if (!news.games || sent !== before) continue;
    for (const { id } of news.moved) if (games.has(id)) games.get(id).moved = true;
    if (news.moved.some((each) => games.has(each.id) || concerns(each))) {
      showTrouble("pairings", "The pairings have changed since this page was opened. Reload it to see them.");
    }
    for (const { by, ...state } of news.games) {
      const game = games.get(state.id);
      if (!game || game.moved) continue;
      const differs = game.result !== state.result;
      take(game, state);
      game.version = news.version;
      changed(game, differs && (by ? `Entered by ${by}` : "Entered elsewhere"));
    }
    if (news.only_results && pageVersion() >= since) setPageVersion(news.version);
    offerUndo(news, false);
    since = news.version;
  }
}

/** "7 of 10 results in, 3 checked". */
export function tally(counted) {
  const done = counted.filter(({ saved }) => saved.result).length;
  const checked = counted.filter(({ saved }) => saved.checked).length;
  const results = done === counted.length ? "all results in" : `${done} of ${counted.length} results in`;
  return checked ? `${results}, ${checked === counted.length ? "all" : checked} checked` : results;
}
