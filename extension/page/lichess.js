// All that the extension knows about Lichess: which game a page shows, whether it is over, and its PGN.

// A player's own address has four more characters. They let anyone move for that player, so they are dropped.
const GAME_PATH = /^\/([A-Za-z0-9]{8})([\w-]{4})?(?:\/(?:white|black))?\/?$/;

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

/** The public id of the game on this page, or null. */
export function gameOnPage() {
  const id = GAME_PATH.exec(location.pathname)?.[1];
  if (!id) return null;
  // Words such as /analysis and /training have the shape of an id.
  return /^[a-z]+$/.test(id) && !document.querySelector(".game__meta") ? null : id;
}

/** Whether the page suggests that the game has ended. It is a reason to ask, never a proof. */
export function looksOver() {
  return document.querySelector(".result-wrap .result, .round__app .follow-up, .game__meta .status") !== null;
}

/** The game's PGN if Lichess says that it is over; null in every other case. */
export async function finishedPgn(id, signal) {
  try {
    const response = await fetch(`${location.origin}/game/export/${id}?pgnInJson=true&evals=true&clocks=false`, {
      headers: { Accept: "application/json" },
      referrerPolicy: "no-referrer",
      cache: "no-store",
      signal,
    });
    const game = response.ok ? await response.json() : null;
    return FINISHED.has(game?.status) && typeof game.pgn === "string" ? game.pgn : null;
  } catch {
    return null;
  }
}
