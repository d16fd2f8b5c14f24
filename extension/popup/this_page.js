// The button that reviews the game on the open page. Opening the popup grants access to that one tab.

import { html } from "../page/elements.js";

const message = document.querySelector("#page-message");
const list = document.querySelector("#choices");

async function askPage(choice) {
  try {
    const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
    await chrome.scripting.executeScript({ target: { tabId: tab.id }, files: ["/content.js"] });
    return await chrome.tabs.sendMessage(tab.id, { choice });
  } catch {
    return { refusal: "The browser does not let extensions read this page. Paste its PGN below." };
  }
}

async function review(choice) {
  message.textContent = "Looking for the game…";
  const { choices, refusal } = await askPage(choice);
  if (choices) list.replaceChildren(...choices.map(choiceItem));
  else if (!choice) list.replaceChildren();
  message.textContent = refusal ?? (choices ? "Which game?" : "The review is on the page.");
}

function choiceItem(choice) {
  const button = html("button", { type: "button" }, choice.title);
  button.addEventListener("click", () => review(choice));
  return html("li", {}, button);
}

document.querySelector("#this-page").addEventListener("click", () => review());
