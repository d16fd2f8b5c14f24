// The official lists: sends a file to tdtool in parts, and follows its import.

import { pause } from "./pause.js";
import { askJson, partsOf } from "./sending.js";
import { suggest } from "./suggestions.js";

const POLL_MS = 300;
const UNREACHABLE = "tdtool is not answering, or the file cannot be read. The lists are as they were. Choose it again.";
const ADVICE = {
  receiving: "Keep this page open until the file has been copied.",
  building: "You can leave this page and go on entering results. The present list is used until the new one is ready.",
};

const part = (id) => document.getElementById(id);
const url = part("import").dataset.url;
const chooser = part("choose").querySelector("input");
let progress = JSON.parse(part("import-data").textContent);
let sending = false;

async function ask(address, body) {
  progress = await askJson(address, body, UNREACHABLE);
  show();
}

function show() {
  const { stage, name, share, message } = progress;
  const running = stage === "building" || stage === "asking" || (stage === "receiving" && sending);
  part("choose").hidden = running;
  part("running").hidden = !running;
  part("working").hidden = stage === "asking";
  part("asking").hidden = stage !== "asking";
  part("filename").textContent = name;
  part("step").textContent = `${message}…`;
  part("advice").textContent = ADVICE[stage] ?? "";
  // Copying is about a tenth of the wait.
  document.querySelector("progress").value = stage === "receiving" ? share / 10 : 0.1 + share * 0.9;
}

/** Do `work`, then follow the import until it asks or ends. Its outcome is on the page when that is loaded again. */
async function run(work) {
  try {
    await work();
    while (progress.stage === "building") {
      await pause(POLL_MS);
      await ask(url);
    }
    if (progress.stage === "asking") part("asking").querySelector("button").focus();
    else if (progress.stage !== "receiving") location.reload();
  } catch (error) {
    progress = { ...progress, stage: "none" };
    show();
    Object.assign(part("refusal"), { textContent: error.message, hidden: false });
  }
}

async function send(file) {
  const date = new Date(file.lastModified);
  const written = new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  sending = true;
  try {
    await ask(url, { name: file.name, size: file.size, written });
    for (const [offset, bytes] of partsOf(file)) {
      if (sending) await ask(`${url}/${progress.id}/part?offset=${offset}`, bytes);
    }
    if (!sending) await cancel();
  } finally {
    sending = false;
  }
}

const cancel = () => ask(`${url}/${progress.id}/cancel`, {});

chooser.addEventListener("change", () => {
  const [file] = chooser.files;
  if (!file) return;
  part("outcome")?.remove();
  part("refusal").hidden = true;
  run(() => send(file)).then(() => (chooser.value = ""));
});

part("cancel").addEventListener("click", () => {
  if (sending) sending = false;
  else if (progress.stage === "building") cancel().catch(() => {}); // the poll sees the outcome, or the fault
  else run(cancel);
});

part("asking").addEventListener("click", ({ target }) => {
  if (target.value) run(() => ask(`${url}/${progress.id}/speed`, { system: target.value }));
});

addEventListener("beforeunload", (event) => {
  if (sending) event.preventDefault();
});

if (part("look-up")) suggest(part("look-up"), part("look-up").dataset.search, null);
show();
if (progress.stage === "building") run(() => {});
