// One board of the Follow live page.

import { drawBoard } from "./board.js";
import { html } from "./nodes.js";
import { drawWinGraph } from "./win_graph.js";

export const occasionOf = (tile) => [tile.event, tile.round && `round ${tile.round}`].filter(Boolean).join(" · ");

/** `withOccasion` is for a file that holds several events or rounds. */
export function drawTile(tile, withOccasion) {
  const chances = tile.chances.at(-1);
  const [white, black] = [tile.white ?? "White", tile.black ?? "Black"];
  const title = [tile.number && `Board ${tile.number}`, withOccasion && occasionOf(tile)].filter(Boolean).join(" · ");
  const result = tile.result?.replaceAll("1/2", "½").replace("-", "–");
  const review = tile.reviewable && html("button", { class: "button small", form: "review-live", name: "tile", value: tile.id }, "Full review");
  return html(
    "article",
    { class: "card", "aria-label": `${white} – ${black}` },
    line({}, html("span", { class: "muted", title }, title), review, result && html("b", { class: "final" }, result)),
    player("black", black, tile.clocks[1]),
    tile.fen && drawBoard({ fen: tile.fen, lastMove: tile.last_uci, chances }),
    player("white", white, tile.clocks[0]),
    tile.fen && drawWinGraph(tile.chances.map((win_percent) => ({ win_percent }))),
    tile.fen && line({}, html("span", { class: "latest" }, tile.last_move ?? "No move yet"), figure(chances, tile.rough)),
    tile.fault && html("p", { class: "notice error" }, tile.fault),
    tile.remark && html("p", { class: "notice" }, tile.remark),
  );
}

const line = (attributes, ...parts) => html("p", { class: "ends", ...attributes }, ...parts);

const player = (side, name, clock) =>
  line({ "data-side": side }, html("span", { class: "player", title: name }, " ", html("bdi", {}, name)), clock && html("span", {}, clock));

const figure = (chances, rough) =>
  html("span", {}, html("small", { class: "muted" }, "White "), html("b", { class: "chances" }, chances === null ? "–" : `${rough ? "≈" : ""}${Math.round(chances)}%`));
