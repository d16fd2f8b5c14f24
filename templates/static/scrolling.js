// A box that scrolls is a stop for Tab, so that the arrows can scroll it. One that fits is none.

const BOXES = ".sheet, .scrolls, .wide-plot, .norm-sheet .wide, .bracket-sheet, .parts .rows, .at-cursor, #preview";
const stops = new WeakSet();

function adjust(box) {
  if (box.hasAttribute("tabindex") && !stops.has(box)) return;
  const beyond = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
  if (!beyond || getComputedStyle(box).overflowX === "visible") return box.removeAttribute("tabindex");
  stops.add(box);
  box.tabIndex = 0;
  if (box.matches("div:not([role])")) Object.assign(box, { role: "group", ariaLabel: box.querySelector("[aria-label]:is(table, svg)")?.ariaLabel ?? "Scrolls" });
}

const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (!target.isConnected) sizes.unobserve(target);
    else for (const each of [target, target.parentElement]) if (each.matches(BOXES)) adjust(each);
  }
});

function watch(part) {
  const inside = part.matches(BOXES) ? [part] : [];
  for (const box of [...inside, ...part.querySelectorAll(BOXES)]) {
    // The content can grow while the box stays as it is.
    for (const each of [box, box.firstElementChild]) if (each) sizes.observe(each);
  }
}

watch(document.body);
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (target.matches(BOXES) && target.firstElementChild) sizes.observe(target.firstElementChild);
    for (const node of addedNodes) if (node instanceof Element) watch(node);
  }
}).observe(document.body, { childList: true, subtree: true });
