// White's win% through a game: White's share is the light area. It stretches to its box.

import { svg } from "./nodes.js";

/**
 * `points` has one { win_percent, provisional, judgement, check, turning_point } for each ply, from the start position.
 * `onPick` is given the ply that the user clicks or drags to.
 */
export function drawWinGraph(points, current = null, onPick = null) {
  const last = Math.max(1, points.length - 1);
  const at = (ply) => `${(100 * ply) / last}%`;
  const graph = svg(
    "svg",
    { class: onPick ? "win-graph clickable" : "win-graph", role: "img", "aria-label": "White's win% through the game" },
    svg("svg", { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none" }, ...areas(points)),
    svg("line", { class: "level", x2: "100%", y1: "50%", y2: "50%" }),
    current !== null && svg("line", { class: "cursor", x1: at(current), x2: at(current), y2: "100%" }),
    ...points.map((point, ply) => point.judgement && dot(point, at(ply))),
  );
  const pick = (event) => {
    const box = graph.getBoundingClientRect();
    if (event.buttons === 1) onPick(Math.round(((event.clientX - box.left) / box.width) * last));
  };
  if (onPick) for (const type of ["pointerdown", "pointermove"]) graph.addEventListener(type, pick);
  return graph;
}

/** The classes that colour a move. One that the check has withdrawn is paler. */
export const markOf = ({ judgement, check }) => [judgement, check && !check.confirmed && "withdrawn"].filter(Boolean).join(" ");

function dot(point, cx) {
  return svg("circle", { class: markOf(point), cx, cy: `${100 - point.win_percent}%`, r: point.turning_point ? 6 : 4 });
}

/** One shape for each run of like moves. A line across moves that are not evaluated would be made up. */
function areas(points) {
  const runs = [];
  for (let ply = 1; ply < points.length; ply++) {
    const pair = [points[ply - 1], points[ply]];
    if (pair.some((point) => point.win_percent === null)) continue;
    const provisional = pair.some((point) => point.provisional);
    const run = runs.at(-1);
    if (run?.to === ply - 1 && run.provisional === provisional) run.to = ply;
    else runs.push({ from: ply - 1, to: ply, provisional });
  }
  return runs.map(({ from, to, provisional }) => {
    const curve = points.slice(from, to + 1).map((point, step) => [from + step, 100 - point.win_percent]);
    return svg(
      "g",
      { class: provisional ? "provisional" : null },
      svg("rect", { class: "black-share", x: from, width: to - from, height: 100 }),
      svg("polygon", { class: "white-share", points: `${from},100 ${curve.join(" ")} ${to},100` }),
    );
  });
}
