// Any page that shows or links a PGN, read only on a click. Such a page has no status, so a game's result decides.
// A choice is { title, pgn } for a game, or { title, url } for a file that has not been fetched.

import { gamesIn } from "./pgn.js";

const MAX_FILE_BYTES = 20_000_000;
const PATIENCE_MS = 20_000;
// Where viewers keep a PGN that the page's text does not show.
const HOLDERS = 'textarea, [data-pgn], .pgn, script[type*="pgn"]';

/** Gives `{ choices }` or `{ refusal }`. */
export function gamesOnPage() {
  const held = [...document.querySelectorAll(HOLDERS)].map(
    (node) => node.dataset.pgn ?? node.value ?? node.textContent,
  );
  return choicesOf([document.body?.innerText ?? "", ...held].flatMap(gamesIn), linkedFiles(), "page");
}

export async function gamesBehindLink(url) {
  let file;
  try {
    const response = await fetch(url, { referrerPolicy: "no-referrer", signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!response.ok) return { refusal: `The linked file could not be fetched: error ${response.status}.` };
    file = await response.blob();
  } catch {
    return {
      refusal: "The browser did not let this page fetch the linked file. Download it and paste the game below.",
    };
  }
  if (file.size > MAX_FILE_BYTES) return { refusal: "The linked file is larger than 20 MB." };
  return choicesOf(gamesIn(decode(await file.arrayBuffer())), [], "file");
}

function choicesOf(games, files, where) {
  // A page can hold one game twice, as text and for its viewer.
  const finished = new Map(games.filter((game) => game.finished).map((game) => [game.pgn.replace(/\s/g, ""), game]));
  const choices = [...[...finished.values()].map((game) => ({ title: titleOf(game), pgn: game.pgn })), ...files];
  if (choices.length) return { choices };
  if (games.length) return { refusal: "A game without a result counts as in progress, and is not reviewed." };
  return { refusal: `No PGN was found ${where === "page" ? "on this page" : "in the linked file"}.` };
}

function titleOf({ tags, result, pgn }) {
  const known = (name) => (/[^?.\s-]/.test(tags.get(name) ?? "") ? tags.get(name) : null);
  const players = known("white") || known("black") ? `${known("white") ?? "?"} – ${known("black") ?? "?"}` : null;
  const opening = `${pgn
    .replace(/\[.*?\]/g, "")
    .trim()
    .slice(0, 30)}…`;
  return [players ?? known("event") ?? opening, result, known("round") && `round ${known("round")}`]
    .filter(Boolean)
    .join(", ");
}

function linkedFiles() {
  const links = [...document.querySelectorAll("a[href]")].filter(
    (link) =>
      /^(?:https?|blob|data):$/.test(link.protocol) && [link.pathname, link.search, link.download].some(isPgnName),
  );
  const choice = (link) => ({
    title: `File: ${link.innerText.trim() || link.pathname.split("/").pop()}`,
    url: link.href,
  });
  return [...new Map(links.map((link) => [link.href, choice(link)])).values()];
}

function isPgnName(name) {
  return /\.pgn$/i.test(name);
}

/** The PGN standard asks for Latin-1; most programs now write UTF-8. */
function decode(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
