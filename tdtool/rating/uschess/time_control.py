"""Whether a time control makes a section dual-rated (footnote 1)."""

from tdtool.tournament.time_control import read_time_control

DUAL_RATED = range(30, 66)  # minutes of main time plus seconds of delay or increment


def is_dual_rated(time_control: str) -> bool:
    """False for a text that is anything but one time control."""
    control = read_time_control(time_control)
    return control is not None and control.length in DUAL_RATED
