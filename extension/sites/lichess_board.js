// Which ply a Lichess analysis board shows. This is the only use of its move list; a failure costs only the cursor.

import { SIDE_LINE } from "./ply.js";

// A move's `p` attribute is its path from the start: two characters a ply, each a square counted from "#" for a1.
const FIRST_CHARACTER = 35;
// A promotion's second character comes after the squares, and tells the piece and the file.
const PROMOTIONS = "qrbn";

export function shownPly(review) {
  if (!review.start_fen) return null;
  const path = document.querySelector(".tview2 move.active")?.getAttribute("p");
  const fen = document.querySelector(".analyse__underboard__fen input, input.analyse__underboard__fen")?.value;
  if (fen) return plyOfPosition(review, fen, path ? path.length / 2 : 0);
  // Studies and broadcasts show no FEN.
  if (path) return plyOfPath(review, path);
  return document.querySelector(".tview2 move[p]") ? 0 : null;
}

/** A position can occur more than once in a game; the one nearest to the move list's ply is meant. */
function plyOfPosition(review, fen, listed) {
  const position = (text) => text.split(" ", 2).join(" ");
  const plies = [review.start_fen, ...review.moves.map((move) => move.fen)]
    .flatMap((each, ply) => (position(each) === position(fen) ? [ply] : []))
    .sort((one, other) => Math.abs(one - listed) - Math.abs(other - listed));
  return plies[0] ?? SIDE_LINE;
}

function plyOfPath(review, path) {
  const steps = path.match(/../gs) ?? [];
  const inGame = steps.every(
    (step, index) => index < review.moves.length && stepsFor(review.moves[index]).includes(step),
  );
  return inGame ? steps.length : SIDE_LINE;
}

function stepsFor({ uci, san }) {
  const file = (square) => "abcdefgh".indexOf(square[0]);
  const index = (square) => file(square) + 8 * (square[1] - 1);
  const [from, to, promotion] = [uci.slice(0, 2), uci.slice(2, 4), uci[4]];
  // Castling is written to the king's new square or to the rook's.
  const files = san.startsWith("O-O-O") ? "ca" : san.startsWith("O-O") ? "gh" : "";
  const targets = promotion
    ? [64 + 8 * PROMOTIONS.indexOf(promotion) + file(to)]
    : [to, ...[...files].map((each) => each + to[1])].map(index);
  return targets.map((target) => String.fromCharCode(FIRST_CHARACTER + index(from), FIRST_CHARACTER + target));
}
