// A grid of players whose every edit goes to tdtool. Its answer, the rows as they are stored, is what stays on show.

import { finder, folded } from "./finding.js";
import { Grid } from "./grid.js";
import { save, setPageVersion, showState, showTrouble } from "./saving.js";
import { suggest } from "./suggestions.js";

const MOST_UPDATED_SINGLY = 300;

/**
 * `players` have an `id` and a `name`. An answer has them all in `rows`, or with `whole: false` the changed ones.
 * `arrange(players)` orders and filters them; `searched(player)` is the text that the page's Find box looks in.
 * `onAnswer(answer)` follows each change. The other options are the grid's.
 */
export class StoredGrid {
  players;
  ready;
  #grid;
  #options;
  #url;
  #state = document.querySelector("#save-state");
  #find = document.querySelector("#find");
  #texts = new WeakMap(); // by player, for the Find box
  // A row keeps its place while the director types, whatever that does to its number. So rows have ids of their own,
  // and a player's only once tdtool has stored them.
  #ids = new Map(); // by row
  #rows = new Map(); // by player
  #typed = new Map(); // by row: the cells that tdtool has not confirmed
  #named = new Set(); // new rows whose name has been sent
  #rowCount = 1;
  #blankRow = 1;

  constructor(element, { players, ...options }) {
    this.players = new Map(players.map((player) => [player.id, player]));
    this.#options = options;
    this.#url = element.dataset.url;
    this.#grid = new Grid(element, {
      ...options,
      rows: this.#allRows(),
      onEdit: (changes) => this.#onEdit(changes),
      onPaste: (...pasted) => this.#onPaste(...pasted),
      onEditor: (editor) => this.#suggest(editor, element.dataset.search),
    });
    this.ready = this.#grid.view.ready.then(() => players.length || this.#grid.toNewRow());
    this.#find.addEventListener("input", () => this.redraw());
    this.#find.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.#grid.toFirstRow();
    });
    document.querySelector("#add").addEventListener("click", () => this.#grid.toNewRow());
    document.querySelector("#remove").addEventListener("click", () => this.#removeSelected());
  }

  select(id, column) {
    this.#grid.select(this.#rows.get(id), column);
  }

  redraw() {
    return this.#grid.replace(() => this.#allRows());
  }

  playerIn(row) {
    return this.players.get(this.#ids.get(row));
  }

  selected() {
    return this.#grid.selectedRowIds().map((row) => this.playerIn(row)).filter(Boolean);
  }

  /** Send a change to a path under the grid's address. `then(error, answer)` runs before the rows are drawn again. */
  send(path, subject, body, then = () => {}) {
    showState(this.#state, "saving");
    save(`${this.#url}${path}${location.search}`, {
      subject,
      body,
      delayed: () => showState(this.#state, "unsaved"),
      refused: (error) => {
        showState(this.#state, "unsaved");
        then(error);
      },
      done: (answer) => {
        const before = this.players;
        this.players = new Map([...(answer.whole === false ? before : []), ...answer.rows.map((each) => [each.id, each])]);
        for (const id of answer.removed ?? []) this.players.delete(id);
        setPageVersion(answer.version);
        showState(this.#state, "saved");
        showWarnings(answer.warnings);
        then(null, answer);
        this.#show(answer.rows, before);
        this.#options.onAnswer?.(answer);
      },
    });
  }

  /** Under a name that is being typed, offer the players of the official lists. */
  #suggest({ input, row, key, cancel }, url) {
    if (key !== "name" || !url) return;
    const same = (player, match) => ["fide_id", "uschess_id"].some((id) => match[id] && Number(match[id]) === Number(player[id]));
    const noteFor = (match) => ([...this.players.values()].some((each) => each !== this.playerIn(row) && same(each, match)) ? "entered" : "");
    const pick = (match) => {
      cancel();
      this.#pick(row, match);
    };
    suggest(input, url, pick, { noteFor });
  }

  #pick(row, { name, list, id }) {
    const isNew = !this.#ids.has(row) && !this.#named.has(row);
    const earlier = isNew ? Object.entries(this.#typed.get(row) ?? {}).filter(([key]) => key !== "name") : [];
    const wasBlank = row === this.#blankRow;
    this.#type(row, { name });
    this.#named.add(row);
    this.send("/pick", "pick", () => ({ entry: this.#ids.get(row) ?? null, list, id }), (error) => {
      this.#settle(row, { name }, error);
      if (!error) for (const [key, text] of earlier) this.#sendCells([{ row, texts: { [key]: text } }]);
      else if (isNew) this.redraw();
    });
    if (wasBlank) this.#grid.toNewRow();
  }

  /** The stored players, then the new ones still on their way, then the blank row. */
  #allRows() {
    const isFound = finder(this.#find.value);
    const matches = (player) => {
      if (!this.#texts.has(player)) this.#texts.set(player, folded(this.#options.searched(player)));
      return isFound(this.#texts.get(player));
    };
    const all = [...this.players.values()];
    const shown = (this.#options.arrange ?? Array.from)(this.#find.value ? all.filter(matches) : all);
    const coming = [...this.#typed].filter(([row, texts]) => !this.#ids.has(row) && Object.keys(texts).length);
    for (const { id } of all) if (!this.#rows.has(id)) this.#link((this.#rowCount += 1), id);
    this.#showCount(shown.length);
    return [
      ...shown.map(({ id }) => this.#rowData(this.#rows.get(id))),
      ...coming.map(([row]) => this.#rowData(row)),
      { row: this.#blankRow },
    ];
  }

  #rowData(row) {
    return { ...this.playerIn(row), ...this.#typed.get(row), row };
  }

  #link(row, id) {
    this.#ids.set(row, id);
    this.#rows.set(id, row);
  }

  #showCount(shown = this.players.size) {
    const count = this.players.size;
    const text = `${shown < count ? `${shown} of ` : ""}${count} player${count === 1 ? "" : "s"}`;
    document.querySelector("#player-count").textContent = text;
  }

  /** Change the rows where they are; draw them all afresh only if players came or went. */
  #show(rows, before) {
    const gone = [...this.#rows.keys()].filter((id) => !this.players.has(id));
    for (const id of gone) {
      this.#ids.delete(this.#rows.get(id));
      this.#rows.delete(id);
    }
    const changed = rows.filter((each) => JSON.stringify(each) !== JSON.stringify(before.get(each.id)));
    if (gone.length || changed.length > MOST_UPDATED_SINGLY || changed.some(({ id }) => !this.#rows.has(id))) {
      this.redraw();
      return;
    }
    for (const { id } of changed) this.#grid.view.set(this.#rowData(this.#rows.get(id)));
    if (before.size !== this.players.size) this.#showCount();
  }

  #type(row, texts) {
    this.#typed.set(row, { ...this.#typed.get(row), ...texts });
    this.#grid.view.set(this.#rowData(row));
    if (row === this.#blankRow) this.#grid.view.append({ row: (this.#blankRow = this.#rowCount += 1) });
  }

  /** tdtool has answered for these cells. */
  #settle(row, texts, error) {
    const later = Object.entries(this.#typed.get(row)).filter(([key, text]) => texts[key] !== text);
    this.#typed.set(row, Object.fromEntries(later));
    this.#named.delete(row);
    if (!error && !this.#ids.has(row)) this.#link(row, [...this.players.keys()].reduce((a, b) => Math.max(a, b)));
    this.#grid.view.set(this.#rowData(row));
  }

  #onEdit(changes) {
    for (const { row, texts } of changes) this.#type(row, texts);
    const isKnown = ({ row }) => this.#ids.has(row) || this.#named.has(row);
    const [known, fresh] = [changes.filter(isKnown), changes.filter((each) => !isKnown(each))];
    if (known.length) this.#sendCells(known);
    // A new player is sent once they have a name. Their other cells follow singly, so a bad one loses nothing else.
    for (const { row } of fresh.filter(({ texts }) => texts.name?.trim())) {
      const { name, ...others } = this.#typed.get(row);
      this.#named.add(row);
      for (const [key, text] of Object.entries({ name, ...others })) this.#sendCells([{ row, texts: { [key]: text } }]);
    }
  }

  #sendCells(changes) {
    const [first, keys] = [changes[0], Object.keys(changes[0].texts)];
    const body = () => ({ rows: changes.map(({ row, texts }) => ({ entry: this.#ids.get(row) ?? null, texts })) });
    this.send("", `${first.row} ${keys}`, body, (error) => {
      if (changes.length === 1 && keys.length === 1) this.#grid.view.refuse(first.row, keys[0], error?.message);
      for (const { row, texts } of changes) this.#settle(row, texts, error);
    });
  }

  #onPaste(text, rows, keys, replace = false) {
    const body = () => ({ text, keys, replace, entries: rows.map((row) => this.#ids.get(row)).filter(Boolean) });
    this.send("/paste", "paste", body, (error) => {
      if (error?.code !== "replaces") return;
      showTrouble("paste", "");
      showState(this.#state, "");
      if (confirm(error.message)) this.#onPaste(text, rows, keys, true);
    });
  }

  #removeSelected() {
    const players = this.selected();
    const who = players.length === 1 ? players[0].name : `${players.length} players`;
    if (!players.length) showTrouble("remove", "Click a cell of the player to remove first.");
    else if (confirm(`Remove ${who}?`)) this.send("/remove", "remove", () => ({ entries: players.map(({ id }) => id) }));
  }
}

export function showWarnings(warnings) {
  const list = document.querySelector("#grid-warnings");
  list.replaceChildren(...warnings.map((text) => Object.assign(document.createElement("li"), { textContent: text })));
  list.hidden = !warnings.length;
}
