// tdtool's API. Every call gives { answer } or { problem: { code, message } }, and `home`, tdtool's address.

import { savedPort } from "./settings.js";

// The browser stops an extension's worker whose request has had no answer for 30 seconds.
const PATIENCE_MS = 25_000;
// The last four characters of a Lichess player's own address let anyone move for that player.
const PLAYERS_ID = /(lichess\.org\/|\[GameId\s+")([A-Za-z0-9]{8})[\w-]{4}(?![\w-])/gi;

export function health() {
  return call("health");
}

export function requestReview(pgn) {
  return call("reviews", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ pgn: pgn.replace(PLAYERS_ID, "$1$2") }),
  });
}

export function showReview(id) {
  return call(`reviews/${encodeURIComponent(id)}`);
}

async function call(route, options = {}) {
  const port = await savedPort();
  const home = `http://127.0.0.1:${port}`;
  let response;
  try {
    response = await fetch(`${home}/api/v1/${route}`, {
      ...options,
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
  } catch (error) {
    return { home, problem: await whyUnreached(error, port) };
  }
  const body = await response.json().catch(() => null);
  if (response.ok && (body?.moves || body?.version)) return { home, answer: body };
  if (body?.error?.message) return { home, problem: body.error };
  return { home, problem: { code: "not_tdtool", message: `The program on port ${port} is not tdtool.` } };
}

async function whyUnreached(error, port) {
  if (!(await chrome.permissions.contains({ origins: chrome.runtime.getManifest().host_permissions }))) {
    const message = "The browser does not let the extension reach tdtool. Press Allow in the extension's popup.";
    return { code: "not_allowed", message };
  }
  const message =
    error.name === "TimeoutError"
      ? `tdtool did not answer on port ${port}.`
      : `tdtool is not running on port ${port}. Start it, or set its port in the extension's popup.`;
  return { code: "not_running", message };
}
