// A page that is printed as it stands gets the time and, if it is for the wall, the public's wording.
// The Print tab's sheets come with both.

import { inOrder, unmarked } from "./direction.js";
import { html } from "./nodes.js";

const line = html("p", { class: "print-only legend" });

addEventListener("beforeprint", () => {
  const text = `Printed ${new Date().toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" })}`;
  document.documentElement.style.setProperty("--printed", `"${text}"`);
  // A browser that cannot write in the margins says it once, at the end.
  if (!("CSSMarginRule" in window) && !document.querySelector(".paper")) {
    line.textContent = text;
    document.querySelector("main").append(line);
  }
});

const reworded = new Map();

addEventListener("beforeprint", () => {
  const given = JSON.parse(document.querySelector("[data-in-public]")?.dataset.inPublic ?? "{}");
  const asShown = (phrase) => unmarked(phrase).replace(/\r\n?/g, "\n");
  const wording = Object.fromEntries(Object.entries(given).map(([phrase, inPublic]) => [asShown(phrase), inPublic]));
  const phrases = Object.keys(wording).sort((one, other) => other.length - one.length);
  if (!phrases.length) return;
  const literal = (phrase) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(`(?<!\\p{L})(?:${phrases.map(literal).join("|")})(?!\\p{L})`, "gu");
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const inPublic = inOrder(unmarked(node.data).replace(pattern, (phrase) => wording[phrase]));
    if (inPublic !== node.data && !reworded.has(node)) {
      reworded.set(node, node.data);
      node.data = inPublic;
    }
  }
});

addEventListener("afterprint", () => {
  for (const [node, text] of reworded) node.data = text;
  reworded.clear();
});
