// Keeps right-to-left names from moving what stands beside them, in all that a page has or that a script adds.
// A browser draws "A 1–0 B" backwards if A and B are Hebrew. tdtool/formats/direction.py does this for other pages.

const LETTER = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}]";
const WITHIN_A_NAME = `(?:[,.'’"]|\\u200c|\\u200d){0,2}[ -]?`;
const LAST_LETTER = new RegExp(`(${LETTER})(?!${WITHIN_A_NAME}${LETTER})`, "gu");
const CONTROLS = /[\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const CONCERNED = new RegExp(`${LETTER}|${CONTROLS.source}`, "u");

export const unmarked = (text) => text.replace(CONTROLS, "");

/** Without overrides, and with a left-to-right mark wherever right-to-left text ends. */
export const inOrder = (text) => unmarked(text).replace(LAST_LETTER, "$1\u200e");

function putInOrder(part) {
  if (!CONCERNED.test(part.textContent)) return;
  const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  for (let node = part; node; node = texts.nextNode()) {
    if (node instanceof Text && !node.parentElement?.matches("script, textarea")) node.data = inOrder(node.data);
  }
}

putInOrder(document.documentElement);
new MutationObserver((changes) => {
  for (const { addedNodes } of changes) addedNodes.forEach(putInOrder);
}).observe(document.body, { childList: true, subtree: true });
