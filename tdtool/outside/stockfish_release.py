"""The release of Stockfish that tdtool installs: its builds, and taking the program out of one."""

import os
import platform
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from tdtool.errors import EngineTrouble

MIRROR_VARIABLE = "TDTOOL_STOCKFISH_MIRROR"
NAME = "Stockfish 19"
ADDRESS = "https://github.com/official-stockfish/Stockfish/releases/download/sf_19"
LICENCE = "Copying.txt"


@dataclass(frozen=True, slots=True)
class Build:
    archive: str
    size: int
    sha256: str

    @property
    def program(self) -> str:
        """Its name in the archive's folder."""
        return self.archive.removesuffix(".tar.gz").replace(".zip", ".exe")


@dataclass(frozen=True, slots=True)
class Release:
    """`builds` are those for one computer, in the order to try them. There may be none."""

    name: str
    address: str
    builds: tuple[Build, ...]


# The digests are pinned, not fetched: one that comes from the same host as the file proves little.
# Each build holds the code for every generation of its processor, and picks the fastest that runs as it starts.
WINDOWS_X86 = Build(
    "stockfish-windows-x86-64-universal.zip",
    81_431_614,
    "3c8bf1f9ea66a09350a40df4f632288285ac206d99f33ab5842c408fc30b48a7",
)
WINDOWS_ARM = Build(
    "stockfish-windows-arm64-universal.zip",
    80_190_536,
    "8372ad3f0d7276deb2c70f801f541ec7db463219fc6d9c7592864e542aa4f401",
)
MACOS = Build(
    "stockfish-macos-universal.tar.gz",
    82_323_876,
    "a1f0e3bcc5a6927a11fe6fc8e54a779754645f3c2bae2cf13420fd1957adaa77",
)
LINUX_X86 = Build(
    "stockfish-linux-x86-64-universal.tar.gz",
    81_388_977,
    "9defc0d4e55d49c65a6d042f3e571a39fcea499ade6dbe741b53b8c65e03611f",
)
LINUX_ARM = Build(
    "stockfish-linux-arm64-universal.tar.gz",
    80_181_250,
    "fe26cfd1d9db4c8af3d21e24d9ff34cacb31c1f940085a7583da11796f2bac01",
)
LINUX_RISCV = Build(
    "stockfish-linux-riscv64-universal.tar.gz",
    80_241_608,
    "d4b4d118c003bc669a939d9fb208e3ef6b367730fd79a70dbc278b18475df3d1",
)
BUILDS: dict[tuple[str, str], tuple[Build, ...]] = {
    ("Windows", "amd64"): (WINDOWS_X86,),
    ("Windows", "arm64"): (WINDOWS_ARM, WINDOWS_X86),  # Windows 11 emulates the second
    ("Darwin", "x86_64"): (MACOS,),
    ("Darwin", "arm64"): (MACOS,),
    ("Linux", "x86_64"): (LINUX_X86,),
    ("Linux", "aarch64"): (LINUX_ARM,),
    ("Linux", "riscv64"): (LINUX_RISCV,),
}


def official_release() -> Release:
    """For this computer. A mirror changes where the archives come from, never the digests that they must have."""
    address = os.environ.get(MIRROR_VARIABLE) or ADDRESS
    return Release(NAME, address.rstrip("/"), BUILDS.get((platform.system(), platform.machine().lower()), ()))


def unpack(build: Build, archive: Path, program: Path) -> None:
    """Write the program to `program` and its licence beside it. No name in the archive becomes a path."""
    for name, target in ((build.program, program), (LICENCE, program.with_name(LICENCE))):
        try:
            with _member(archive, f"stockfish/{name}") as source, target.open("wb") as file:
                shutil.copyfileobj(source, file)
                file.flush()
                os.fsync(file.fileno())
        except (KeyError, EOFError, tarfile.TarError, zipfile.BadZipFile, zlib.error) as error:
            raise EngineTrouble(f"{name} could not be taken out of the download.", code="bad_archive") from error
    program.chmod(0o755)


@contextmanager
def _member(archive: Path, name: str) -> Iterator[IO[bytes]]:
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive) as zipped, zipped.open(name) as file:
            yield file
    else:
        with tarfile.open(archive) as tar:
            member = tar.getmember(name)
            if not member.isfile() or not (content := tar.extractfile(member)):
                raise KeyError(name)
            yield content
