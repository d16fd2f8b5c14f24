"""The child process that plays out a share of a section's endings."""

import time

from tdtool.actions.pairing import engine_for
from tdtool.actions.workers import report, serve
from tdtool.forecast.event_chances import Tally, simulate
from tdtool.forecast.play_out import PlayOut
from tdtool.outside.apart import packed, unpacked

REPORT_SECONDS = 0.5


def work(**order: str) -> None:
    event, section, odds, seed, runs = unpacked(order)
    with engine_for(section.system) as engine:
        play, tally, due = PlayOut(event, section, engine, odds), Tally(), time.monotonic() + REPORT_SECONDS
        for run in runs:
            simulate(play, seed, [run], tally)
            if run == runs[-1] or time.monotonic() > due:
                report(**packed(tally))
                tally, due = Tally(), time.monotonic() + REPORT_SECONDS


if __name__ == "__main__":
    serve(work)
