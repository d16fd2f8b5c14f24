// The Follow live page: asks for the tiles that have changed, and draws those that are in sight.

import { unmarked } from "./direction.js";
import { drawTile, occasionOf } from "./live_tile.js";
import { html } from "./nodes.js";
import { pause } from "./pause.js";

const POLL_MS = 1000;
const PATIENCE_MS = 10_000;
const UNREACHABLE = "tdtool is not answering, so these boards are standing still.";

const part = (id) => document.getElementById(id);
const live = part("live");
// By id: the tile, its place on the wall, whether that is in sight, and whether it is drawn as the tile is now.
const places = new Map();
let version = 0;
let mixed = false;

const sight = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const place = places.get(Number(target.dataset.tile));
      if (place) draw(Object.assign(place, { inSight: isIntersecting }));
    }
  },
  { rootMargin: "100%", scrollMargin: "100%" },
);

function draw(place) {
  // A click is lost if its button is replaced between the press and the release.
  if (place.drawn || !place.inSight || place.node.querySelector("button:active")) return;
  const focused = place.node.contains(document.activeElement);
  place.node.replaceChildren(drawTile(place.tile, mixed));
  if (focused) place.node.querySelector("button")?.focus({ preventScroll: true });
  place.drawn = true;
}

function update({ tiles, order }) {
  for (const tile of tiles) {
    if (!places.has(tile.id)) places.set(tile.id, { node: html("div", { "data-tile": tile.id }) });
    Object.assign(places.get(tile.id), { tile, drawn: false });
  }
  if (order) arrange(order);
  places.forEach(draw);
}

function arrange(order) {
  for (const [id, { node }] of places) {
    if (order.includes(id)) continue;
    sight.unobserve(node);
    places.delete(id);
  }
  const occasions = new Set([...places.values()].map(({ tile }) => occasionOf(tile)));
  mixed = occasions.size > 1;
  part("occasion").textContent = (!mixed && [...occasions][0]) || "Live boards";
  part("wall").replaceChildren(...order.map((id) => places.get(id).node));
  for (const place of places.values()) {
    place.drawn = false;
    sight.observe(place.node);
  }
}

function say(id, text) {
  part(id).hidden = !text;
  if (unmarked(part(id).textContent) !== text) part(id).textContent = text;
}

function waitingText(seconds) {
  if (seconds === null) return "Waiting for games in the file…";
  const whole = Math.ceil(seconds);
  return whole ? `The first moves show in ${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}` : "Setting up the boards…";
}

async function ask() {
  const response = await fetch(`${live.dataset.boards}?since=${version}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
  return response.ok ? response.json() : null;
}

async function follow() {
  for (; ; await pause(POLL_MS)) {
    const answer = await ask().catch(() => null);
    if (!answer) {
      say("live-trouble", UNREACHABLE);
      continue;
    }
    // Stopped in another tab, or tdtool was restarted. Not a reload, which would send a refused form again.
    if (answer.broadcast !== live.dataset.broadcast) return location.replace(location.pathname);
    update(answer);
    version = answer.version;
    const trouble = answer.file_trouble;
    say("live-trouble", trouble ? `Trouble with the file: ${trouble}. The boards keep what was last read, and tdtool keeps trying.` : "");
    say("waiting", places.size ? "" : waitingText(answer.first_in));
    part("no-engine").hidden = !answer.no_engine;
  }
}

const resize = () => (live.dataset.size = part("size").value);
part("size").addEventListener("change", resize);
addEventListener("pageshow", resize);
part("full-screen").addEventListener("click", () => live.requestFullscreen());

follow();
