// The adapters for Lichess studies and broadcasts. Their chapters have no status, only a PGN.

import { finishedGame } from "./lichess.js";
import { shownPly } from "./lichess_board.js";
import { gamesIn } from "./pgn.js";
import { NOT_OVER, siteText } from "./requests.js";

const STUDY_PATH = /^\/study\/([A-Za-z0-9]{8})(?:\/([A-Za-z0-9]{8}))?\/?$/;
const BROADCAST_PATH = /^\/broadcast\/[^/]+\/[^/]+\/([A-Za-z0-9]{8})\/([A-Za-z0-9]{8})\/?$/;
const SOURCE_TAGS = {
  site: /lichess\.org\/([A-Za-z0-9]{8})(?:[\w-]{4})?(?![\w-])/i,
  gameid: /^([A-Za-z0-9]{8})(?:[\w-]{4})?$/,
};
const BROADCAST_POLL_SECONDS = 60;

export const lichessStudy = {
  ownsPage: () => location.pathname.startsWith("/study/"),
  gameOnPage() {
    const [, study, named] = STUDY_PATH.exec(location.pathname) ?? [];
    // The address names no chapter until the user changes it.
    const chapter = named ?? document.querySelector(".study__chapters .active")?.dataset.id;
    return study && /^[A-Za-z0-9]{8}$/.test(chapter ?? "") ? `${study}/${chapter}` : null;
  },
  async fetchGame(id, { signal, clicked }) {
    const { refusal, chapter, confirmed } = await fetchChapter(id, signal);
    if (refusal) return { refusal };
    // The author types the result, but Lichess itself writes the sign for mate.
    return confirmed || chapter.lastMove.includes("#") || clicked ? { pgn: chapter.pgn } : NOT_OVER;
  },
  looksOver: () => true,
  secondsBeforeAsk: () => undefined,
  shownPly,
};

export const lichessBroadcast = {
  ownsPage: () => location.pathname.startsWith("/broadcast/"),
  gameOnPage: () => BROADCAST_PATH.exec(location.pathname)?.slice(1).join("/") ?? null,
  async fetchGame(id, { signal }) {
    const { refusal, chapter } = await fetchChapter(id, signal);
    return refusal ? { refusal } : { pgn: chapter.pgn };
  },
  // The page has no sign of the end that can be relied on, so a running game is polled.
  looksOver: () => true,
  secondsBeforeAsk: () => BROADCAST_POLL_SECONDS,
  shownPly,
};

/** Refuses a chapter without a result, and one that names a Lichess game which is not confirmed to be over. */
async function fetchChapter(id, signal) {
  const text = await siteText(`/api/study/${id}.pgn?clocks=false&comments=false&variations=false`, signal);
  if (text === null) return { refusal: "Lichess did not give this chapter's PGN. It does so only for public studies." };
  const [chapter] = gamesIn(text);
  if (!chapter?.finished) return { refusal: "This game has no result, so it counts as in progress." };
  const sources = new Set(
    Object.entries(SOURCE_TAGS).flatMap(([tag, pattern]) => pattern.exec(chapter.tags.get(tag) ?? "")?.[1] ?? []),
  );
  for (const source of sources) {
    if ((await finishedGame(source, signal)).refusal) return NOT_OVER;
  }
  return { chapter, confirmed: sources.size > 0 };
}
