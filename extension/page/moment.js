// One moment of the game: the win% bar, and the move that led to it with its judgement.

import { SIDE_LINE } from "../sites/ply.js";
import { html } from "./elements.js";

const JUDGEMENTS = { dubious: "Dubious", mistake: "Mistake", blunder: "Blunder" };

export class Moment {
  #fill = html("div", { class: "fill" });
  #white = html("span", { class: "share white" });
  #black = html("span", { class: "share black" });
  #bar = html("div", { class: "bar", role: "img" }, this.#fill);
  #move = html("p", { class: "move" });
  #detail = html("p", { class: "detail" });
  node = html(
    "div",
    { class: "moment" },
    html("div", { class: "chances" }, this.#white, this.#bar, this.#black),
    this.#move,
    this.#detail,
  );

  /** `ply` is 0 for the start, SIDE_LINE, or null for the game as a whole. */
  show(review, ply) {
    const move = review.moves[ply - 1];
    this.#showChances(ply === SIDE_LINE ? null : winPercentAt(review, ply ?? review.moves.length));
    if (move) this.#say([html("strong", {}, nameOf(move)), ...labels(move)], describe(move));
    else if (ply === SIDE_LINE) this.#say(["Side line"], "Only the game's own moves are reviewed.");
    else if (ply === 0) this.#say(["Starting position"], "Step through the game to judge each move.");
    else this.#say([`Result ${review.result}`], "Point at the graph to read a move.");
  }

  #showChances(percent) {
    const known = percent !== null;
    const white = Math.round(percent);
    this.#bar.classList.toggle("unknown", !known);
    this.#bar.setAttribute("aria-label", known ? `White's win%: ${white}` : "No win% for this position");
    if (known) this.#fill.style.width = `${percent}%`;
    this.#white.textContent = known ? `${white}%` : "–";
    this.#black.textContent = known ? `${100 - white}%` : "–";
  }

  #say(heading, detail) {
    this.#move.replaceChildren(...heading);
    this.#detail.textContent = this.#detail.title = detail;
  }
}

export function winPercentAt(review, ply) {
  return ply === 0 ? review.start_win_percent : review.moves[ply - 1].win_percent;
}

export function nameOf(move) {
  return `${move.number}${move.side === "white" ? "." : "…"} ${move.san}`;
}

function labels(move) {
  const label = (kind, text) => html("span", { class: `label ${kind}` }, text);
  const checked = move.missed_win ? "Missed win" : move.turning_point ? "Turning point" : move.check && "Withdrawn";
  return [
    move.judgement && label(move.judgement, JUDGEMENTS[move.judgement]),
    checked && label("checked", checked),
  ].filter(Boolean);
}

function describe(move) {
  if (move.provisional) return "A first look; deeper figures follow.";
  if (move.cost === null) return "Not evaluated.";
  const cost = `Cost ${move.cost.toFixed(1)} points of win%.`;
  if (move.check && !move.check.confirmed) return `${cost} A deeper search makes it ${move.check.cost.toFixed(1)}.`;
  const best = move.best[0];
  if (!best) return cost;
  return best.uci === move.uci ? "The engine's first choice." : `${cost} Best was ${best.san}.`;
}
