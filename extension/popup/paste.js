// The box for a pasted PGN.

import { html } from "../page/elements.js";
import { explain, followReview, linkTo } from "../page/reviews.js";
import { describeReview, drawPlayers } from "../page/summary.js";
import { gamesIn, isResult } from "../sites/pgn.js";

const form = document.querySelector("#paste");
const figures = document.querySelector("#pasted");
const message = document.querySelector("#paste-message");
let following = new AbortController();

function draw({ answer: review, home }) {
  const link = review.url ? [linkTo(home, review.url, "Full review")] : [];
  const caption = html("span", { class: "caption" }, describeReview(review));
  figures.replaceChildren(drawPlayers(review), html("footer", {}, caption, ...link));
  message.replaceChildren();
}

/** Text that ends in a result goes to tdtool even if no game is found in it, because tdtool can say what is wrong. */
function isFinished(pgn) {
  const games = gamesIn(pgn);
  return games.length ? games.every((game) => game.finished) : isResult(pgn.trim().split(/\s/).at(-1));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  following.abort();
  following = new AbortController();
  figures.replaceChildren();
  const pgn = form.pgn.value;
  if (!isFinished(pgn)) {
    message.textContent = "Paste a game with its result, such as 1-0. Without one it counts as in progress.";
    return;
  }
  message.textContent = "Asking tdtool…";
  const last = await followReview(pgn, draw, following.signal);
  if (last.problem) message.replaceChildren(...explain(last));
});
