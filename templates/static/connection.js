// Noticing that tdtool has stopped answering, before the director loses a filled-in form to it.

import { pause } from "./pause.js";

const LOOK_MS = 3000;
const PATIENCE_MS = 10000;
const lost = document.querySelector("#lost");
const backups = document.querySelector("#backup-trouble");

/** It waits for the answer, because a form that has been sent cannot be called back. */
export function isAnswering() {
  const request = new XMLHttpRequest();
  request.open("GET", "/alive", false);
  try {
    request.send();
  } catch {
    // The status stays 0.
  }
  lost.hidden = request.status > 0;
  return lost.hidden;
}

/** What the last page was told holds until this one has asked. */
function showBackups() {
  Object.assign(backups, { textContent: sessionStorage.backups ?? "", hidden: !sessionStorage.backups });
}

async function look() {
  const response = await fetch("/alive", { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  lost.hidden = Boolean(response);
  const news = await response?.json().catch(() => null);
  if (!news || news.error) return;
  sessionStorage.backups = news.backups;
  showBackups();
  const copies = document.querySelector("#copies");
  if (copies && news.copies && copies.textContent !== news.copies.text) {
    Object.assign(copies, { textContent: news.copies.text, className: `notice ${news.copies.kind}` });
  }
}

export async function watchConnection() {
  showBackups();
  for (let wait = LOOK_MS / 3; ; wait = LOOK_MS) {
    await pause(wait);
    if (!document.hidden) await look();
  }
}
