// Moving the panel by pointer or keyboard, and keeping it on the screen.
// A place is measured from the nearer edges, so a panel in a corner stays there when it folds or the window grows.

export const FIRST_PLACE = { right: 16, bottom: 16 };

const STEP = 24;
const ARROWS = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, -STEP], ArrowDown: [0, STEP] };

/** `header` is dragged; `grip`, a button in it, takes the arrow keys. */
export function makeMovable({ panel, header, grip, place, signal }) {
  const room = () => {
    const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
    const { width, height } = panel.getBoundingClientRect();
    return { across: clientWidth - width, down: clientHeight - height };
  };
  const apply = () => {
    const { across, down } = room();
    for (const [edge, most] of Object.entries({ left: across, right: across, top: down, bottom: down })) {
      panel.style[edge] = edge in place ? `${Math.max(0, Math.min(place[edge], most))}px` : "auto";
    }
  };
  const moveTo = (left, top) => {
    const { across, down } = room();
    place = {
      ...(left < across / 2 ? { left } : { right: across - left }),
      ...(top < down / 2 ? { top } : { bottom: down - top }),
    };
    apply();
  };
  const remember = () => chrome.storage.local.set({ place });

  let held = null;
  header.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || (event.target.closest("button") ?? grip) !== grip) return;
    const { left, top } = panel.getBoundingClientRect();
    held = { x: event.clientX - left, y: event.clientY - top };
    header.setPointerCapture(event.pointerId);
  });
  header.addEventListener("pointermove", (event) => held && moveTo(event.clientX - held.x, event.clientY - held.y));
  header.addEventListener("lostpointercapture", () => {
    held = null;
    remember();
  });
  grip.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const { left, top } = panel.getBoundingClientRect();
    moveTo(left + step[0], top + step[1]);
    remember();
  });

  const sizes = new ResizeObserver(apply);
  sizes.observe(panel);
  window.addEventListener("resize", apply, { signal });
  signal.addEventListener("abort", () => sizes.disconnect());
}
