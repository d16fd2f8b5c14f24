"""A desktop shortcut that runs a command with no terminal, in each system's own way. All of these raise OSError."""

import plistlib
import re
import shlex
import shutil
import struct
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from tdtool.shipped import shipped_folder

NAME, PURPOSE = "tdtool", "Pair, rank and rate chess tournaments"
ICON_PIXELS = 128


def make_shortcuts(arguments: Sequence[str]) -> list[Path]:
    """For this Python with these arguments. An earlier shortcut is replaced."""
    python, desktop = Path(sys.executable), platformdirs.user_desktop_path()
    if sys.platform == "win32":
        windowless = python.with_name("pythonw.exe")
        menu = platformdirs.user_data_path(roaming=True) / "Microsoft/Windows/Start Menu/Programs"
        command, make = [str(windowless if windowless.exists() else python), *arguments], windows_link
    elif sys.platform == "darwin":
        menu, command, make = Path.home() / "Applications", [str(python), *arguments], mac_app
    else:
        menu, command, make = platformdirs.user_data_path("applications"), [str(python), *arguments], desktop_entry
    menu.mkdir(parents=True, exist_ok=True)
    return [make(folder, command) for folder in (desktop, menu) if folder.is_dir()]


def desktop_entry(folder: Path, command: Sequence[str]) -> Path:
    """By freedesktop.org's Desktop Entry Specification."""
    quoted = ('"{}"'.format(re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%")) for word in command)
    keys = {
        "Type": "Application",
        "Name": NAME,
        "Comment": PURPOSE,
        "Exec": " ".join(quoted),
        "Icon": str(_icon()),
        "Terminal": "false",
        "Categories": "Game;BoardGame;",
    }
    lines = (f"{key}={text}".replace("\\", "\\\\").replace("\n", "\\n") for key, text in keys.items())
    path = folder / f"{NAME}.desktop"
    path.write_text("\n".join(["[Desktop Entry]", *lines, ""]), encoding="utf-8")
    path.chmod(0o755)
    if gio := shutil.which("gio"):  # or GNOME asks before it runs one that lies on the desktop
        with suppress(subprocess.SubprocessError):
            subprocess.run([gio, "set", path, "metadata::trusted", "true"], capture_output=True, timeout=5)
    return path


def mac_app(folder: Path, command: Sequence[str]) -> Path:
    """Its script ends at once, because macOS does not run an app again that it takes to be running."""
    contents, picture = folder / f"{NAME}.app" / "Contents", _icon().read_bytes()
    about = {
        "CFBundleName": NAME,
        "CFBundleIdentifier": f"local.{NAME}",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": NAME,
        "CFBundleIconFile": NAME,
        "LSUIElement": True,  # no icon in the Dock
        "LSArchitecturePriority": ["arm64", "x86_64"],  # or a script is taken for an Intel program
    }
    files = {
        "Info.plist": plistlib.dumps(about),
        f"MacOS/{NAME}": f"#!/bin/sh\nnohup {shlex.join(command)} >/dev/null 2>&1 &\n".encode(),
        f"Resources/{NAME}.icns": struct.pack(">4sI4sI", b"icns", len(picture) + 16, b"ic07", len(picture) + 8)
        + picture,
    }
    for name, data in files.items():
        (contents / name).parent.mkdir(parents=True, exist_ok=True)
        (contents / name).write_bytes(data)
    (contents / "MacOS" / NAME).chmod(0o755)
    return contents.parent


def windows_link(folder: Path, command: Sequence[str]) -> Path:
    import pythoncom
    from win32com.shell import shell

    picture, icon = _icon().read_bytes(), platformdirs.user_data_path(NAME, appauthor=False) / f"{NAME}.ico"
    icon.parent.mkdir(parents=True, exist_ok=True)
    icon.write_bytes(
        struct.pack("<3H4B2H2I", 0, 1, 1, ICON_PIXELS, ICON_PIXELS, 0, 0, 1, 32, len(picture), 22) + picture
    )
    path = folder / f"{NAME}.lnk"
    try:
        link = pythoncom.CoCreateInstance(
            shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
        )
        link.SetPath(command[0])
        link.SetArguments(subprocess.list2cmdline(command[1:]))
        link.SetWorkingDirectory(str(Path.home()))
        link.SetDescription(PURPOSE)
        link.SetIconLocation(str(icon), 0)
        link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(path), 0)
    except pythoncom.com_error as error:
        raise OSError(None, error.strerror, str(path)) from error
    return path


def _icon() -> Path:
    return shipped_folder("extension") / "icons" / f"{ICON_PIXELS}.png"
