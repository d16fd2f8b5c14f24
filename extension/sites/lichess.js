// The adapter for games played on Lichess.

import { shownPly } from "./lichess_board.js";
import { backOff, NOT_OVER, siteJson } from "./requests.js";

// These show games, often running ones, whose ids are not in the address.
const WATCHING_PATH = /^\/(?:tv|games|embed|@\/[^/]+\/tv)(?:\/|$)/;
// A player's own address has four more characters. They let anyone move for that player, so they are dropped.
const GAME_PATH = /^\/([A-Za-z0-9]{8})([\w-]{4})?(?:\/(?:white|black))?(?:\/analysis)?\/?$/;

// Any other status, known or not, counts as a game in progress or as one with nothing to review.
const FINISHED = new Set([
  "mate",
  "resign",
  "stalemate",
  "timeout",
  "draw",
  "outoftime",
  "cheat",
  "unknownFinish",
  "insufficientMaterialClaim",
  "variantEnd",
]);

export const lichess = {
  ownsPage: () =>
    gameOnPage() !== null ||
    WATCHING_PATH.test(location.pathname) ||
    document.querySelector(".round__app, .game__meta") !== null,
  gameOnPage,
  fetchGame: (id, { signal }) => finishedGame(id, signal),
  looksOver: () => document.querySelector(".result-wrap .result, .round__app .follow-up, .game__meta .status") !== null,
  secondsBeforeAsk: backOff,
  shownPly,
};

/** The export answers for running games too; only its `status` proves the end. */
export async function finishedGame(id, signal) {
  // With Lichess's evaluations, a game's accuracy would change once someone had it analysed there.
  const game = await siteJson(`/game/export/${id}?pgnInJson=true&evals=false&clocks=true`, signal);
  return FINISHED.has(game?.status) && typeof game.pgn === "string" ? { pgn: game.pgn } : NOT_OVER;
}

function gameOnPage() {
  const [, id, secret = ""] = GAME_PATH.exec(location.pathname) ?? [];
  if (!id) return null;
  // Words such as /analysis and /training have the shape of an id.
  return /^[a-z-]+$/.test(id + secret) && !document.querySelector(".game__meta") ? null : id;
}
