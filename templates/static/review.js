// The review page: stepping through the game, and following the review as it grows.

import { drawBoard } from "./board.js";
import { pause } from "./pause.js";
import { redraw } from "./refreshing.js";
import { describeMove, scoresheet } from "./review_moves.js";
import { drawWinGraph } from "./win_graph.js";

// The parts that the server draws.
const PARTS = ["game-actions", "problem", "players", "source", "turning-points", "formulas"];

const part = (id) => document.getElementById(id);
const plyInAddress = () => Number.parseInt(location.hash.slice(1), 10) || 0;

let review = null;
let ply = plyInAddress();
let flipped = false;

const KEYS = {
  ArrowLeft: () => show(ply - 1),
  ArrowRight: () => show(ply + 1),
  Home: () => show(0),
  End: () => show(review.moves.length),
  n() {
    const errors = review.moves.filter((move) => move.judgement);
    show((errors.find((move) => move.ply > ply) ?? errors[0])?.ply ?? ply);
  },
  f() {
    flipped = !flipped;
    show(ply);
  },
};

function show(wanted) {
  const before = ply;
  ply = Math.min(Math.max(wanted, 0), review.moves.length);
  const start = { fen: review.start_fen, win_percent: review.start_win_percent };
  const move = review.moves[ply - 1];
  const { fen, win_percent: chances } = move ?? start;
  const arrows = move?.best.map((best) => best.uci);
  part("board").replaceChildren(drawBoard({ fen, chances, lastMove: move?.uci, arrows, flipped }));
  part("graph").replaceChildren(drawWinGraph([start, ...review.moves], ply, (picked) => picked !== ply && show(picked)));
  part("move").replaceChildren(...describeMove(move, review));
  markCurrent(ply !== before);
  // With the address kept up, Reload and a copied link come back to this move.
  clearTimeout(show.timer);
  show.timer = setTimeout(() => history.replaceState(null, "", `#${ply}`), 300);
}

function markCurrent(moved) {
  const list = part("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = list.querySelector(`[href="#${ply}"]`);
  current?.setAttribute("aria-current", "true");
  // Not scrollIntoView, which would move the whole page.
  const top = current ? current.offsetTop - list.clientHeight / 2 : 0;
  if ((moved || !list.scrollTop) && Math.abs(top - list.scrollTop) > list.clientHeight / 3) list.scrollTop = top;
}

function showProgress(text, { done, total } = {}) {
  part("analysing").hidden = !text;
  part("analysing").querySelector("span").textContent = text;
  Object.assign(part("analysing").querySelector("progress"), { max: total || 1, value: done ?? 0, hidden: !total });
}

async function follow() {
  for (let seen = "", stage = ""; ; ) {
    try {
      const response = await fetch(part("game").dataset.review);
      const answer = await response.text();
      if (!response.ok) return showProgress(JSON.parse(answer).error.message);
      if (answer !== seen) {
        review = JSON.parse(answer);
        part("moves").replaceChildren(...scoresheet(review.moves));
        show(ply);
        seen = answer;
      }
      const { status, check, progress } = review;
      const busy = status === "queued" || status === "running";
      const text = status === "queued" ? "Waiting for other games…" : `Analysing: ${progress.done} of ${progress.total} positions`;
      showProgress(busy ? text : "", progress);
      if (!busy && stage !== status + check) await redraw(PARTS);
      stage = status + check;
      if (!busy && check !== "pending") return;
      await pause(busy ? 250 : 1000);
    } catch {
      showProgress("tdtool is not answering. The review goes on when it is running again.");
      await pause(2000);
    }
  }
}

document.addEventListener("keydown", (event) => {
  const act = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!act || !review || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});

document.addEventListener("click", (event) => {
  if (!review) return;
  KEYS[event.target.closest("[data-key]")?.dataset.key]?.();
  const link = event.target.closest("main a[href^='#']");
  if (!link) return;
  event.preventDefault();
  show(Number(link.hash.slice(1)));
  if (!part("moves").contains(link)) part("board").scrollIntoView({ block: "nearest" });
});

addEventListener("hashchange", () => review && /^#\d/.test(location.hash) && show(plyInAddress()));

follow();
