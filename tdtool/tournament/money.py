"""Amounts of money, in whole cents of whatever currency the event uses."""

import re

from tdtool.errors import BadInput

MAX_CENTS = 10**11
AMOUNT = re.compile(r"([0-9]{1,3}(?:([ ,.'’])[0-9]{3})(?:\2[0-9]{3})*|[0-9]+)(?:[.,]([0-9]{1,2}|-))?")


def parse_cents(text: str) -> int | None:
    """Reads 1250, 1,250.50, 1.250,50 and $12.5. Empty is None."""
    bare = " ".join(text.split()).strip("$€£₹¥ ")
    if not text.strip():
        return None
    found = AMOUNT.fullmatch(bare) if len(bare) < 20 else None
    cents = found and int(re.sub("[^0-9]", "", found[1]) + (found[3] or "").strip("-").ljust(2, "0"))
    if cents is None or cents > MAX_CENTS:
        raise BadInput(f"“{text[:40]}” is not an amount of money. Write it like 250 or 62.50.")
    return cents


def money_text(cents: int) -> str:
    whole, part = divmod(abs(cents), 100)
    return f"{'−' * (cents < 0)}{whole:,}.{part:02}"
