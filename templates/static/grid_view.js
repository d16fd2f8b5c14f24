// The rows of a grid on screen, and the selected range. The one module that knows Tabulator.

import { TabulatorFull as Tabulator } from "/library/tabulator.js";

const ROW_HEIGHT = 30;

/** Rows and columns go by their positions on show. The options are the grid's. */
export class GridView {
  #table;
  #element;
  #options;
  #refusals = new Map(); // by row id and key

  constructor(element, options, { onScroll, onDoubleClick }) {
    this.#element = element;
    this.#options = options;
    this.#table = new Tabulator(element, {
      data: options.rows,
      index: "row",
      height: "100%",
      rowHeight: ROW_HEIGHT,
      renderVerticalBuffer: 7 * ROW_HEIGHT,
      layout: "fitDataFill",
      selectableRange: 1,
      selectableRangeAutoFocus: false,
      columnDefaults: { headerSort: false, resizable: "header" },
      columns: options.columns.map((column) => this.#definition(column)),
      rowFormatter: (row) => this.#classify(row),
    });
    this.ready = new Promise((resolve) => this.#table.on("tableBuilt", resolve)).then(() => {
      this.#showSort();
      this.#assignRoles();
      markOnlyDrawnRows(this.#table);
      this.#holder().addEventListener("scroll", onScroll);
    });
    this.#table.on("cellDblClick", onDoubleClick);
    element.addEventListener("mousedown", ({ target }) => target.closest(".tabulator-cell") && element.classList.add("in-use"));
  }

  /** Whether there is a cursor. */
  get inUse() {
    return this.#element.classList.contains("in-use");
  }

  get rowsOnScreen() {
    return Math.floor(this.#holder().clientHeight / ROW_HEIGHT);
  }

  /** Each row's values. Tabulator's own `getData` would copy them all. */
  rows() {
    return this.#table.getRows("display").map((row) => row.getData());
  }

  selection() {
    const [range] = this.#table.getRanges();
    return { top: range.getTopEdge(), bottom: range.getBottomEdge(), left: range.getLeftEdge(), right: range.getRightEdge() };
  }

  /** Select one cell and bring it into view, or a range from it. */
  select(row, column, toRow = row, toColumn = column) {
    const cell = this.reveal(row, column);
    this.#element.classList.add("in-use");
    this.#table.getRanges()[0].setBounds(cell, this.#cell(toRow, toColumn));
    this.#holder().focus({ preventScroll: true });
  }

  reveal(row, column) {
    // Only rows near the screen are drawn.
    const component = this.#table.getRowFromPosition(row + 1);
    if (!component.getElement().isConnected) this.#table.scrollToRow(component, "center", true);
    const cell = this.#cell(row, column);
    cell.getElement().scrollIntoView({ block: "nearest", inline: "nearest" });
    return cell;
  }

  /** Where a cell is within the grid; null while it is scrolled out of sight. */
  box(row, column) {
    const [cell, view, grid] = [this.#cell(row, column).getElement(), this.#holder(), this.#element].map((each) => each.getBoundingClientRect());
    const seen = cell.height && cell.top >= view.top - 2 && cell.top < view.bottom;
    return seen ? { left: cell.left - grid.left - 1, top: cell.top - grid.top - 1, width: cell.width, height: cell.height } : null;
  }

  /** Give a row these values and no others. */
  set(values) {
    const row = this.#table.getRow(values.row);
    if (!row) return;
    const data = row.getData();
    const changed = Object.keys({ ...data, ...values }).filter((key) => (data[key] ?? null) !== (values[key] ?? null));
    if (changed.length) row.update(Object.fromEntries(changed.map((key) => [key, values[key]])));
    this.#classify(row);
  }

  /** Mark a cell whose text was refused, with the reason. With none, the mark goes. */
  refuse(rowId, key, reason) {
    this.#refusals.set(`${rowId} ${key}`, reason);
  }

  append(values) {
    this.#table.addRow(values);
  }

  /** Show other rows, with no cursor: from the top, or with `inPlace` from where the view is. */
  async replace(rows, inPlace) {
    const [first] = this.#table.getRows("visible").map((row) => row.getPosition());
    this.#element.classList.remove("in-use");
    await this.#table.setData(rows); // replaceData leaves a scrolled table blank
    this.#showSort();
    if (inPlace && first > 1 && first <= rows.length) await this.#table.scrollToRow(this.#table.getRowFromPosition(first), "top", true);
  }

  /** Tabulator's roles nest wrongly. The grid is the part that has the focus; the editor lies outside it. */
  #assignRoles() {
    const [element, holder] = [this.#element, this.#holder()];
    const groups = ["header", "table"].map((part) => Object.assign(element.querySelector(`.tabulator-${part}`), { id: `${element.id}-${part}` }));
    element.querySelector(".tabulator-header-contents").removeAttribute("role");
    element.role = "group";
    Object.assign(holder, { role: "grid", ariaLabel: "Players" });
    holder.setAttribute("aria-owns", groups.map(({ id }) => id).join(" "));
  }

  #holder() {
    return this.#element.querySelector(".tabulator-tableholder");
  }

  #cell(row, column) {
    return this.#table.getRowFromPosition(row + 1).getCell(this.#options.columns[column].key);
  }

  #classify(row) {
    const data = row.getData();
    row.getElement().dataset.kind = this.#options.rowClass(data);
    if (!row.getElement().childElementCount) return; // it has not been drawn
    row.getCells().forEach((cell, index) => {
      const { key, mark } = this.#options.columns[index];
      const [element, reason] = [cell.getElement(), this.#refusals.get(`${data.row} ${key}`)];
      if (mark) element.dataset.mark = mark(data);
      if (reason || element.title) Object.assign(element, { title: reason ?? "", ariaInvalid: reason ? "true" : null });
    });
  }

  #showSort() {
    const { key, descending } = this.#options.sorted?.() ?? {};
    for (const column of key ? this.#table.getColumns() : []) {
      column.getElement().ariaSort = column.getField() !== key ? "none" : descending ? "descending" : "ascending";
    }
  }

  #definition({ key, label, hint, width, right, fixed, link }) {
    const { onHeading } = this.#options;
    const heading = Object.assign(document.createElement(onHeading ? "button" : "span"), { textContent: label, title: hint ?? "" });
    if (onHeading) {
      heading.className = "heading-button";
      heading.addEventListener("click", () => {
        heading.focus(); // Safari does not focus a button that is clicked
        onHeading(key);
      });
    }
    const linkTo = (cell) => Object.assign(document.createElement("a"), { textContent: cell.getValue(), href: link(cell.getValue()), tabIndex: -1 });
    const linked = (cell) => (cell.getValue() ? linkTo(cell) : "");
    return {
      field: key,
      title: label,
      width,
      hozAlign: right ? "right" : "left",
      headerHozAlign: right ? "right" : "left",
      cssClass: fixed ? "muted" : key,
      titleFormatter: () => heading,
      formatter: link ? linked : "plaintext",
    };
  }
}

/**
 * At each move of the cursor Tabulator 6.3 goes through every row, and every cell that was ever drawn. This reaches
 * into it to keep that to the rows now drawn; it marks a cell again whenever that comes back into view.
 */
function markOnlyDrawnRows({ modules: { selectRange }, rowManager }) {
  selectRange.layoutElement = () => {
    const { vDomTop, vDomBottom } = rowManager.renderer;
    for (const row of rowManager.getDisplayRows().slice(vDomTop, vDomBottom + 1)) row.cells.forEach((cell) => selectRange.renderCell(cell));
    for (const column of selectRange.getTableColumns()) selectRange.layoutColumn(column);
    selectRange.layoutRanges();
  };
}
