// Sends a result without leaving the page, so that a lost connection is told plainly and the slip is still there.
(() => {
  const TIMEOUT_MS = 10000;
  const slip = document.getElementById("slip");
  if (!slip) return;
  const [button, unsent] = [slip.querySelector("button"), document.getElementById("unsent")];

  function offer() {
    const chosen = slip.querySelector(":checked");
    button.disabled = !chosen;
    button.textContent = chosen ? `Confirm ${chosen.value}: ${chosen.dataset.says}` : "Tap the result";
  }

  async function send() {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), TIMEOUT_MS);
    const body = new URLSearchParams(new FormData(slip));
    slip.querySelector("fieldset").disabled = true;
    const response = await fetch(slip.action, { method: "POST", body, signal: stop.signal });
    const answer = new DOMParser().parseFromString(await response.text(), "text/html");
    // Anything else is an error's page, or that of a network which wants a login.
    if (!answer.documentElement.matches(".deputy")) throw new Error(response.statusText);
    document.querySelector("main").replaceWith(answer.querySelector("main"));
    history.replaceState(null, "", "/deputy");
    scrollTo(0, 0);
  }

  slip.addEventListener("change", offer);
  slip.addEventListener("submit", (event) => {
    event.preventDefault();
    Object.assign(button, { disabled: true, textContent: "Sending…" });
    unsent.hidden = true;
    send().catch(() => {
      slip.querySelector("fieldset").disabled = unsent.hidden = false;
      offer();
      button.scrollIntoView({ block: "nearest" });
    });
  });
  offer();
})();
