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
    const { adapter, id } = this.#notePlace();
    if (!id) return { refusal: "This page shows no single finished game. Open the game's own page." };
    const signal = this.#visit.signal;
    const game = await adapter.fetchGame(id, { signal, clicked: true });
    if (!this.#isCurrent(signal)) return { refusal: "The page has changed. Try again." };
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

  #look() {
    // An update of the extension leaves this script running, cut off from the rest.
    if (!chrome.runtime?.id) return this.#visit.abort();
    const { adapter, id, isNew } = this.#notePlace();
    if (!id) return;
    const over = adapter.looksOver();
    if (isNew) this.#showOnceOver(adapter, id, true);
    // A rematch can begin before the address changes.
    else if (this.#sawEnd && !over) this.#showOnceOver(adapter, id, false);
    this.#sawEnd = over;
  }

  #notePlace() {
    const adapter = this.adapter();
    const id = adapter?.gameOnPage() ?? null;
    const place = adapter ? `game ${id}` : location.pathname + location.search;
    const isNew = place !== this.#place;
    if (isNew) this.#restart();
    this.#place = place;
    return { adapter, id, isNew };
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

  async #showOnceOver(adapter, id, askAtOnce) {
    const { signal } = this.#restart();
    let game = askAtOnce ? await adapter.fetchGame(id, { signal }) : null;
    for (let asks = 0; (!game || game.refusal) && !signal.aborted; ) {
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
