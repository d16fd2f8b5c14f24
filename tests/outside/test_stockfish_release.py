import platform
import tarfile

import pytest

from tdtool.errors import EngineTrouble
from tdtool.outside.stockfish_release import LINUX_X86, MIRROR_VARIABLE, Build, official_release, unpack
from tests.releases import PROGRAMS, TAR, ZIP, packed


@pytest.mark.parametrize(
    ("system", "machine", "programs"),
    [
        ("Windows", "AMD64", ["stockfish-windows-x86-64-universal.exe"]),
        ("Windows", "ARM64", ["stockfish-windows-arm64-universal.exe", "stockfish-windows-x86-64-universal.exe"]),
        ("Windows", "x86", []),
        ("Darwin", "arm64", ["stockfish-macos-universal"]),
        ("Linux", "aarch64", ["stockfish-linux-arm64-universal"]),
        ("Linux", "armv7l", []),
        ("FreeBSD", "amd64", []),
    ],
)
def test_the_builds_for_a_computer(monkeypatch, system, machine, programs):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    assert [build.program for build in official_release().builds] == programs


def test_a_mirror_replaces_the_address(monkeypatch):
    monkeypatch.setenv(MIRROR_VARIABLE, "file:///stick/")
    assert official_release().address == "file:///stick"


@pytest.mark.parametrize("name", [TAR, ZIP])
def test_only_the_program_and_its_licence_leave_the_archive(tmp_path, name):
    folder = tmp_path / "scratch"
    folder.mkdir()
    others = {"../escaped": b"x", f"{tmp_path}/absolute": b"x", "stockfish/src/main.cpp": b"x"}
    (folder / name).write_bytes(packed(name, {**others, PROGRAMS[name]: b"program", "stockfish/Copying.txt": b"GPL"}))
    unpack(Build(name, 0, ""), folder / name, folder / "program")
    found = {path.name: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file() and path.name != name}
    assert found == {"program": b"program", "Copying.txt": b"GPL"}


def test_a_link_is_not_taken_for_the_program(tmp_path):
    link = tarfile.TarInfo(PROGRAMS[TAR])
    link.type, link.linkname = tarfile.SYMTYPE, "Copying.txt"
    with tarfile.open(tmp_path / TAR, "w:gz") as tar:
        tar.addfile(tarfile.TarInfo("stockfish/Copying.txt"))
        tar.addfile(link)
    with pytest.raises(EngineTrouble, match="universal could not be taken out"):
        unpack(LINUX_X86, tmp_path / TAR, tmp_path / "program")
