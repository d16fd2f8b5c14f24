// Whether tdtool and an engine are there, the port, and the permissions that Firefox may hold back.

import { askTdtool, explain } from "../page/reviews.js";
import { savedPort, savePort } from "../settings.js";

const form = document.querySelector("#settings");
const line = document.querySelector("#connection");
const permission = document.querySelector("#permission");

function describe({ answer, problem, home }, port) {
  if (problem?.code === "not_running") {
    return [
      "absent",
      `tdtool is not running on port ${port}. Start it, or enter below the port that its address shows.`,
    ];
  }
  if (problem) return ["absent", problem.message];
  if (answer.engine) return ["ready", `tdtool ${answer.version} is running, with ${answer.engine}.`];
  return ["no-engine", ...explain({ problem: { code: "no_engine" }, home })];
}

async function showConnection() {
  const port = await savedPort();
  const reply = await askTdtool({ ask: "health" });
  if (port !== (await savedPort())) return;
  const [state, ...words] = describe(reply, port);
  line.dataset.state = state;
  line.replaceChildren(...words);
}

async function offerPermissions() {
  const manifest = chrome.runtime.getManifest();
  // Only Firefox counts a content script's sites among the permissions that can be asked for.
  const sites = location.protocol === "moz-extension:" ? manifest.content_scripts[0].matches : [];
  const origins = [];
  for (const origin of [...manifest.host_permissions, ...sites]) {
    if (!(await chrome.permissions.contains({ origins: [origin] }))) origins.push(origin);
  }
  permission.hidden = origins.length === 0;
  permission.querySelector("#missing").textContent = origins.map((origin) => origin.split("/")[2]).join(", ");
  // Firefox takes the request only straight from the click, with no await before it.
  permission.querySelector("button").onclick = () =>
    chrome.permissions.request({ origins }).then(offerPermissions).then(showConnection);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await savePort(form.port.valueAsNumber);
  await showConnection();
});

const port = await savedPort();
form.port.value ||= port; // unless the user has typed one already
await Promise.all([offerPermissions(), showConnection()]);
