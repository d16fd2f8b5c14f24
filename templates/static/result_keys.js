// The keys and buttons that stand for results.

const RESULTS = new Map([["d", "½–½"], ["½", "½–½"]]);
for (const button of document.querySelectorAll("#keys [data-keys]")) {
  for (const key of button.dataset.keys.split(" ")) RESULTS.set(key === "Del" ? "Delete" : key, button.dataset.result);
}

/** The result for a key: "" for none yet, and undefined if the key is no result. */
export function resultOf(key) {
  return RESULTS.get(key);
}

export function onResultButton(choose) {
  document.querySelector("#keys").addEventListener("click", (event) => {
    const button = event.target.closest("[data-result]");
    // The second click of a double click would land on the next game.
    if (button && event.detail < 2) choose(button.dataset.result);
  });
  document.querySelector("#other-result").addEventListener("change", ({ target }) => {
    const result = target.value;
    target.value = "";
    choose(result);
  });
}
