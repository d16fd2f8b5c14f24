// Finds players in the page's own list, and keeps the chosen ones on top, large. A parent can keep several.
(() => {
  const MOST = 20;
  const SHORTENED = /^(\p{L}+)\.,|^[^,]* (\p{L}+)\.$/u; // a child listed as "R., Anna" or "Anna R." will type the whole surname
  const [form, field, count, found, mine] = ["find", "name", "count", "found", "mine"].map((id) => document.getElementById(id));
  const key = `tdtool-players-${form.dataset.event}`;
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}|['’`´ʼ]/gu, "").toLowerCase();
  const words = (text) => fold(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);
  let players = [];
  let kept = [];

  try {
    kept = localStorage.getItem(key)?.split(" ") ?? [];
  } catch {
    // Storage is switched off: the choice lasts while the page is open.
  }

  function keep(people) {
    kept = people;
    field.value = "";
    draw();
    mine.querySelector("a")?.focus({ preventScroll: true });
    scrollTo(0, 0);
    try {
      localStorage.setItem(key, kept.join(" "));
    } catch {
      // As above.
    }
  }

  function copy({ row }, label, people) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: label });
    button.addEventListener("click", () => keep(people));
    const item = row.cloneNode(true);
    item.append(button);
    return item;
  }

  function draw() {
    const others = (player) => kept.filter((person) => person !== player.person);
    const own = kept.flatMap((person) => players.filter((player) => player.person === person));
    mine.firstElementChild.replaceChildren(...own.map((player) => copy(player, "Forget", others(player))));
    mine.hidden = own.length === 0;

    const typed = words(field.value);
    const begins = (player) => typed.every((word) => player.text.includes(` ${word}`));
    const fits = (player) => typed.every((word) => player.text.includes(word) || (player.initial && word.startsWith(player.initial)));
    const matches = typed.length ? players.filter(fits) : [];
    const best = [...matches.filter(begins), ...matches.filter((player) => !begins(player))].slice(0, MOST);
    found.replaceChildren(...best.map((player) => copy(player, "Remember", [player.person, ...others(player)])));
    found.classList.toggle("large", matches.length === 1);
    count.textContent = matches.length > MOST ? `${matches.length} players. Type more of the name.` : "";
    if (typed.length && !matches.length) count.textContent = "Nobody has that name. Try the first name alone, or fewer letters.";
  }

  function read() {
    players = [...document.querySelectorAll("#everyone li")].map((row) => {
      const name = row.firstElementChild.textContent.replaceAll("\u200e", ""); // the marks of formats/direction.py
      const initial = fold(name).match(SHORTENED)?.slice(1).join("");
      return { row, person: row.dataset.person, initial, text: ` ${words(name).join(" ")} ${row.dataset.spelt ?? ""}` };
    });
    draw();
  }

  field.addEventListener("input", draw);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (found.children.length === 1) found.querySelector("button").click();
    field.blur(); // puts a phone's keyboard away
  });
  document.addEventListener("updated", read);
  read();
})();
