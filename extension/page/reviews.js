// Asking tdtool through the background script, for the overlay and the popup.

import { html } from "./elements.js";
import { pause } from "./pause.js";

const POLL_MS = 400;
// The check of turning points goes on after the review is done, and changes little.
const CHECK_POLL_MS = 2000;

export async function askTdtool(question) {
  try {
    return await chrome.runtime.sendMessage(question);
  } catch {
    return { problem: { message: "The extension was updated or turned off. Reload this page." } };
  }
}

/** Give each state of the review to `draw`. The reply that is returned has `problem` if one ended it. */
export async function followReview(pgn, draw, signal) {
  let question = { ask: "review", pgn };
  while (!signal.aborted) {
    const reply = await askTdtool(question);
    if (signal.aborted) break;
    if (reply.problem) return reply;
    draw(reply);
    const { id, status, check, problem } = reply.answer;
    if (problem || (status === "done" && check !== "pending")) return { ...reply, problem };
    question = { ask: "progress", id };
    await pause(status === "done" ? CHECK_POLL_MS : POLL_MS);
  }
  return {};
}

/** A link to one of tdtool's pages. The referrer would be the game's address, which can be a player's secret. */
export function linkTo(home, path, text) {
  const url = new URL(home);
  url.pathname = path;
  return html("a", { href: url, target: "_blank", rel: "noreferrer" }, text);
}

/** A problem's words, and a link to its remedy if tdtool has a page for that. */
export function explain({ problem, home }) {
  if (problem.code === "no_engine")
    return ["tdtool has no engine. ", linkTo(home, "/review/engine", "Install Stockfish")];
  if (problem.code === "engine_failed")
    return [`${problem.message} `, linkTo(home, "/review/engine", "Check the engine")];
  return [problem.message];
}
