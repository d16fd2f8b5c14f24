// The Engine page: follows an installation, whose outcome is on the page when that is loaded again.

const POLL_MS = 300;
const UNREACHABLE = "tdtool is not answering. If it was stopped, start it and install again.";

const panel = document.getElementById("installing");
const bar = document.querySelector("progress");
const step = document.getElementById("step");
let leaving = false;

// A reload would take the place of the page that Cancel, or a link, is about to show.
addEventListener("beforeunload", () => (leaving = true));
addEventListener("pageshow", () => (leaving = false));

async function follow() {
  const progress = await fetch(panel.dataset.url).then((response) => response.json()).catch(() => null);
  if (!progress) {
    step.textContent = UNREACHABLE;
  } else if (progress.stage === "running") {
    step.textContent = `${progress.message}…`;
    if (progress.share === null) bar.removeAttribute("value");
    else bar.value = progress.share;
  } else if (!leaving) {
    // Not a reload, which would send a refused form again.
    return location.replace(location.pathname);
  }
  setTimeout(follow, POLL_MS);
}

// A number typed beside the choice that is not taken would be dropped without a word.
for (const choice of document.getElementsByName("by")) {
  choice.closest("p").addEventListener("input", () => (choice.checked = true));
}

if (panel) follow();
