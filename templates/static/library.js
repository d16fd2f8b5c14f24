// The game library: sends the chosen files one after another, and follows each import or fetch.

import { html } from "./nodes.js";
import { pause } from "./pause.js";
import { askJson, partsOf } from "./sending.js";

const POLL_MS = 300;
const UNREACHABLE = "tdtool is not answering, or the file cannot be read.";

const part = (id) => document.getElementById(id);
const url = part("intake").dataset.url;
const chooser = part("choose").querySelector("[type=file]");
let progress = JSON.parse(part("intake").dataset.progress);
// The files that have not yet been copied whole. They would be lost with this page.
let unsent = [];
let stopped = false;

async function ask(address, body) {
  progress = await askJson(address, body, UNREACHABLE);
  show();
}

function show() {
  const running = progress.stage === "working" || unsent.length > 0;
  part("choose").hidden = running;
  part("running").hidden = !running;
  part("subject").textContent = progress.name;
  part("step").textContent = `${progress.step}…`;
  part("advice").textContent = unsent.length
    ? `Keep this page open: ${unsent.length === 1 ? "1 file is" : `${unsent.length} files are`} still to be copied.`
    : "You can leave this page and go on entering results.";
  const bar = part("running").querySelector("progress");
  if (progress.share === null) bar.removeAttribute("value");
  else bar.value = progress.share;
}

async function follow() {
  while (progress.stage === "working") {
    await pause(POLL_MS);
    await ask(url);
  }
}

async function sendAll() {
  while (unsent.length) {
    const [file] = unsent;
    await ask(url, { name: file.name, size: file.size });
    for (const [offset, bytes] of partsOf(file)) {
      if (unsent.length) await ask(`${url}/${progress.id}/part?offset=${offset}`, bytes);
    }
    unsent.shift();
    await follow();
  }
}

/** How each import ended is on the page when that is loaded again. */
async function run(work) {
  let trouble = null;
  await work().catch((error) => (trouble = error));
  unsent = [];
  if (!trouble || stopped) return location.reload();
  progress = { ...progress, stage: "idle" };
  show();
  part("outcomes").append(html("p", { class: "notice error", role: "alert" }, trouble.message));
}

chooser.addEventListener("change", () => {
  unsent = [...chooser.files];
  chooser.value = "";
  part("outcomes").replaceChildren();
  if (unsent.length) run(sendAll);
});

part("stop").addEventListener("click", () => {
  [unsent, stopped] = [[], true];
  askJson(`${url}/stop`, {}, UNREACHABLE).catch(() => {}); // the poll sees the outcome, or the fault
});

addEventListener("beforeunload", (event) => {
  if (unsent.length) event.preventDefault();
});

show();
if (progress.stage === "working") run(follow);
