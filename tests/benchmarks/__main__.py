"""Measures tdtool beside its peers, at the usual size and ten times it, and prints a Markdown table."""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import table
from tests.benchmarks.cases import all_cases
from tests.benchmarks.harness import compare


def main():
    parser = argparse.ArgumentParser("python3 run.py bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only the cases whose names begin so")
    parser.add_argument("--usual", action="store_true", help="leave out the large size")
    parser.add_argument("--bbp-pairings", type=Path, metavar="PATH", help="also pair beside this program")
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("memory and processor time are read from /proc, so this needs Linux")
    cases = all_cases(options.bbp_pairings and options.bbp_pairings.resolve())
    for name in options.names:
        if not any(case.name.startswith(name) for case in cases):
            parser.error(f"no case's name begins with {name}. There are: {', '.join(case.name for case in cases)}")
    chosen = [case for case in cases if case.name.startswith(tuple(options.names) or "")]
    started, load, differing = time.perf_counter(), os.getloadavg()[0], []
    print(table.HEAD, flush=True)
    with tempfile.TemporaryDirectory(prefix="tdtool-bench-") as scratch:
        for case in chosen:
            usual = None
            for size in case.sizes[:1] if options.usual else case.sizes:
                found = compare(case, size, Path(scratch))
                print(table.row(found, usual), flush=True)
                differing += [case.name] * (found.agrees is False)
                usual = found
    print(f"\n{table.machine((time.perf_counter() - started) / 60, load)}")
    if differing:
        sys.exit(f"The answers differ in: {', '.join(dict.fromkeys(differing))}")


if __name__ == "__main__":
    main()
