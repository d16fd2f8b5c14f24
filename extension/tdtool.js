// Talking to tdtool on this computer. Every call gives { answer } or { problem: { code, message } }.

export const DEFAULT_PORT = 8642;

// The browser stops an extension's worker whose request has had no answer for 30 seconds.
const PATIENCE_MS = 25_000;

export async function savedPort() {
  const { port } = await chrome.storage.local.get({ port: DEFAULT_PORT });
  return port;
}

export function health() {
  return call("health");
}

export function requestReview(pgn) {
  return call("reviews", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ pgn }),
  });
}

export function showReview(id) {
  return call(`reviews/${encodeURIComponent(id)}`);
}

async function call(route, options = {}) {
  const port = await savedPort();
  let response;
  try {
    response = await fetch(`http://127.0.0.1:${port}/api/v1/${route}`, {
      ...options,
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
  } catch (error) {
    const message =
      error.name === "TimeoutError"
        ? `tdtool did not answer on port ${port}.`
        : `tdtool is not running on port ${port}. Start it, or set its port with the extension's icon.`;
    return { problem: { code: "not_running", message } };
  }
  const body = await response.json().catch(() => null);
  if (response.ok && (body?.moves || body?.version)) return { answer: body };
  if (body?.error?.message) return { problem: body.error };
  return { problem: { code: "not_tdtool", message: `The program on port ${port} is not tdtool.` } };
}
