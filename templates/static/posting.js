// What a script's POST must carry.

const TOKEN = document.querySelector("meta[name=csrf-token]").content;

/** The options of a fetch that sends a Blob as it is, and anything else as JSON. */
export function posting(body) {
  const headers = { "X-CSRF-Token": TOKEN, Accept: "application/json" };
  if (body instanceof Blob) return { method: "POST", headers, body };
  return { method: "POST", headers: { ...headers, "Content-Type": "application/json" }, body: JSON.stringify(body) };
}
