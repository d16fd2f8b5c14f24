// The adapter for Chess.com. The game comes from the unofficial JSON that the site's own pages load.

import { isResult, writeTags } from "./pgn.js";
import { SIDE_LINE } from "./ply.js";
import { backOff, NOT_OVER, siteJson } from "./requests.js";
import { decodeTcn, nameCastling } from "./tcn.js";

// A path may begin with a language, as in /de/ or /pt-BR/.
const LANGUAGE = /^\/[a-z]{2}(?:-[A-Za-z]{2})?(?=\/)/;
const GAME_PATH = /^(?:\/analysis)?\/(?:game\/(?:(live|daily)\/)?|(live|daily)\/game\/)(\d+)(?:\/|$)/;
const BOARD_PATH = /^\/(?:game|live|daily|play|events?|variants|analysis\/game)(?:\/|$)/;
// Odds chess is the usual game from another position.
const REVIEWABLE = new Set(["chess", "chess960", "oddschess"]);
const COPIED_TAGS = ["Event", "Site", "Date", "White", "Black", "Result", "WhiteElo", "BlackElo", "TimeControl"];

export const chesscom = {
  ownsPage: () => BOARD_PATH.test(location.pathname.replace(LANGUAGE, "")),
  gameOnPage: () => idIn(location.pathname) ?? gameJustPlayed(),
  async fetchGame(id, { signal }) {
    const game = (await siteJson(`/callback/${id}`, signal))?.game;
    if (game?.isFinished !== true || !isResult(game.pgnHeaders?.Result)) return NOT_OVER;
    return game.moveList ? asPgn(game, id) : { refusal: "This game has no moves." };
  },
  looksOver,
  secondsBeforeAsk: backOff,
  shownPly,
};

function idIn(path) {
  const [, kind, olderKind, number] = GAME_PATH.exec(path.replace(LANGUAGE, "")) ?? [];
  // An address without a kind may be a running game that shares its number with an old one of the other kind.
  // So only the live one is asked for, and only once the page shows an end.
  const named = kind ?? olderKind ?? (looksOver() && "live");
  return number && named ? `${named}/game/${number}` : null;
}

/** On /play only the Game Review link names the game. Links to older games can be there during play too. */
function gameJustPlayed() {
  if (!looksOver()) return null;
  const link = 'a[href*="/analysis/game/"]';
  const inModal = document.querySelectorAll(`[class*="game-over-modal"] ${link}`);
  const ids = new Set([...(inModal.length ? inModal : document.querySelectorAll(link))].map((a) => idIn(a.pathname)));
  return ids.size === 1 ? [...ids][0] : null;
}

function looksOver() {
  return document.querySelector('.game-result, [class*="game-over-modal"]') !== null;
}

function asPgn({ type, typeName, moveList, plyCount, initialSetup, pgnHeaders, isLiveGame, moveTimestamps }, id) {
  if (!REVIEWABLE.has(type)) {
    return { unreadable: `The variant “${typeName ?? type}” cannot be reviewed; standard chess and Chess960 can.` };
  }
  const fen = initialSetup || pgnHeaders.FEN;
  const chess960 = type === "chess960";
  const moves = decodeTcn(String(moveList));
  if (moves?.length !== plyCount || (chess960 && !fen)) {
    return {
      unreadable: "Chess.com gave this game in a form that the extension cannot read. Paste its PGN in the popup.",
    };
  }
  const tags = writeTags({
    ...Object.fromEntries(COPIED_TAGS.map((name) => [name, pgnHeaders[name]])),
    Link: `https://www.chess.com/${id}`,
    Variant: chess960 && "Chess960",
    SetUp: fen && "1",
    FEN: fen,
  });
  const clocks = isLiveGame ? String(moveTimestamps).split(",") : [];
  const timed = (chess960 ? nameCastling(moves, fen) : moves).map((move, ply) => move + clockComment(clocks[ply]));
  return { pgn: `${tags}\n${timed.join(" ")} ${pgnHeaders.Result}\n` };
}

/** For tdtool's insights. The site gives the mover's time after the move in tenths of a second. */
function clockComment(tenths) {
  return /^\d{1,5}$/.test(tenths) ? ` { [%clk ${new Date(tenths * 100).toISOString().slice(12, 21)}] }` : "";
}

function shownPly(review) {
  const list = [...document.querySelectorAll("wc-simple-move-list")].find((each) => each.checkVisibility());
  const mainLine = [...(list?.querySelectorAll(".node.main-line-ply") ?? [])];
  // A list that lacks some of the game's moves cannot be counted on.
  if (mainLine.length < review.moves.length) return null;
  const selected = list?.querySelector(".node-highlight-content.selected");
  if (!selected) return list?.querySelector(".node-highlight-content") ? 0 : null;
  const ply = mainLine.indexOf(selected.closest(".node")) + 1;
  return ply > 0 && ply <= review.moves.length ? ply : SIDE_LINE;
}
