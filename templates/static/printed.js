// The time of printing, on a page that is printed as it stands. The Print tab's sheets carry their own.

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
