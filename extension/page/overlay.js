// The panel on the game page. It shows tdtool's numbers and works out none of its own.

import { html } from "./elements.js";
import { drawGraph } from "./graph.js";

const JUDGEMENTS = [
  ["dubious", "dubious", "dubious"],
  ["mistake", "mistake", "mistakes"],
  ["blunder", "blunder", "blunders"],
];

export class Overlay {
  #host = html("div", { id: "tdtool-overlay" });
  #review = html("div", { class: "review" });
  #message = html("p", { class: "message", role: "status" });
  #retry = html("button", { class: "retry", type: "button", hidden: "" }, "Try again");
  #panel = html(
    "details",
    { class: "panel" },
    html("summary", {}, html("strong", {}, "Accuracy"), html("span", { class: "maker" }, "tdtool")),
    html("div", { class: "body" }, this.#review, this.#message, this.#retry),
  );

  static async create() {
    const [style, { folded }] = await Promise.all([
      fetch(chrome.runtime.getURL("page/overlay.css")).then((response) => response.text()),
      chrome.storage.local.get({ folded: false }),
    ]);
    return new Overlay(style, folded);
  }

  constructor(style, folded) {
    this.#host.attachShadow({ mode: "open" }).append(html("style", {}, style), this.#panel);
    this.#panel.open = !folded;
    this.#panel.addEventListener("toggle", () => chrome.storage.local.set({ folded: !this.#panel.open }));
    // The site has its own uses for the space bar and Enter.
    this.#panel.addEventListener("keydown", (event) => {
      if (event.key === " " || event.key === "Enter") event.stopPropagation();
    });
  }

  /** Stay on the page, in its colours, until the signal says that the user has left the game. */
  showUntil(signal) {
    const fitIn = () => {
      if (!this.#host.isConnected) document.body.append(this.#host);
      this.#panel.classList.toggle("dark", pageIsDark());
    };
    fitIn();
    const timer = setInterval(fitIn, 1000);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#host.remove();
    });
  }

  showWaiting() {
    this.#retry.hidden = true;
    this.#message.textContent = "Asking tdtool…";
  }

  showReview(review) {
    const caption = html("p", { class: "caption" }, describeReview(review));
    const onPoint = (move) => (caption.textContent = move ? describeMove(move) : describeReview(review));
    this.#review.replaceChildren(
      html("div", { class: "players" }, playerColumn(review, "white"), playerColumn(review, "black")),
      drawGraph(review, onPoint),
      caption,
    );
    this.#message.textContent = "";
  }

  /** Resolves when the user asks to try again. */
  showProblem(message) {
    this.#message.textContent = message;
    this.#retry.hidden = false;
    return new Promise((resolve) => this.#retry.addEventListener("click", resolve, { once: true }));
  }
}

function playerColumn(review, side) {
  const sideName = side === "white" ? "White" : "Black";
  const { name, accuracy } = review[side];
  return html(
    "section",
    { class: `player ${side}`, "aria-label": sideName },
    html("p", { class: "name", title: name ?? sideName }, name ?? sideName),
    html("p", { class: "accuracy" }, accuracy === null ? "–" : `${accuracy.toFixed(1)}%`),
    html("ul", { class: "judgements" }, ...JUDGEMENTS.map((words) => judgementCount(review, side, words))),
  );
}

function judgementCount(review, side, [judgement, one, many]) {
  if (review.status !== "done") return html("li", { class: "none" }, `– ${many}`);
  const count = review.moves.filter((move) => move.side === side && move.judgement === judgement).length;
  return html("li", { class: count ? judgement : "none" }, `${count} ${count === 1 ? one : many}`);
}

function describeReview(review) {
  if (review.status === "queued") return "Waiting for another game's review…";
  if (review.status === "done") {
    return review.engine ? `${review.engine}, depth ${review.depth}` : "From the game's own evaluations";
  }
  const evaluated = review.moves.filter((move) => move.win_percent !== null).length;
  const share = `${evaluated} of ${review.moves.length} half-moves`;
  return review.status === "running" ? `Analysing: ${share}…` : `Evaluated: ${share}`;
}

function describeMove(move) {
  const played = `${move.number}${move.side === "white" ? "." : "…"} ${move.san}`;
  const chances = move.win_percent === null ? "not evaluated" : `White ${move.win_percent.toFixed(0)}%`;
  return [played, chances, move.judgement].filter(Boolean).join(" · ");
}

/** Judged by the page's text, because its background may be a picture. */
function pageIsDark() {
  const [red, green, blue] = getComputedStyle(document.body).color.match(/[\d.]+/g).map(Number);
  return red + green + blue > 3 * 128;
}
