// Whether the page is dark. The browser's own preference does not tell: sites have their own setting.

const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const painted = new Map();

export function pageIsDark() {
  const [body, root] = [document.body, document.documentElement].map((element) => getComputedStyle(element));
  const background = [body, root].map((style) => paint(style.backgroundColor)).find(({ opaque }) => opaque);
  // With a picture or nothing behind it, light text means a dark page.
  return background ? !background.light : paint(body.color).light;
}

/** Painting reads every notation of colour, such as oklch(). */
function paint(colour) {
  if (!painted.has(colour)) {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
    painted.set(colour, { light: red + green + blue > 3 * 128, opaque: alpha > 128 });
  }
  return painted.get(colour);
}
