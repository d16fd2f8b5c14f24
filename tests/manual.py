"""The README and the manual, as tests read them."""

import re

from tests.running import ROOT

FILES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in FILES}


def blocks_in(text, language):
    return [
        body for kind, body in re.findall(r"^```(\w*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL) if kind == language
    ]


def commands_in(text):
    return [line for block in blocks_in(text, "sh") for line in block.replace("\\\n", "").splitlines()]
