// Chess.com's move encoding, TCN: two characters a ply. tdtool checks that the moves are legal.

// The first 64 stand for a1, b1, … h8; the other 12 for a promotion's piece and direction.
const ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!?{~}(^)[_]@#$";
const PROMOTIONS = "qnrb";
const FILES = "abcdefgh";

/** The moves in long algebraic, such as e2e4 and e7e8q, or null if the text is not TCN for ordinary chess. */
export function decodeTcn(text) {
  const moves = (text.match(/..?/gs) ?? []).map(decodeMove);
  return moves.includes(null) ? null : moves;
}

function decodeMove(pair) {
  const [from, to = -1] = [...pair].map((character) => ALPHABET.indexOf(character));
  if (from < 0 || from > 63 || to < 0) return null;
  if (to < 64) return square(from) + square(to);
  const file = FILES[(from % 8) + ((to - 64) % 3) - 1];
  return file ? `${square(from)}${file}${from < 32 ? 1 : 8}${PROMOTIONS[Math.floor((to - 64) / 3)]}` : null;
}

function square(index) {
  return FILES[index % 8] + (Math.floor(index / 8) + 1);
}

/**
 * In Chess960 a king's first move is castling if it crosses two files or more, to whichever square it is written.
 * A king that goes onto the rook beside it is left as it is: tdtool reads that.
 */
export function nameCastling(moves, fen) {
  const ranks = fen
    .split(" ")[0]
    .replace(/\d/g, (count) => ".".repeat(count))
    .split("/");
  const homes = new Set([`${FILES[ranks.at(-1).indexOf("K")]}1`, `${FILES[ranks[0].indexOf("k")]}8`]);
  return moves.map((move) => {
    const files = FILES.indexOf(move[2]) - FILES.indexOf(move[0]);
    if (!homes.delete(move.slice(0, 2)) || Math.abs(files) < 2) return move;
    return files > 0 ? "O-O" : "O-O-O";
  });
}
