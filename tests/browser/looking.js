// What a test looks for in a page. Each function gives its faults as sentences.

const shown = (node) => (node ? `<${node.localName} class="${node.getAttribute("class")}"> ${node.textContent.trim().slice(0, 100)}` : "");

async function violations(part = document) {
  const { violations } = await globalThis.axe.run(part, { resultTypes: ["violations"], selectors: false });
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));
}

function sideways() {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth) return [];
  const clipped = (node) => node !== document.body && (getComputedStyle(node.parentElement).overflowX !== "visible" || clipped(node.parentElement));
  const beyond = [...document.body.querySelectorAll("*")].filter((node) => node.getBoundingClientRect().right + scrollX > clientWidth && !clipped(node));
  return [`sideways: by ${scrollWidth - clientWidth} px ${shown(beyond[0])}`];
}

function box(node, index) {
  const range = new Range();
  range.setStart(node, index);
  range.setEnd(node, index + 1);
  return range.getBoundingClientRect();
}

function blockOf(node) {
  const parent = node.parentElement;
  return ["inline", "contents"].includes(getComputedStyle(parent).display) ? blockOf(parent) : parent;
}

/** Whatever follows `word` on its line must stand to the right of it. */
function disorder(word, root = document.body) {
  const [texts, walker, faults] = [[], document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) if (/\S/.test(walker.currentNode.data)) texts.push(walker.currentNode);
  texts.forEach((node, place) => {
    if (node.parentElement.closest("script, textarea")) return;
    if (/[\u202a-\u202e]/.test(node.data)) faults.push(`override: ${shown(node.parentElement)}`);
    for (const { index } of node.data.matchAll(word)) {
      const end = index + word.length;
      if (index === 0 && node.data[end] === ",") continue; // a surname, put before the rest of its name
      const [next, from] = /[^\s\u200e]/.test(node.data.slice(end)) ? [node, end] : [texts[place + 1], 0];
      if (!next || blockOf(next) !== blockOf(node)) continue;
      const [own, other] = [box(node, index), box(next, from + next.data.slice(from).search(/[^\s\u200e]/))];
      if (other.width && Math.abs(own.top - other.top) < own.height / 2 && other.left < own.left) faults.push(`reordered: ${shown(node.parentElement)}`);
    }
  });
  return faults.slice(0, 3);
}

const markup = (root = document) => [...root.querySelectorAll("i#x")].map((node) => `markup: ${shown(node.parentElement)}`);
const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

globalThis.looking = { violations, sideways, disorder, markup, drawn };
