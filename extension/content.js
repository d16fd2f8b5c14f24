// A content script cannot be a module, but it can load one.
(async () => {
  const { watchPage } = await import(chrome.runtime.getURL("page/watch.js"));
  watchPage();
})();
