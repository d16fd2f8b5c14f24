"""What Linux tells of a process and those under it."""

import os
from contextlib import suppress
from pathlib import Path


def descendants(pid):
    found = []
    with suppress(OSError):  # any of them may end meanwhile
        for task in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                found += map(int, (task / "children").read_text().split())
    return [*found, *(each for child in found for each in descendants(child))]


def peak_megabytes(pid):
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return 0


def forget_own_peak():
    Path("/proc/self/clear_refs").write_text("5")


def processor_seconds(pid):
    """With those of the children that it has waited for."""
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return 0
