// Finding games in text that may have prose around them, and writing tags. tdtool reads the moves.

const TAG = String.raw`\[(?<tag>\w+)\s+["“](?<value>.{0,1000}?)["”]\s*\]`;
const MOVE = String.raw`(?:[KQRBN♔-♟]?[a-h]?[1-8]?[-x×]?[a-h][1-8]|[O0]-[O0])`;
const GAME_START = new RegExp(String.raw`${TAG}|(?<![\w.])1\.\s*${MOVE}`, "g");
const TOKEN = new RegExp(
  String.raw`${TAG}|(?<comment>\{[^{}]*\}|;.*)|(?<bracket>[()])|(?<number>\d+\s?[.…]+|\$\d+)|(?<word>[^\s{}()*;]+|\*)`,
  "g",
);
const LOOKS_LIKE_A_MOVE = new RegExp(`^${MOVE}`);
const ENDING = /^(?:1-0|0-1|1\/2-1\/2|½-½|\*)$/;
// On the same line, with at most an annotator's sign between.
const AFTER_A_MOVE = /^[ \u00a0!?+=±∓⩲⩱∞/–−-]*$/;
// An arbiter can also give 0-0, ½-0 and forfeits.
const RESULT = /^(?:(?:1|0|½|1\/2)-(?:1|0|½|1\/2)|[+-]\/[+-])$/;

/** Each game with moves, as `{ pgn, tags, result, finished, lastMove }`. Tag names are in lower case. */
export function gamesIn(text) {
  const games = [];
  for (let from = 0; ;) {
    GAME_START.lastIndex = from;
    const start = GAME_START.exec(text)?.index;
    if (start === undefined) return games;
    const { tags, lastMove, ending, end } = readGame(text, start);
    from = Math.max(end, start + 1);
    const result = tags.has("result") ? plainDashes(tags.get("result")).replaceAll(" ", "") : ending;
    const finished = isResult(result) && ending !== "*";
    // Moves without tags or an ending are a line quoted in prose.
    if (lastMove && (tags.size || ending))
      games.push({ pgn: text.slice(start, end), tags, result, finished, lastMove });
  }
}

export function isResult(text) {
  return RESULT.test(text);
}

/** Tags without a value are left out. */
export function writeTags(tags) {
  const escaped = (value) =>
    String(value)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .replace(/["\\]/g, "\\$&");
  return Object.entries(tags)
    .filter(([, value]) => value)
    .map(([name, value]) => `[${name} "${escaped(value)}"]\n`)
    .join("");
}

function readGame(text, start) {
  const game = { tags: new Map(), lastMove: null, ending: null, end: start };
  let [depth, movesEnd] = [0, start];
  TOKEN.lastIndex = start;
  for (let token; !game.ending && (token = TOKEN.exec(text));) {
    const { tag, value, bracket, word } = token.groups;
    if (tag) {
      if (game.lastMove || (tag === "Event" && game.tags.has("event"))) break;
      game.tags.set(tag.toLowerCase(), value.replace(/\\(["\\])/g, "$1").trim());
    } else if (bracket) {
      depth = Math.max(0, depth + (bracket === "(" ? 1 : -1));
    } else if (word && !depth) {
      const plain = plainDashes(word);
      if (ENDING.test(plain)) {
        // Without a Result tag, a score that stands apart from the moves may be a match's, or another game's.
        if (!game.tags.has("result") && !AFTER_A_MOVE.test(text.slice(movesEnd, token.index))) break;
        game.ending = plain;
      } else if (LOOKS_LIKE_A_MOVE.test(plain)) game.lastMove = word;
      // Under tags a strange word is kept for tdtool to report: cutting the game there would give a false figure.
      else if (!game.tags.size && /\p{L}{2}/u.test(word)) break;
    }
    game.end = TOKEN.lastIndex;
    if (!word || word === game.lastMove) movesEnd = game.end;
  }
  return game;
}

function plainDashes(text) {
  return text.replace(/[–—−‑]/g, "-");
}
