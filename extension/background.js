// A web page may not reach this computer's own ports, so the page's script asks through this worker.
// The browser stops the worker when it is idle, so it keeps no state.

import { requestReview, showReview } from "./tdtool.js";

chrome.runtime.onMessage.addListener((message, _sender, reply) => {
  (message.id ? showReview(message.id) : requestReview(message.pgn)).then(reply);
  return true; // the reply comes later
});
