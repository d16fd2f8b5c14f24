// The panel on the game page. It shows tdtool's numbers and works out none of its own.

import { addStyle, html, svg } from "./elements.js";
import { Graph } from "./graph.js";
import { Moment } from "./moment.js";
import { FIRST_PLACE, makeMovable } from "./placement.js";
import { explain, linkTo } from "./reviews.js";
import { accuracyText, describeReview, drawPlayers, SIDES } from "./summary.js";
import { pageIsDark } from "./theme.js";

const STYLE_SHEETS = ["page/summary.css", "page/overlay.css"];
// Lichess changes a property, not the markup, when the user steps, so no observer would fire.
const FOLLOW_MS = 120;

export class Overlay {
  #review = null;
  #shownPly;
  #place;
  // The pointer on the graph outranks a click on it, which holds until the page's board moves.
  #plies = { pointed: null, picked: null, page: null };

  #graph = new Graph({
    onPoint: (pointed) => this.#showPly({ pointed }),
    onPick: (picked) => this.#showPly({ picked, pointed: null }),
  });
  #moment = new Moment();
  #players = html("div");
  #caption = html("span", { class: "caption" });
  #link = null;
  #footer = html("footer", {}, this.#caption);
  #figures = html("div", { hidden: "" }, this.#players, this.#graph.node, this.#moment.node, this.#footer);
  #message = html("p", { class: "message", role: "status" });
  #retry = html("button", { class: "retry", type: "button", hidden: "" }, "Try again");
  #body = html("div", { class: "body" }, this.#figures, this.#message, this.#retry);
  #brief = html("span", { class: "brief" });
  #grip = iconButton("grip", "Move: drag, or press the arrow keys", "M5 3v0M5 8v0M5 13v0M11 3v0M11 8v0M11 13v0");
  #fold = iconButton("fold", "Fold or unfold", "M3.5 6l4.5 4.5 4.5-4.5");
  #close = iconButton("close", "Close", "M4 4l8 8M12 4l-8 8");
  #title = html("span", { class: "title" }, html("strong", {}, "Accuracy"), " tdtool");
  #header = html("header", {}, this.#grip, this.#title, this.#brief, this.#fold, this.#close);
  #panel = html("section", { class: "panel", lang: "en", "aria-label": "tdtool accuracy" }, this.#header, this.#body);
  #host = html("div", { id: "tdtool-overlay" });

  /** `shownPly` is an adapter's: it tells where the page's board is in a review. */
  static async create(shownPly) {
    const [settings, ...styles] = await Promise.all([
      chrome.storage.local.get({ folded: false, place: null }),
      ...STYLE_SHEETS.map(async (path) => (await fetch(chrome.runtime.getURL(path))).text()),
    ]);
    return new Overlay(shownPly, styles.join("\n"), settings);
  }

  constructor(shownPly, style, { folded, place }) {
    this.#shownPly = shownPly;
    this.#place = place ?? FIRST_PLACE;
    const root = this.#host.attachShadow({ mode: "open" });
    addStyle(root, style);
    root.append(this.#panel);
    this.#setFolded(folded);
    this.#fold.addEventListener("click", () => {
      this.#setFolded(!this.#body.hidden);
      chrome.storage.local.set({ folded: this.#body.hidden });
    });
    // The site has its own uses for the space bar and Enter.
    this.#panel.addEventListener("keydown", (event) => {
      if (event.key === " " || event.key === "Enter") event.stopPropagation();
    });
    // A click must not take the focus, or the arrow keys would stop stepping through the site's board.
    for (const part of [this.#header, this.#graph.node]) {
      part.addEventListener("mousedown", (event) => event.preventDefault());
    }
  }

  /** Stay on the page, in its colours and in step with its board, until the visit ends. Closing ends it. */
  showUntil(visit) {
    const { signal } = visit;
    const fitIn = () => {
      if (!this.#host.isConnected) document.body.append(this.#host);
      this.#panel.classList.toggle("dark", pageIsDark());
      this.#followBoard();
    };
    fitIn();
    makeMovable({ panel: this.#panel, header: this.#header, grip: this.#grip, place: this.#place, signal });
    const timer = setInterval(fitIn, FOLLOW_MS);
    this.#close.addEventListener("click", () => visit.abort());
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#host.remove();
    });
  }

  showMessage(...parts) {
    this.#retry.hidden = true;
    this.#message.replaceChildren(...parts);
  }

  showReview({ answer: review, home }) {
    this.#review = review;
    this.#players.replaceChildren(drawPlayers(review));
    this.#brief.replaceChildren(
      ...Object.keys(SIDES).map((side) =>
        html("span", { class: side, title: SIDES[side] }, accuracyText(review, side)),
      ),
    );
    this.#graph.draw(review);
    this.#caption.textContent = this.#caption.title = describeReview(review);
    if (review.url) {
      const link = linkTo(home, review.url, "Full review");
      // The link is kept from poll to poll, so that it keeps the focus.
      this.#link ??= this.#footer.appendChild(link);
      this.#link.href = link.href;
    }
    this.#figures.hidden = false;
    this.showMessage();
    this.#showPly({ page: this.#shownPly(review) });
  }

  /** Resolves when the user asks to try again. */
  showProblem(reply) {
    this.showMessage(...explain(reply));
    this.#retry.hidden = false;
    return new Promise((resolve) => this.#retry.addEventListener("click", resolve, { once: true }));
  }

  #setFolded(folded) {
    this.#body.hidden = folded;
    this.#panel.classList.toggle("folded", folded);
    this.#fold.setAttribute("aria-expanded", !folded);
  }

  #followBoard() {
    const page = this.#review && this.#shownPly(this.#review);
    if (page !== this.#plies.page) this.#showPly({ page, picked: null, pointed: null });
  }

  #showPly(change) {
    const { pointed, picked, page } = Object.assign(this.#plies, change);
    const ply = pointed ?? picked ?? page;
    this.#moment.show(this.#review, ply);
    this.#graph.mark(this.#review, ply);
    if (this.#link) this.#link.hash = Number.isInteger(ply) ? ply : "";
  }
}

function iconButton(name, label, path) {
  const icon = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: path }));
  return html("button", { class: `icon ${name}`, type: "button", title: label, "aria-label": label }, icon);
}
