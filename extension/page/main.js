// Starts following a site that has an adapter, and answers the popup's button.

import { gamesBehindLink, gamesOnPage } from "../sites/any_page.js";
import { chesscom } from "../sites/chesscom.js";
import { lichess } from "../sites/lichess.js";
import { lichessBroadcast, lichessStudy } from "../sites/lichess_study.js";
import { Watcher } from "./watch.js";

/**
 * An adapter knows one kind of page:
 * - `ownsPage()`: whether this page is of its kind, with or without a game that it can name;
 * - `gameOnPage()`: the game's id, or null;
 * - `fetchGame(id, { signal, clicked })`: `{ pgn }` if the site proves that the game is over, `{ unreadable }` if it
 *   is over and cannot be reviewed, and `{ refusal }` in every other case;
 * - `looksOver()`: whether the page suggests the end, which is a reason to ask again and never a proof;
 * - `secondsBeforeAsk(number)`: the wait before asking again, or undefined to give up;
 * - `shownPly(review)`: the ply on the page's board, SIDE_LINE, or null if the page does not tell.
 */
const ADAPTERS = {
  "lichess.org": [lichessStudy, lichessBroadcast, lichess],
  "www.chess.com": [chesscom],
};

const watcher = new Watcher(ADAPTERS[location.hostname] ?? []);

/** Gives `{}` once the overlay is on its way, `{ refusal }`, or `{ choices }`, one of which may come back. */
export async function reviewOnClick(choice) {
  // Text on a site's game page is never read, because only the site can say that its game is over.
  if (watcher.adapter()) return watcher.askNow();
  const address = location.href;
  const found = choice ? { choices: [choice] } : gamesOnPage();
  const link = found.choices?.length === 1 && found.choices[0].url;
  const { choices, refusal } = link ? await gamesBehindLink(link) : found;
  if (location.href !== address) return { refusal: "The page has changed. Try again." };
  if (choices?.length !== 1) return { choices, refusal };
  watcher.show({ pgn: choices[0].pgn });
  return {};
}
