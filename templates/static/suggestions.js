// A drop-down of players from the official lists, under an input. It never picks by itself.

const WAIT_MS = 60;
const MARGIN = 8;
const FOR_LIFE = "2099-12-31";

/**
 * Offer the matches that `url` gives for the text of `input`. `onPick(match)` is called for the one chosen by a click,
 * or by the arrows and Enter or Tab; with null for it, the matches are only shown. Every other key, and Enter while
 * no match is chosen, is left to the input's owner. `noteFor(match)` may give a word to show beside a name.
 */
export function suggest(input, url, onPick, { noteFor = () => "" } = {}) {
  const box = make("div", "suggestions");
  const list = Object.assign(make("div", "matches"), { id: "matches", role: "listbox", ariaLabel: "Players in the official lists" });
  let matches = [];
  let active = -1;
  let asked = 0; // an answer is shown only if it is to the latest question
  let timer;

  function askSoon() {
    clearTimeout(timer);
    activate(-1);
    const question = (asked += 1);
    timer = setTimeout(async () => {
      const address = new URL(url, location.href);
      address.searchParams.set("q", input.value);
      const answer = await fetch(address).then((response) => response.json()).catch(() => ({}));
      if (question === asked && document.activeElement === input) show(answer);
      if (question === asked) input.ariaBusy = "false";
    }, WAIT_MS);
    input.ariaBusy = "true";
  }

  function show({ matches: found = [], more }) {
    const chosen = matches[active];
    if (!found.length) return close();
    // A heading for each list where both have matches, since their columns differ.
    const lists = [...new Set(found.map((match) => match.list))];
    matches = lists.flatMap((key) => found.filter((match) => match.list === key));
    list.replaceChildren(...matches.flatMap((match, index) => [
      ...(match.list === matches[index - 1]?.list ? [] : [heading(match)]),
      option(match, index, noteFor(match)),
    ]));
    const keys = onPick ? "↓ Enter picks; Enter alone keeps your text. " : "";
    const advice = `${keys}${more ? "More match: add a name, federation or birth year." : ""}`;
    box.replaceChildren(list, ...(advice ? [make("p", "advice", advice)] : []));
    document.querySelector("main").append(box);
    list.scrollTop = 0;
    input.ariaExpanded = "true";
    addEventListener("scroll", place, true);
    place();
    activate(matches.findIndex((match) => match.list === chosen?.list && match.id === chosen.id));
  }

  function place() {
    if (!input.isConnected) return close();
    const { left, top, bottom } = input.getBoundingClientRect();
    const below = innerHeight - bottom > Math.min(top, 260);
    Object.assign(box.style, {
      top: below ? `${bottom + 2}px` : "auto",
      bottom: below ? "auto" : `${innerHeight - top + 2}px`,
      maxHeight: `${Math.min((below ? innerHeight - bottom : top) - MARGIN, 400)}px`,
      left: `${Math.max(MARGIN, Math.min(left, innerWidth - box.offsetWidth - MARGIN))}px`,
    });
  }

  function activate(index) {
    active = index;
    const options = [...list.querySelectorAll("[role=option]")];
    options.forEach((each, place) => (each.ariaSelected = String(place === index)));
    options[index]?.scrollIntoView({ block: "nearest" });
    if (options[index]) input.setAttribute("aria-activedescendant", options[index].id);
    else input.removeAttribute("aria-activedescendant");
  }

  function close() {
    asked += 1;
    matches = [];
    activate(-1);
    box.remove();
    Object.assign(input, { ariaExpanded: "false", ariaBusy: "false" });
    removeEventListener("scroll", place, true);
  }

  function pick(index) {
    const match = matches[index];
    close();
    onPick(match);
  }

  function onKey(event) {
    const leaves = event.key === "Enter" || event.key === "Tab";
    if (event.isComposing) return;
    if (leaves && onPick && active >= 0) pick(active);
    else if (leaves && onPick) return close();
    else if (!matches.length) return;
    else if (event.key === "ArrowDown") activate(Math.min(active + 1, matches.length - 1));
    else if (event.key === "ArrowUp") activate(Math.max(active - 1, -1));
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false", autocomplete: "off", spellcheck: false });
  input.setAttribute("aria-controls", list.id);
  input.addEventListener("keydown", onKey, true);
  input.addEventListener("input", askSoon);
  input.addEventListener("focus", askSoon);
  input.addEventListener("blur", close);
  box.addEventListener("mousedown", (event) => event.preventDefault()); // the input keeps the focus
  box.addEventListener("click", ({ target }) => {
    const index = target.closest("[role=option]")?.dataset.index;
    if (index && onPick) pick(Number(index));
  });
}

function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function heading({ list, list_name: name, speeds }) {
  const row = Object.assign(make("div", "columns"), { ariaHidden: "true" });
  const details = list === "fide" ? ["Fed", "Born"] : ["State", "Expires"];
  row.append(
    ...[`${name} list`, "ID", ...details].map((text) => make("span", "", text)),
    ...speeds.map(([, speed]) => make("span", "right", speed[0].toUpperCase() + speed.slice(1))),
  );
  return row;
}

function option(match, index, note) {
  const row = Object.assign(make("div", ""), { id: `match-${index}`, role: "option" });
  row.dataset.index = index;
  const name = make("span", "who");
  const tags = [match.title && make("b", "tag", match.title), match.inactive && make("i", "tag", "inactive"), note && make("i", "tag note", note)];
  name.append(make("bdi", "", match.name || "(no name in the list)"), ...tags.filter(Boolean));
  const expired = match.expires && match.expires < new Date().toLocaleDateString("sv");
  const details = match.list === "fide" ? [match.federation, match.born] : [match.state, match.expires === FOR_LIFE ? "Life" : match.expires];
  row.append(
    name,
    make("span", "muted", match.id),
    make("span", "", details[0] ?? ""),
    expired ? make("span", "loss", `${match.expires} ✕`) : make("span", "", details[1] ?? ""),
    ...match.speeds.map(([system]) => make("span", system === match.used ? "right strong" : "right muted", ratingText(match.ratings[system]))),
  );
  return row;
}

function ratingText(listed) {
  if (!listed) return "";
  return listed.rating ? `${listed.rating}${listed.provisional ? `P${listed.games ?? ""}` : ""}` : "–";
}
