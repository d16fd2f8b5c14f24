// The one setting, shared by the popup and the background script.

const DEFAULT_PORT = 8642;

export async function savedPort() {
  const { port } = await chrome.storage.local.get({ port: DEFAULT_PORT });
  return port;
}

export function savePort(port) {
  return chrome.storage.local.set({ port });
}
