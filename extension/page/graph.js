// The win% graph: White's share is the light area, and a dot marks each costly move.

import { svg } from "./elements.js";
import { nameOf, winPercentAt } from "./moment.js";

const WIDTH = 288;
const HEIGHT = 88;
// Room for a dot on the first or last move, and at 0% or 100%.
const MARGIN = 6;

export class Graph {
  #plies = 0;
  #ply = 0;
  #plot = svg("g");
  #dots = svg("g");
  #cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
  node = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "slider",
      tabindex: 0,
      "aria-label": "White's win% by move",
      "aria-valuemin": 0,
    },
    this.#plot,
    this.#cursor,
    this.#dots,
  );

  /** `onPoint` gets the ply under the pointer, and null when it leaves; `onPick` one chosen by a click or a key. */
  constructor({ onPoint, onPick }) {
    this.node.addEventListener("pointermove", (event) => onPoint(this.#plyUnder(event)));
    this.node.addEventListener("pointerleave", () => onPoint(null));
    this.node.addEventListener("click", (event) => onPick(this.#plyUnder(event)));
    this.node.addEventListener("keydown", (event) => {
      const ply = { ArrowLeft: this.#ply - 1, ArrowRight: this.#ply + 1, Home: 0, End: this.#plies }[event.key];
      if (ply === undefined || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      onPick(this.#within(ply));
    });
  }

  draw(review) {
    const plies = (this.#plies = review.moves.length);
    const known = [{ ply: 0, win_percent: review.start_win_percent }, ...review.moves].filter(
      (point) => point.win_percent !== null,
    );
    this.node.setAttribute("aria-valuemax", plies);
    this.#plot.replaceChildren(
      ...unbrokenRuns(known).flatMap((run) => areas(run, plies)),
      svg("line", { class: "level", x1: 0, x2: WIDTH, y1: y(50), y2: y(50) }),
    );
    this.#dots.replaceChildren(...known.filter((move) => move.judgement).map((move) => dot(move, plies)));
  }

  /** Put the cursor on a ply of the game, or hide it for any other value. */
  mark(review, ply) {
    const inGame = Number.isInteger(ply);
    this.#cursor.setAttribute("visibility", inGame ? "visible" : "hidden");
    if (inGame) this.#ply = ply;
    const move = review.moves[this.#ply - 1];
    const percent = winPercentAt(review, this.#ply);
    const words = [move ? nameOf(move) : "Start", move?.judgement, percent !== null && `White ${Math.round(percent)}%`];
    this.#cursor.setAttribute("transform", `translate(${x(this.#ply, this.#plies)})`);
    this.node.setAttribute("aria-valuenow", this.#ply);
    this.node.setAttribute("aria-valuetext", words.filter(Boolean).join(", "));
  }

  #plyUnder(event) {
    const box = this.node.getBoundingClientRect();
    const across = (((event.clientX - box.left) / box.width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    return this.#within(Math.round(across * this.#plies));
  }

  #within(ply) {
    return Math.min(Math.max(ply, 0), this.#plies);
  }
}

function x(ply, plies) {
  return MARGIN + (ply / Math.max(plies, 1)) * (WIDTH - 2 * MARGIN);
}

function y(percent) {
  return MARGIN + (1 - percent / 100) * (HEIGHT - 2 * MARGIN);
}

function dot(move, plies) {
  const r = move.turning_point ? 5 : 3.5;
  return svg("circle", { class: move.judgement, cx: x(move.ply, plies), cy: y(move.win_percent), r });
}

/** A line across moves that are not evaluated would be made up, so the graph has gaps there. */
function unbrokenRuns(known) {
  const runs = [];
  for (const point of known) {
    if (runs.at(-1)?.at(-1).ply === point.ply - 1) runs.at(-1).push(point);
    else runs.push([point]);
  }
  return runs;
}

function areas(run, plies) {
  const [first, last] = [run[0], run.at(-1)];
  const left = first.ply === 0 ? 0 : x(first.ply, plies);
  const right = last.ply === plies ? WIDTH : x(last.ply, plies);
  const curve = [
    [left, y(first.win_percent)],
    ...run.map((point) => [x(point.ply, plies), y(point.win_percent)]),
    [right, y(last.win_percent)],
  ].join(" ");
  return [
    svg("rect", { class: "black-share", x: left, width: right - left, height: HEIGHT }),
    svg("polygon", { class: "white-share", points: `${left},${HEIGHT} ${curve} ${right},${HEIGHT}` }),
  ];
}
