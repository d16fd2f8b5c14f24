// Scrolls to the end, rests, and begins again. The size and the speed are remembered.
(() => {
  const REST_MS = 5000;
  const CONTROLS_MS = 4000;
  const STEP = 1.15;
  const page = document.documentElement;
  const controls = document.getElementById("controls");
  const settings = { size: 1, speed: 1, ...JSON.parse(localStorage.getItem("tdtool-projector")) };
  let [paused, position, last, restUntil, hiding] = [false, 0, 0, REST_MS, null];

  function frame(now) {
    const seconds = Math.min(now - last, 100) / 1000;
    last = now;
    // scrollY is rounded, so slow scrolling needs a position of its own. It follows a wheel or a key.
    if (Math.abs(scrollY - position) > 2) position = scrollY;
    const end = page.scrollHeight - page.clientHeight;
    if (!paused && now > restUntil) {
      const lineHeight = 1.6 * parseFloat(getComputedStyle(page).fontSize);
      position = position >= end ? 0 : Math.min(end, position + seconds * settings.speed * lineHeight);
      if (position === 0 || position === end) restUntil = now + REST_MS;
      scrollTo(0, position);
    }
    requestAnimationFrame(frame);
  }

  function adjust(name, factor) {
    settings[name] = Math.min(4, Math.max(0.3, settings[name] * factor));
    page.style.setProperty("--size", settings.size);
    localStorage.setItem("tdtool-projector", JSON.stringify(settings));
  }

  function showControls() {
    page.classList.remove("still");
    clearTimeout(hiding);
    hiding = setTimeout(() => page.classList.toggle("still", !paused), CONTROLS_MS);
  }

  const actions = {
    f: () => (document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen()),
    " ": () => controls.querySelector("[data-key=' ']").setAttribute("aria-pressed", (paused = !paused)),
    "+": () => adjust("size", STEP),
    "=": () => adjust("size", STEP),
    "-": () => adjust("size", 1 / STEP),
    ArrowRight: () => adjust("speed", STEP ** 2),
    ArrowLeft: () => adjust("speed", STEP ** -2),
  };

  document.addEventListener("keydown", (event) => {
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    showControls();
    if (action && !(event.ctrlKey || event.metaKey || event.altKey)) {
      event.preventDefault();
      action();
    }
  });
  controls.addEventListener("click", ({ target }) => actions[target.closest("[data-key]")?.dataset.key]?.());
  document.addEventListener("pointermove", showControls);
  // Browsers keep the screen awake only for a page from the same computer.
  const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
  adjust("size", 1);
  showControls();
  requestAnimationFrame(frame);
})();
