// The only script that talks to tdtool: a web page may not reach this computer's own ports.
// The browser stops it when it is idle, so it keeps no state.

import { health, requestReview, showReview } from "./tdtool.js";

const QUESTIONS = {
  health,
  review: ({ pgn }) => requestReview(pgn),
  progress: ({ id }) => showReview(id),
};

chrome.runtime.onMessage.addListener((message, _sender, reply) => {
  QUESTIONS[message.ask](message).then(reply);
  return true; // the reply comes later
});
