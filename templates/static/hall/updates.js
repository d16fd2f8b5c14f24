// Keeps #fresh up to date. It asks now and then, at uneven times so that phones do not all ask at once.
(() => {
  const PHONE_SECONDS = 20;
  const TIMEOUT_MS = 15000;
  const offline = document.getElementById("offline");
  const fresh = () => document.getElementById("fresh");
  const seconds = Number(fresh().dataset.seconds || PHONE_SECONDS);
  let [etag, heard, timer] = [null, new Date(), null];

  function later(wait) {
    clearTimeout(timer);
    timer = setTimeout(look, 1000 * wait * (0.5 + Math.random()));
  }

  async function look() {
    if (document.hidden) return;
    const stop = new AbortController();
    const patience = setTimeout(() => stop.abort(), TIMEOUT_MS);
    try {
      // The browser sends the ETag of the copy that it has, and an unchanged page is not sent again.
      const response = await fetch(location.pathname, { cache: "no-cache", signal: stop.signal });
      if (!response.ok && response.status !== 404) throw new Error(response.statusText);
      const text = await response.text();
      if (!response.ok) location.replace("index.html"); // a round that was taken back must not stay on show
      else if (response.headers.get("ETag") !== etag) show(text);
      [etag, heard, offline.hidden] = [response.headers.get("ETag"), new Date(), true];
    } catch {
      const time = heard.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
      offline.textContent = `No connection. This page is as of ${time} and may be out of date.`;
      offline.hidden = false;
    }
    clearTimeout(patience);
    later(seconds);
  }

  /** Whatever was opened, scrolled or in focus stays so. */
  function show(text) {
    const [before, after] = [fresh(), new DOMParser().parseFromString(text, "text/html").getElementById("fresh")];
    const all = (part) => [...part.querySelectorAll(".sheet, details")];
    const stops = (part) => [...part.querySelectorAll("a, summary, .sheet")];
    const states = all(before).map(({ open, scrollLeft }) => ({ open, scrollLeft }));
    const [focus, top] = [stops(before).indexOf(document.activeElement), scrollY];
    before.replaceWith(after);
    all(after).forEach((each, index) => Object.assign(each, states[index]));
    stops(after)[focus]?.focus({ preventScroll: true });
    if (scrollY !== top) scrollTo(scrollX, top);
    document.dispatchEvent(new Event("updated"));
  }

  // A phone that comes out of a pocket shows the last round until it has asked.
  document.addEventListener("visibilitychange", () => later(0.3));
  addEventListener("online", () => later(1));
  addEventListener("pageshow", (event) => later(event.persisted ? 0.3 : seconds));
})();
