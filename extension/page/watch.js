// Follows the page from game to game. Nothing is sent to tdtool or shown until the site says a game is over.

import { finishedPgn, gameOnPage, looksOver } from "./lichess.js";
import { Overlay } from "./overlay.js";

const TICK_MS = 500;
// The export can lag behind the page. Lichess asks for a minute's rest after refusing a request.
const SECONDS_BETWEEN_ASKS = [1, 3, 10, 60];

export function watchPage() {
  let id = null;
  let visit = null;
  function look() {
    const shown = gameOnPage();
    if (shown === id) return;
    id = shown;
    visit?.abort();
    visit = new AbortController();
    if (id) showGame(id, visit.signal);
  }
  look();
  // A page that changes its address with the history API fires no event.
  setInterval(look, TICK_MS);
}

async function showGame(id, signal) {
  const pgn = await pgnOnceOver(id, signal);
  if (!pgn) return;
  const overlay = await Overlay.create();
  if (signal.aborted) return;
  overlay.showUntil(signal);
  while (!signal.aborted) {
    const problem = await followReview(pgn, overlay, signal);
    if (!problem) return;
    await overlay.showProblem(problem.message);
  }
}

async function pgnOnceOver(id, signal) {
  let pgn = await finishedPgn(id, signal);
  for (const seconds of SECONDS_BETWEEN_ASKS) {
    if (pgn) break;
    while (!looksOver() && !signal.aborted) await pause(TICK_MS);
    await pause(seconds * 1000);
    pgn = await finishedPgn(id, signal);
  }
  return pgn;
}

/** Draw the review as it grows. Gives the problem that ended it, if there was one. */
async function followReview(pgn, overlay, signal) {
  overlay.showWaiting();
  let question = { pgn };
  while (!signal.aborted) {
    const { answer, problem } = await askTdtool(question);
    if (problem) return problem;
    overlay.showReview(answer);
    if (answer.status === "done" || answer.problem) return answer.problem;
    question = { id: answer.id };
    await pause(TICK_MS);
  }
  return null;
}

async function askTdtool(question) {
  try {
    return await chrome.runtime.sendMessage(question);
  } catch {
    return { problem: { message: "The extension was updated or turned off. Reload this page." } };
  }
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
