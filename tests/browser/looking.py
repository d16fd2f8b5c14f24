"""Looking at a page as axe does, and for names that have become markup or have moved their neighbours."""

from functools import cache
from pathlib import Path

from tests.furnished.texts import LAST_WORD
from tests.running import ROOT

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 768}
MODES = {
    "light phone": ("light", PHONE),
    "dark laptop": ("dark", LAPTOP),
    "dark phone": ("dark", PHONE),
    "light laptop": ("light", LAPTOP),
}


@cache
def scripts():
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    assert axe.exists(), "axe is not installed: run `python3 run.py test`, or `npm ci`"
    return ";\n".join(each.read_text(encoding="utf-8") for each in (axe, Path(__file__).with_suffix(".js")))


def set_mode(tab, mode):
    scheme, size = MODES[mode]
    tab.emulate_media(color_scheme=scheme)
    if tab.viewport_size != size:
        tab.set_viewport_size(size)


def faults_of(tab, host=None):
    """The page must have `scripts()`. With `host`, only that element's shadow tree is ours.

    On a laptop a wide table may widen the page, which keeps its headings in sight.
    """
    return tab.evaluate(
        """async ([word, phone, host]) => {
            const { drawn, violations, sideways, disorder, markup } = looking;
            await drawn();
            const root = host ? document.querySelector(host).shadowRoot : document.body;
            const width = phone && !host ? sideways() : [];
            return [...width, ...disorder(word, root), ...markup(root), ...(await violations(host ?? document))];
        }""",
        [LAST_WORD, tab.viewport_size == PHONE, host],
    )
