// The win% graph: White's share is the light area, and a dot marks each costly move.

import { svg } from "./elements.js";

const WIDTH = 288;
const HEIGHT = 96;
// Room for a dot on the first or last move, and at 0% or 100%.
const MARGIN = 5;

/** `onPoint` is given the move under the pointer, and null when the pointer leaves. */
export function drawGraph(review, onPoint) {
  const plies = Math.max(review.moves.length, 1);
  const x = (ply) => MARGIN + (ply / plies) * (WIDTH - 2 * MARGIN);
  const y = (percent) => MARGIN + (1 - percent / 100) * (HEIGHT - 2 * MARGIN);

  const known = [{ ply: 0, win_percent: review.start_win_percent }, ...review.moves].filter(
    (point) => point.win_percent !== null,
  );
  const cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT, visibility: "hidden" });
  const graph = svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "White's win% by move" },
    ...unbrokenRuns(known).flatMap((run) => areas(run, plies, x, y)),
    svg("line", { class: "level", x1: 0, x2: WIDTH, y1: y(50), y2: y(50) }),
    cursor,
    ...known
      .filter((move) => move.judgement)
      .map((move) => svg("circle", { class: move.judgement, cx: x(move.ply), cy: y(move.win_percent), r: 3.5 })),
  );

  graph.addEventListener("pointermove", (event) => {
    const box = graph.getBoundingClientRect();
    const across = (((event.clientX - box.left) / box.width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    const move = review.moves[Math.min(Math.max(Math.round(across * plies), 1), plies) - 1];
    if (!move) return;
    cursor.setAttribute("transform", `translate(${x(move.ply)})`);
    cursor.setAttribute("visibility", "visible");
    onPoint(move);
  });
  graph.addEventListener("pointerleave", () => {
    cursor.setAttribute("visibility", "hidden");
    onPoint(null);
  });
  return graph;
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

function areas(run, plies, x, y) {
  const [first, last] = [run[0], run.at(-1)];
  const left = first.ply === 0 ? 0 : x(first.ply);
  const right = last.ply === plies ? WIDTH : x(last.ply);
  const curve = [
    [left, y(first.win_percent)],
    ...run.map((point) => [x(point.ply), y(point.win_percent)]),
    [right, y(last.win_percent)],
  ].join(" ");
  return [
    svg("rect", { class: "black-share", x: left, width: right - left, height: HEIGHT }),
    svg("polygon", { class: "white-share", points: `${left},${HEIGHT} ${curve} ${right},${HEIGHT}` }),
  ];
}
