// A chess board with White's chances beside it. It draws what it is given and knows no rules.

import { svg } from "./nodes.js";

const FILES = "abcdefgh";
const BAR = 0.3;
const LEFT = 0.42;

/** `arrows` are moves in UCI, the best first. `chances` is White's win%, or null. */
export function drawBoard({ fen, lastMove = null, arrows = [], marked = [], chances = null, flipped = false, bar = true }) {
  const corner = (square) => {
    const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
    return flipped ? { x: 7 - file, y: rank } : { x: file, y: 7 - rank };
  };
  const left = bar ? LEFT : 0;
  const tile = (square) => ({ ...corner(square), width: 1, height: 1 });
  const squares = [...FILES].flatMap((file) => [..."12345678"].map((rank) => file + rank));
  return svg(
    "svg",
    { class: "board", viewBox: `${-left} 0 ${8 + left} 8`, role: "img", "aria-label": `Position ${fen}` },
    ...(bar ? chancesBar(chances, flipped) : []),
    ...squares.map((square) => svg("rect", { class: shade(square), "data-tile": square, ...tile(square) })),
    ...[...(lastMove ? ends(lastMove) : []), ...marked].map((square) => svg("rect", { class: "last-move", ...tile(square) })),
    ...pieces(fen).map(([square, letter]) =>
      svg("use", { href: `/pieces.svg#${letter}`, "data-square": square, ...tile(square) }),
    ),
    ...squares.flatMap((square) => coordinates(square, corner(square))),
    ...arrows.map((move, place) => arrow(move, place, ...ends(move).map(corner))).reverse(),
  );
}

const ends = (move) => [move.slice(0, 2), move.slice(2, 4)];
const shade = (square) => ((FILES.indexOf(square[0]) + Number(square[1])) % 2 ? "dark" : "light");

function pieces(fen) {
  const ranks = fen.split(" ")[0].replace(/\d/g, (count) => " ".repeat(count)).split("/");
  return ranks
    .flatMap((rank, down) => [...rank].map((letter, across) => [FILES[across] + (8 - down), letter]))
    .filter(([, letter]) => letter !== " ");
}

function coordinates(square, { x, y }) {
  const label = (text, across, down) => svg("text", { class: `on-${shade(square)}`, x: x + across, y: y + down }, text);
  return [...(y === 7 ? [label(square[0], 0.86, 0.96)] : []), ...(x === 0 ? [label(square[1], 0.04, 0.22)] : [])];
}

function chancesBar(chances, flipped) {
  const whole = { x: -LEFT, width: BAR, height: 8 };
  if (chances === null) return [svg("rect", { class: "unknown-share", ...whole })];
  const height = (8 * chances) / 100;
  return [
    svg("rect", { class: "black-share", ...whole }),
    svg("rect", { class: "white-share", ...whole, y: flipped ? 0 : 8 - height, height }),
    svg("path", { class: "level", d: `M${-LEFT} 4h${BAR}` }),
    svg("rect", { class: "outline", ...whole }),
  ];
}

function arrow(move, place, from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const half = place ? 0.06 : 0.1;
  const side = [[0.2, half], [length - 0.42, half], [length - 0.42, half + 0.15]];
  const points = [...side, [length - 0.05, 0], ...side.toReversed().map(([x, y]) => [x, -y])];
  return svg("polygon", {
    class: place ? "arrow" : "arrow best",
    "data-move": move,
    points: points.join(" "),
    transform: `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${degrees})`,
  });
}
