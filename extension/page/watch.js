// Follows the page from game to game. Nothing is sent to tdtool or shown until an adapter says a game is over.

import { restLeft } from "../sites/requests.js";
import { Overlay } from "./overlay.js";
import { pause } from "./pause.js";
import { followReview } from "./reviews.js";

// A page that changes its address with the history API fires no event, so it is polled.
const TICK_MS = 250;

export class Watcher {
  #adapters;
  #place = null;
  #sawEnd = false;
  #visit = new AbortController();

  constructor(adapters) {
    this.#adapters = adapters;
    this.#look();
    setInterval(() => this.#look(), TICK_MS);
  }

  adapter() {
    return this.#adapters.find((adapter) => adapter.ownsPage());
  }

  /** Ask the site about this page's game at once. Gives `{}` or `{ refusal }`. */
  async askNow() {
    const { adapter, id } = this.#look();
    if (!id) return { refusal: "This page shows no single finished game. Open the game's own page." };
    const game = await adapter.fetchGame(id, { signal: new AbortController().signal, clicked: true });
    if (this.#look().id !== id) return { refusal: "The page has changed. Try again." };
    if (game.refusal) return game;
    this.show(game, adapter);
    return {};
  }

  /** Put the overlay on the page until the user closes it or leaves the game. */
  async show(game, adapter) {
    const visit = this.#restart();
    const overlay = await Overlay.create((review) => adapter?.shownPly(review) ?? null);
    if (!this.#isCurrent(visit.signal)) return;
    overlay.showUntil(visit);
    if (game.unreadable) return overlay.showMessage(game.unreadable);
    while (this.#isCurrent(visit.signal)) {
      overlay.showMessage("Asking tdtool…");
      const last = await followReview(game.pgn, (reply) => overlay.showReview(reply), visit.signal);
      if (!last.problem) return;
      await overlay.showProblem(last);
    }
  }

  /** Act on what has changed in the page. Gives its adapter and its game's id, if it has them. */
  #look() {
    // An update of the extension leaves this script running, cut off from the rest.
    if (!chrome.runtime?.id) {
      this.#visit.abort();
      return {};
    }
    const adapter = this.adapter();
    const id = adapter?.gameOnPage() ?? null;
    const place = adapter ? `game ${id}` : location.pathname + location.search;
    const over = id !== null && adapter.looksOver();
    const moved = place !== this.#place;
    // A rematch can begin before the address changes.
    const resumed = this.#sawEnd && !over;
    [this.#place, this.#sawEnd] = [place, over];
    if (moved || resumed) {
      const { signal } = this.#restart();
      if (id) this.#showOnceOver(adapter, id, signal, { askAtOnce: moved });
    }
    return { adapter, id };
  }

  #restart() {
    this.#visit.abort();
    this.#visit = new AbortController();
    return this.#visit;
  }

  /** Looks first, because a reply can arrive between a change of address and the next tick. */
  #isCurrent(signal) {
    this.#look();
    return !signal.aborted;
  }

  async #showOnceOver(adapter, id, signal, { askAtOnce }) {
    let game = askAtOnce ? await adapter.fetchGame(id, { signal }) : null;
    for (let asks = 0; (!game || game.refusal) && !signal.aborted;) {
      const rest = game ? await restLeft() : 0;
      if (rest) {
        await pause(rest);
      } else {
        const seconds = adapter.secondsBeforeAsk(asks++);
        if (seconds === undefined) return;
        await pause(seconds * 1000);
        while (!adapter.looksOver() && !signal.aborted) await pause(TICK_MS);
      }
      game = await adapter.fetchGame(id, { signal });
    }
    if (this.#isCurrent(signal)) this.show(game, adapter);
  }
}
