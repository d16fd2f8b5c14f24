// Keeps right-to-left names from moving what stands beside them, by the rule of tdtool's own pages.

const LETTER = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}]";
const WITHIN_A_NAME = `(?:[,.'’"]|\\u200c|\\u200d){0,2}[ -]?`;
const LAST_LETTER = new RegExp(`(${LETTER})(?!${WITHIN_A_NAME}${LETTER})`, "gu");
const CONTROLS = /[\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

/** Without overrides, and with a left-to-right mark wherever right-to-left text ends. */
export const inOrder = (text) => text.replace(CONTROLS, "").replace(LAST_LETTER, "$1\u200e");
