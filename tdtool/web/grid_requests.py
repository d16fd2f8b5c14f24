"""What a grid of players sends, be it the roster or the club's list. There, an `entry` is a member's number."""

from pydantic import BaseModel, Field

from tdtool.web.lists import Picked


class Row(BaseModel):
    entry: int | None
    texts: dict[str, str]


class Edits(BaseModel):
    rows: list[Row] = Field(min_length=1)


class Paste(BaseModel):
    text: str
    entries: list[int]
    keys: list[str]
    replace: bool = False


class Removal(BaseModel):
    entries: list[int] = Field(min_length=1)


class Pick(Picked):
    entry: int | None
