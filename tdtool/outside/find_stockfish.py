"""Finding Stockfish on this computer."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from tdtool.errors import EngineTrouble

VARIABLE = "TDTOOL_STOCKFISH"


def find_stockfish(setting: str | None) -> Path:
    """The program named by the environment variable or else the setting; with neither, the one installed.

    A choice that names nothing is an error: falling back would give another engine's numbers unasked.
    """
    for source, choice in ((VARIABLE, os.environ.get(VARIABLE)), ("The engine setting", setting)):
        if not choice:
            continue
        if program := program_at(choice):
            return program
        raise EngineTrouble(
            f"{source} names {choice}, which is not a program. Correct or clear it. {how_to_install()}",
            code="no_engine",
        )
    if program := next(filter(None, map(program_at, _usual_places())), None):
        return program
    raise EngineTrouble(f"Stockfish was not found. {how_to_install()}", code="no_engine")


def program_at(place: str | Path) -> Path | None:
    """The program at a path, of that name on PATH, or called stockfish… in a folder."""
    path = os.path.expanduser(place)  # noqa: PTH111  (pathlib's raises on "~nobody" and drops "./")
    try:
        if found := shutil.which(path):
            return Path(found).absolute()
        if not Path(path).is_absolute():
            return None
        # The makers' downloads are named for the processor, as in stockfish-windows-x86-64-avx2.exe.
        inside = sorted(Path(path).glob("[Ss]tockfish*"))
        return next((program for program in inside if shutil.which(str(program))), None)
    except (OSError, ValueError):
        return None


def how_to_install() -> str:
    if sys.platform == "win32":
        command = "winget install Stockfish.Stockfish"
    elif sys.platform == "darwin":
        command = "brew install stockfish"
    else:
        command = "sudo apt install stockfish"
    return (
        f"To install Stockfish, run “{command}”, or download it from https://stockfishchess.org/download "
        "and enter its path on tdtool's Review page."
    )


def _usual_places() -> Iterator[str | Path]:
    yield "stockfish"
    if sys.platform == "win32":
        for variable in ("ProgramFiles", "ProgramFiles(x86)"):
            if folder := os.environ.get(variable):
                yield Path(folder, "Stockfish")
        if folder := os.environ.get("LOCALAPPDATA"):
            yield Path(folder, "Programs", "Stockfish")
            yield Path(folder, "Microsoft", "WinGet", "Links")
            yield from sorted(Path(folder, "Microsoft", "WinGet", "Packages").glob("Stockfish.*/stockfish"))
        yield "~/scoop/shims"
        yield Path(os.environ.get("PROGRAMDATA", "C:/ProgramData"), "chocolatey", "bin")
    else:
        # A program started from the desktop has a shorter PATH than a terminal, and few have Debian's games.
        folders = ("/usr/games", "/usr/local/bin", "/usr/bin", "/opt/homebrew/bin", "/opt/local/bin", "/snap/bin")
        yield from (f"{folder}/stockfish" for folder in (*folders, "~/.local/bin"))
