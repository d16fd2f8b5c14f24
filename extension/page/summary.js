// The whole-game figures, for the overlay and the popup.

import { html } from "./elements.js";

export const SIDES = { white: "White", black: "Black" };
const JUDGEMENTS = [
  ["dubious", "dubious", "dubious"],
  ["mistake", "mistake", "mistakes"],
  ["blunder", "blunder", "blunders"],
];

export function drawPlayers(review) {
  return html("div", { class: "players" }, ...Object.keys(SIDES).map((side) => playerColumn(review, side)));
}

/** A figure from a half-done review would change under the reader's eyes, so there is none until the end. */
export function accuracyText(review, side) {
  const { accuracy } = review[side];
  return review.status === "done" && accuracy !== null ? `${accuracy.toFixed(1)}%` : "–";
}

export function describeReview(review) {
  const { status, check, progress } = review;
  if (status === "queued") return "Waiting for the engine…";
  if (status === "done" && check === "pending") return "Checking the turning points…";
  if (status === "done") return describeSource(review);
  const share = `: ${progress.done} of ${progress.total}`;
  return status === "running" ? `Analysing${share}…` : `Stopped${share}`;
}

function describeSource({ engine, depth, seconds, from_pgn }) {
  if (!engine) return "From the game's own evaluations";
  if (from_pgn) return `The game's evaluations and ${engine}`;
  return `${engine}, ${seconds ? `${seconds} s a position` : `depth ${depth}`}`;
}

function playerColumn(review, side) {
  const name = review[side].name ?? SIDES[side];
  return html(
    "section",
    { class: `player ${side}`, "aria-label": SIDES[side] },
    html("p", { class: "name", title: name }, name),
    html("p", { class: "accuracy" }, accuracyText(review, side)),
    html("ul", { class: "judgements" }, ...JUDGEMENTS.map((words) => judgementCount(review, side, words))),
  );
}

function judgementCount(review, side, [judgement, one, many]) {
  if (review.status !== "done") return html("li", { class: "none" }, `– ${many}`);
  const count = review.moves.filter((move) => move.side === side && move.judgement === judgement).length;
  return html("li", { class: count ? judgement : "none" }, `${count} ${count === 1 ? one : many}`);
}
