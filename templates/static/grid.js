// A spreadsheet grid: arrow keys, type to edit, select a range, copy and paste. The one module that knows Tabulator.

import { TabulatorFull as Tabulator } from "/library/tabulator.js";

/**
 * `columns` are {key, label, hint, width, right, fixed}; rows are objects with a unique `row` and a value a key.
 * `onEdit(changes)` gets [{data, texts}] and `onPaste(text, rows, keys)` the rows and columns from the cursor on.
 */
export class Grid {
  #table;
  #element;
  #typed = null; // the key that opened the editor
  #tabbedFrom = null; // the column to which Enter returns after a run of Tabs

  constructor(element, { columns, rows, onEdit, onPaste, rowClass }) {
    this.#element = element;
    this.onEdit = onEdit;
    this.#table = new Tabulator(element, {
      data: rows,
      index: "row",
      height: "100%",
      rowHeight: 30,
      layout: "fitDataFill",
      selectableRange: 1,
      editTriggerEvent: "dblclick",
      headerSortClickElement: "icon",
      columnDefaults: { headerSort: false, resizable: "header" },
      columns: columns.map((column) => this.#definition(column)),
      rowFormatter: (row) => (row.getElement().dataset.kind = rowClass(row.getData())),
    });
    this.ready = new Promise((resolve) => this.#table.on("tableBuilt", resolve));
    element.addEventListener("keydown", (event) => this.#onKey(event), true);
    element.addEventListener("mousedown", () => (this.#tabbedFrom = null));
    document.addEventListener("copy", (event) => this.#onCopy(event));
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text/plain");
      const editing = event.target.matches?.("input");
      if (!text || (editing && !(element.contains(event.target) && /[\t\n]./.test(text)))) return;
      event.preventDefault();
      const cell = this.#cursor();
      const shown = this.#table.getRows("active");
      const keys = columns.map(({ key }) => key);
      const from = Math.max(keys.indexOf(cell.getField()), columns.findIndex(({ fixed }) => !fixed));
      if (editing) cell.cancelEdit();
      onPaste(text, shown.slice(shown.indexOf(cell.getRow())).map((row) => row.getData()), keys.slice(from));
    });
  }

  rows() {
    return this.#table.getData();
  }

  selectedRows() {
    return this.#table.getRanges()[0].getRows().map((row) => row.getData());
  }

  /** Change a row's values, leaving the cell that is being typed in alone. */
  update(rowId, values) {
    const row = this.#table.getRow(rowId);
    const data = row.getData();
    const changed = Object.entries(values).filter(([key, value]) => (data[key] ?? null) !== value);
    if (changed.length) row.update(Object.fromEntries(changed));
    row.getTable().options.rowFormatter(row);
  }

  append(data) {
    this.#table.addRow(data);
  }

  async replace(rows) {
    await this.#table.replaceData(rows);
  }

  filter(test) {
    this.#table.setFilter(test);
  }

  select(rowId, key) {
    const row = this.#table.getRow(rowId);
    // Only rows near the screen are drawn, and drawing one makes its cells anew.
    if (!row.getElement().isConnected) this.#table.scrollToRow(row, "center", true);
    const cell = row.getCell(key);
    this.#table.getRanges()[0].setBounds(cell, cell);
    cell.getElement().scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#element.querySelector(".tabulator-tableholder").focus({ preventScroll: true });
  }

  #cursor() {
    return this.#table.getRanges()[0].getStructuredCells()[0][0];
  }

  #definition({ key, label, hint, width, right, fixed }) {
    return {
      field: key,
      title: label,
      width,
      hozAlign: right ? "right" : "left",
      headerHozAlign: right ? "right" : "left",
      cssClass: fixed ? "muted" : key,
      titleFormatter: () => Object.assign(document.createElement("span"), { textContent: label, title: hint ?? "" }),
      editor: fixed ? false : (cell, onRendered, _, cancel) => this.#editor(cell, onRendered, cancel, label),
    };
  }

  #editor(cell, onRendered, close, label) {
    const input = Object.assign(document.createElement("input"), { value: this.#typed ?? cell.getValue() ?? "" });
    const replacing = this.#typed !== null;
    this.#typed = null;
    input.ariaLabel = label;
    let open = true;
    const finish = (keep) => {
      if (!open) return;
      open = false;
      close();
      if (keep && input.value !== String(cell.getValue() ?? "")) {
        this.onEdit([{ data: cell.getData(), texts: { [cell.getField()]: input.value } }]);
      }
    };
    onRendered(() => input.focus());
    input.addEventListener("blur", () => finish(input.isConnected));
    input.addEventListener("keydown", (event) => {
      event.stopPropagation();
      const moves = ["Enter", "Tab", "Escape", ...(replacing ? ["ArrowUp", "ArrowDown"] : [])];
      if (!moves.includes(event.key) || event.isComposing) return;
      event.preventDefault();
      finish(event.key !== "Escape");
      this.#step(cell, event);
    });
    return input;
  }

  #step(cell, { key, shiftKey }) {
    let row = cell.getRow();
    let field = cell.getField();
    if (key === "Tab") {
      this.#tabbedFrom ??= field;
      const fields = this.#table.getColumns().map((column) => column.getField());
      field = fields[fields.indexOf(field) + (shiftKey ? -1 : 1)] ?? field;
    } else if (key !== "Escape") {
      row = (key === "ArrowUp" || shiftKey ? row.getPrevRow() : row.getNextRow()) || row;
      field = (key === "Enter" && this.#tabbedFrom) || field;
      this.#tabbedFrom = null;
    }
    this.select(row.getIndex(), field);
  }

  #onKey(event) {
    if (event.target.matches("input")) return;
    const cell = this.#cursor();
    const plain = !(event.ctrlKey || event.metaKey) || event.getModifierState("AltGraph");
    if (event.key.startsWith("Arrow")) this.#tabbedFrom = null;
    if (event.key === "Escape") {
      document.querySelector("main button").focus(); // Tab stays inside the grid, so this is the way out
    } else if (event.key === "Enter" || event.key === "Tab") {
      this.#step(cell, event);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#clear();
    } else if (event.key === "F2" || (plain && [...event.key].length === 1)) {
      this.#typed = event.key === "F2" ? null : event.key;
      cell.edit();
      this.#typed = null;
    } else if (event.key === "Dead" || event.key === "Process") {
      this.#typed = ""; // an accent key or an input method: the letter arrives in the editor
      cell.edit();
      this.#typed = null;
      return;
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  #clear() {
    const changes = this.#table.getRanges()[0].getStructuredCells().map((cells) => {
      const filled = cells.filter((cell) => cell.getColumn().getDefinition().editor && (cell.getValue() ?? "") !== "");
      return { data: cells[0].getData(), texts: Object.fromEntries(filled.map((cell) => [cell.getField(), ""])) };
    });
    this.onEdit(changes.filter(({ texts }) => Object.keys(texts).length));
  }

  #onCopy(event) {
    if (!this.#element.contains(document.activeElement) || document.activeElement.matches("input")) return;
    const quoted = (text) => (text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text);
    const guarded = (text) => (/^'*[=+\-@]/.test(text) ? `'${text}` : text); // a name must not run as a formula
    const line = (cells) => cells.map((cell) => quoted(guarded(String(cell.getValue() ?? "")))).join("\t");
    event.clipboardData.setData("text/plain", this.#table.getRanges()[0].getStructuredCells().map(line).join("\n"));
    event.preventDefault();
  }
}
