"""The table of how positions ended, as JSON: the raw counts, and what they were made from."""

import json
import re
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, TypeAdapter, ValidationError

from tdtool.errors import BadInput
from tdtool.forecast.endings import BANDS, Endings, Tested
from tdtool.review.insights.outline import PHASES, Phase

FILE_NAME = "endings.json"
Bands = Annotated[
    list[tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt]], Field(min_length=BANDS, max_length=BANDS)
]


@dataclass(frozen=True)
class EndingsFile:
    """`source` names the games, and `evaluations` the engine and its depth."""

    source: str
    evaluations: str
    games: int
    tested: Tested | None
    counts: Annotated[dict[Phase, Bands], Field(min_length=len(PHASES))]
    format: Literal[1] = 1

    @cached_property
    def endings(self) -> Endings:
        return Endings(self.counts)

    @property
    def positions(self) -> int:
        return sum(sum(band) for bands in self.counts.values() for band in bands)


def write_endings(table: EndingsFile) -> bytes:
    text = json.dumps(asdict(table), indent=1, ensure_ascii=False)
    return (re.sub(r"\[\s+(\d+),\s+(\d+),\s+(\d+)\s+\]", r"[\1, \2, \3]", text) + "\n").encode()


def read_endings(data: bytes, filename: str) -> EndingsFile:
    try:
        return TypeAdapter(EndingsFile).validate_json(data.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        raise BadInput(
            f"{filename} is no table of endings ({where}: {first['msg']}). Make it again, or delete it."
        ) from error


@cache
def shipped_endings() -> EndingsFile:
    return read_endings((Path(__file__).parent.parent / "forecast" / FILE_NAME).read_bytes(), FILE_NAME)
