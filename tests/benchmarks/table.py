"""The results as Markdown."""

import os
import platform
import re
import sqlite3
from importlib.metadata import version
from pathlib import Path

COLUMNS = ("Case", "Size", "tdtool", "Growth", "Peer", "The peer's figures", "Ratios", "Answers")
HEAD = f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|"
PACKAGES = ("gacrux", "chess", "openpyxl", "python-calamine", "sqlite-utils", "flask", "numpy")
ANSWERS = {True: "same", False: "**differ**", None: ""}


def row(found, usual=None):
    """`usual` is the same case's comparison at the usual size, in the row above."""
    case, ours, peer = found.case, found.ours, found.peer
    theirs = ratios = ""
    if peer:
        pairs = (ours.clock, peer.clock), (ours.processor, peer.processor), (ours.megabytes, peer.megabytes)
        theirs, ratios = figures(peer), " / ".join(rounded(own / other) for own, other in pairs)
    elif case.peer:
        theirs, ratios = f"over {case.limit} s", f"under {rounded(ours.clock / case.limit)}"
    cells = (
        "" if usual else f"{case.title} (`{case.name}`)",
        f"{found.size:,} {case.unit}".removesuffix("s" * (found.size == 1)) if found.size else "",
        figures(ours),
        f"×{rounded(ours.processor / usual.ours.processor)}" if usual else "",
        "" if usual else case.peer_name,
        theirs,
        ratios,
        ANSWERS[found.agrees],
    )
    return f"| {' | '.join(cells)} |"


def figures(measurement):
    return f"{duration(measurement.clock)} / {duration(measurement.processor)} / {measurement.megabytes:,.0f} MB"


def duration(seconds):
    return f"{rounded(seconds)} s" if seconds >= 0.995 else f"{rounded(1000 * seconds)} ms"


def rounded(number):
    """To two digits, which is as far as runs agree."""
    return f"{float(f'{number:.2g}'):,g}"


def machine(minutes, load):
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return (
        f"Measured on {os.cpu_count()} cores ({named[1] if named else platform.machine()}) in {minutes:.0f} min, "
        f"from a load average of {load:.1f}.\nPython {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"{packages}."
    )
