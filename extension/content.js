// A content script cannot be a module, but it can load one.
// The popup injects this file at every click, also where it is running already.

if (!globalThis.tdtoolStarted) {
  globalThis.tdtoolStarted = true;
  const started = import(chrome.runtime.getURL("page/main.js"));
  chrome.runtime.onMessage.addListener((message, _sender, reply) => {
    started
      .then((main) => main.reviewOnClick(message.choice))
      .then(reply, () => reply({ refusal: "This page cannot be read. Paste its PGN below." }));
    return true; // the reply comes later
  });
}
