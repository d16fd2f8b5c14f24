"""The manual's Markdown as pages of the app, and searching it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tdtool.tournament.values import fold

CONTENTS = "README"
EXCERPT = 220
PAGE_LINK = re.compile(r"^([\w-]+)\.md(?=#|$)")
TABLE_BOX = '<div class="sheet scrolls" tabindex="0"><table>'


@dataclass(frozen=True, slots=True)
class Part:
    """What stands under one heading."""

    anchor: str
    heading: str
    level: int
    paragraphs: list[str]


@dataclass(frozen=True, slots=True)
class ManualPage:
    name: str
    html: str
    parts: list[Part]

    @property
    def title(self) -> str:
        return self.parts[0].heading


@dataclass(frozen=True, slots=True)
class Found:
    page: ManualPage
    part: Part
    excerpt: str


def read_page(name: str, text: str) -> ManualPage:
    """Links and pictures stay relative, so all pages must be served from one folder. HTML in the text stays text."""
    markdown, parts = MarkdownIt("commonmark", {"html": False}).enable("table"), list[Part]()
    tokens = markdown.parse(text)
    for before, token in zip(tokens, tokens[1:], strict=False):  # noqa: RUF007
        if before.type == "heading_open":
            parts.append(Part(anchor_of(_words(token)), _words(token), int(before.tag[1]), []))
            before.attrSet("id", parts[-1].anchor)
        elif token.type in ("inline", "fence"):
            parts[-1].paragraphs.append(_words(token))
        token.attrs.pop("style", None)  # a column's alignment, which the pages' policy forbids
        for link in (each for each in token.children or () if each.type == "link_open"):
            link.attrSet("href", PAGE_LINK.sub(r"\1", str(link.attrs["href"])))
    html = markdown.renderer.render(tokens, markdown.options, {})
    for plain, scrolling in (("<table>", TABLE_BOX), ("</table>", "</table></div>"), ("<pre>", '<pre tabindex="0">')):
        html = html.replace(plain, scrolling)
    return ManualPage(name, html, parts)


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that one link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def search(pages: Iterable[ManualPage], typed: str) -> list[Found]:
    """The parts that have every word. Those with the words in their headings come first."""
    found = _scored(pages, fold(typed).split()) if typed.strip() else ()
    return [each for _, each in sorted(found, key=lambda scored: -scored[0])]


def _scored(pages: Iterable[ManualPage], words: list[str]) -> Iterator[tuple[int, Found]]:
    for page, part in ((each, part) for each in pages for part in each.parts if each.name != CONTENTS):
        heading, title, texts = fold(part.heading), fold(page.title), [fold(each) for each in part.paragraphs]
        whole = " ".join([heading, *texts])
        if any(word in whole for word in words) and all(word in whole or word in title for word in words):
            score = sum(10 * (word in heading) + 4 * (word in title) + min(whole.count(word), 5) for word in words)
            hits = [sum(word in text for word in words) for text in texts]
            best = part.paragraphs[hits.index(max(hits))] if hits else ""
            yield score, Found(page, part, best if len(best) <= EXCERPT else best[:EXCERPT].rpartition(" ")[0] + " …")


def _words(token: Token) -> str:
    if token.children is None:
        return token.content
    return "".join(" " if each.type == "softbreak" else each.content for each in token.children)
