"""The prizes that a section announces."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PrizeFund:
    based_on: int | None = None  # a number of entries
