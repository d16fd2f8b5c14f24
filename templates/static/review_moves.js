// A review's moves in words: the scoresheet, and what is known of one move.

import { html } from "./nodes.js";
import { markOf } from "./win_graph.js";

const SIGNS = { dubious: "?!", mistake: "?", blunder: "??" };

const number = (move) => `${move.number}${move.side === "white" ? "." : "..."}`;
const signed = (move) => move.san + (SIGNS[move.judgement] ?? "");
const percent = (value) => `${value.toFixed(1)}%`;
const pawns = (evaluation) => evaluation.replace("-", "−").replace(/^(?=\d)(?!0\.00)/, "+").replace(/#−?0/, "mate");

export function scoresheet(moves) {
  return [...Map.groupBy(moves, (move) => move.number)].map(([count, pair]) =>
    html(
      "li",
      { value: count },
      html("span", { class: "muted" }, `${count}.`),
      ...pair.map((move) =>
        html(
          "a",
          { href: `#${move.ply}`, tabindex: -1, class: `${move.side} ${markOf(move)}`, title: verdict(move) || null },
          signed(move),
        ),
      ),
    ),
  );
}

export function describeMove(move, review) {
  if (!move) {
    return [
      html("h2", {}, "Start"),
      html("p", { class: "muted" }, "Step through the game with ← and →, or click a move or the graph."),
    ];
  }
  const figures = [
    ["White's win%", move.win_percent === null ? null : `${move.provisional ? "about " : ""}${percent(move.win_percent)}`],
    ["Evaluation", move.evaluation && pawns(move.evaluation)],
    ["Cost", move.cost?.toFixed(1)],
    ["Accuracy", review.status === "done" && move.accuracy !== null ? percent(move.accuracy) : null],
  ];
  return [
    html("h2", {}, `${number(move)} ${signed(move)} `, html("span", { class: move.judgement }, verdict(move))),
    html(
      "dl",
      { class: "figures" },
      ...figures.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value ?? "–"))),
    ),
    move.best.length ? bestMoves(move) : html("p", { class: "muted" }, whyNoBestMoves(review)),
  ];
}

function verdict(move) {
  const checked = move.missed_win ? "missed win" : move.turning_point ? "turning point" : move.check && "withdrawn by the check";
  return [move.judgement, checked].filter(Boolean).join(", ");
}

function whyNoBestMoves(review) {
  return review.check === "pending" ? "The engine's best moves are coming." : "There are no best moves for this position.";
}

function bestMoves(move) {
  const rows = move.best.map((best) =>
    html(
      "tr",
      {},
      html("td", { class: "strong" }, `${number(move)} ${best.san}`, best.uci === move.uci && html("small", { class: "gain" }, " played")),
      html("td", { class: "right" }, percent(best.win_percent)),
      html("td", { class: "right" }, pawns(best.evaluation)),
      html("td", { class: "fill muted" }, continuation(move, best.line)),
    ),
  );
  const headings = ["Best moves", "White", "Eval.", "Line"].map((text) => html("th", { scope: "col" }, text));
  return html("table", { class: "lines" }, html("thead", {}, html("tr", {}, ...headings)), html("tbody", {}, ...rows));
}

function continuation(move, line) {
  const first = 2 * move.number + (move.side === "black");
  return line
    .map((san, step) => {
      if ((first + step) % 2 === 0) return `${(first + step) / 2}.\u00a0${san}`;
      return step === 1 ? `${move.number}...\u00a0${san}` : san;
    })
    .slice(1)
    .join(" ")
    .replaceAll("-", "-\u2060"); // so that no line breaks inside O-O
}
