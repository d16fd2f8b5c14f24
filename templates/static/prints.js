// The Print tab. The preview follows the choices, and is fetched again before printing, so that a tab that was left
// open never prints a pairing that has changed since.

import { html } from "./nodes.js";
import { layOut } from "./pages.js";

const EACH_ROUND = ["boards", "names", "slips"];
const form = document.getElementById("choices");
const naming = document.getElementById("short-names");
const preview = document.getElementById("preview");
const printButton = document.getElementById("print");
let latestRequest = 0;

function show() {
  layOut(preview);
  const pages = preview.querySelectorAll(".paper").length;
  document.getElementById("page-count").textContent = pages ? `${pages} page${pages === 1 ? "" : "s"}` : "";
  naming.elements.choices.value = location.search.slice(1);
  printButton.disabled = !pages;
  preview.setAttribute("aria-busy", "false");
}

// Whether the preview now has the sheets that are chosen.
async function refresh() {
  const request = ++latestRequest;
  const query = `?${new URLSearchParams(new FormData(form))}`;
  preview.setAttribute("aria-busy", "true");
  const text = await fetch(query).then((answer) => answer.text()).catch(() => "");
  if (request !== latestRequest) return false;
  const fresh = new DOMParser().parseFromString(text, "text/html");
  const sheets = fresh.getElementById("preview");
  if (sheets) {
    preview.replaceChildren(...sheets.children);
    document.title = fresh.title;
    naming.elements.version.value = fresh.querySelector("#short-names [name=version]").value;
    history.replaceState(null, "", query);
  } else {
    const cause = fresh.querySelector("main .notice")?.textContent ?? "tdtool does not answer. Start it again, then reload this page.";
    preview.replaceChildren(html("p", { class: "notice error", role: "alert" }, cause));
  }
  show();
  return !printButton.disabled;
}

form.addEventListener("change", () => form.reportValidity() && refresh());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await refresh()) print();
});

document.getElementById("each-round")?.addEventListener("click", () => {
  for (const box of form.querySelectorAll("[type=checkbox][name=sheet]")) box.checked = EACH_ROUND.includes(box.value);
  refresh();
});

document.addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "p") {
    event.preventDefault();
    form.requestSubmit();
  }
});

show();
printButton.focus();
