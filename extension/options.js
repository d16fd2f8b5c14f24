import { health, savedPort } from "./tdtool.js";

const form = document.querySelector("form");
const statusLine = document.querySelector("#status");

function describe({ answer, problem }) {
  if (problem) return problem.message;
  if (answer.engine) return `tdtool ${answer.version} is running, with ${answer.engine}.`;
  return `tdtool ${answer.version} is running but has no engine. Its Review page says how to install one.`;
}

async function showStatus() {
  const asked = await savedPort();
  const found = await health();
  if (asked === (await savedPort())) statusLine.textContent = describe(found);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await chrome.storage.local.set({ port: form.port.valueAsNumber });
  await showStatus();
});

const port = await savedPort();
form.port.value ||= port; // unless the user has typed one already
await showStatus();
