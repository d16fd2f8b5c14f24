// Asking the site that this page is on, by its rules: one request at a time, and a minute's rest after a 429.

const REST_MS = 60_000;
const PATIENCE_MS = 20_000;
// Stored, because the rest must outlast this page.
const REST_KEY = `rest until ${location.hostname}`;
// A site's data can lag behind its page by some 40 seconds after the last move.
const SECONDS_BEFORE_ASKS = [1, 2, 4, 8, 12, 15];

export const NOT_OVER = {
  refusal:
    "The site does not confirm that this game is over, so it is not reviewed. If it has just ended, try again in a minute.",
};

let lastRequest = Promise.resolve();

export function backOff(number) {
  return SECONDS_BEFORE_ASKS[number];
}

/** Milliseconds until the site may be asked again. */
export async function restLeft() {
  const { [REST_KEY]: until } = await chrome.storage.local.get({ [REST_KEY]: 0 });
  return Math.max(0, until - Date.now());
}

/** The reply's text, or null for every kind of failure. */
export function siteText(path, signal, headers = {}) {
  lastRequest = lastRequest.then(() => request(path, signal, headers)).catch(() => null);
  return lastRequest;
}

export function siteJson(path, signal) {
  return siteText(path, signal, { Accept: "application/json" })
    .then(JSON.parse)
    .catch(() => null);
}

async function request(path, signal, headers) {
  if (await restLeft()) return null;
  const response = await fetch(location.origin + path, {
    headers,
    // On Lichess the page's address can be a player's secret.
    referrerPolicy: "no-referrer",
    cache: "no-store",
    signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
  });
  if (response.status === 429) await chrome.storage.local.set({ [REST_KEY]: Date.now() + REST_MS });
  const text = await response.text();
  return response.ok ? text : null;
}
