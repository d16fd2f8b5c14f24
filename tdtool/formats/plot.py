"""A plain SVG chart of chances. Its own colours serve a saved file; on a page, the style sheet's replace them."""

from collections.abc import Iterable, Sequence
from typing import Literal
from xml.etree.ElementTree import Element, SubElement, tostring

Ink = Literal["first", "second", "level", "model", "m0", "m1", "m2", "m3"]
Anchor = Literal["start", "middle", "end"]
XY = tuple[float, float]

INKS: dict[Ink, str] = {
    **dict.fromkeys(("first", "model"), "#176b4b"),
    **dict.fromkeys(("second", "m1"), "#a85c00"),
    "level": "#8b948e",
    "m0": "#1c6fae",
    "m2": "#8e44ad",
    "m3": "#c62828",
}
LEFT, RIGHT, TOP, BOTTOM = 44, 16, 14, 40


class Plot:
    """`y` runs from 0 to `top`, and is labelled in percent."""

    def __init__(
        self, title: str, x: XY, top: float = 1, size: tuple[int, int] = (640, 250), step: float = 0.25
    ) -> None:
        self._x, self._top, (self.width, self.height) = x, top, size
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {size[0]} {size[1]}", role="img")
        self._root.attrib |= {
            "class": "chances-plot",
            "aria-label": title,
            "font-family": "sans-serif",
            "font-size": "12",
        }
        for line in range(round(top / step) + 1):
            y = self.y(line * step)
            self._add("line", "grid", x1=LEFT, x2=self.width - RIGHT, y1=y, y2=y, stroke="#dfe3df")
            self.text(LEFT - 6, y + 4, f"{round(100 * line * step, 1):g}%", "end")

    def x(self, value: float) -> float:
        low, high = self._x
        return round(LEFT + (self.width - LEFT - RIGHT) * (value - low) / ((high - low) or 1), 1)

    def y(self, value: float) -> float:
        return round(TOP + (self.height - TOP - BOTTOM) * (1 - value / self._top), 1)

    def axis(self, ticks: Iterable[tuple[float, str]], caption: str) -> None:
        for value, label in ticks:
            self.text(self.x(value), self.y(0) + 16, label)
        self.text((LEFT + self.width - RIGHT) / 2, self.height - 5, caption)

    def text(self, x: float, y: float, words: str, anchor: Anchor = "middle", ink: Ink | None = None) -> None:
        fill = INKS[ink] if ink else "#59635e"
        self._add("text", f"filled {ink} named" if ink else "", x=x, y=y, fill=fill, text_anchor=anchor).text = words

    def line(self, points: Sequence[XY], ink: Ink, *, dashed: bool = False, width: float = 2) -> None:
        path = " ".join(f"{self.x(x)},{self.y(y)}" for x, y in points)
        line = self._add("polyline", f"stroked {ink}", points=path, fill="none", stroke=INKS[ink], stroke_width=width)
        line.attrib |= {"stroke-linejoin": "round"} | ({"stroke-dasharray": "5 4"} if dashed else {})

    def dot(self, point: XY, ink: Ink, hint: str, radius: float = 3.5, opacity: float = 1) -> None:
        x, y = self.x(point[0]), self.y(point[1])
        dot = self._add("circle", f"filled {ink}", cx=x, cy=y, r=round(radius, 1), fill=INKS[ink], opacity=opacity)
        SubElement(dot, "title").text = hint

    def bar(self, x: float, value: float, ink: Ink, hint: str) -> None:
        left, right, top = self.x(x - 0.4), self.x(x + 0.4), self.y(value)
        size = {"width": round(right - left, 1), "height": round(max(0.5, self.y(0) - top), 1)}
        SubElement(self._add("rect", f"filled {ink}", x=left, y=top, fill=INKS[ink], **size), "title").text = hint

    def __str__(self) -> str:
        # XML has no way to write a control character, and a name can hold one.
        return "".join(each for each in tostring(self._root, encoding="unicode") if each >= " ")

    def _add(self, tag: str, classes: str, **attributes: object) -> Element:
        written = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        return SubElement(self._root, tag, written | ({"class": classes} if classes else {}))
