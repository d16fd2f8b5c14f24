"""A small file system of the test's own, which can be filled up or lose its power. It needs Linux and root."""

import os
import shutil
import struct
import subprocess
from contextlib import contextmanager, suppress

import pytest

from tests.trust.at_the_desk import IN_FULL

needs_mounts = pytest.mark.skipif(
    not (IN_FULL and shutil.which("mkfs.ext4") and os.geteuid() == 0),
    reason="it mounts a disk image, as root and with TDTOOL_TEST_WHOLE_CORPUS",
)
SHUTDOWN, WITHOUT_FLUSHING = 0x8004587D, 2  # EXT4_IOC_SHUTDOWN and EXT4_GOING_FLAGS_NOLOGFLUSH


class Disk:
    def __init__(self, folder):
        self.image, self.folder = folder / "disk.img", folder / "disk"

    def power_on(self, access="rw"):
        self.unmount()
        subprocess.run(["mount", "-o", f"loop,{access}", self.image, self.folder], check=True)

    def unmount(self):
        subprocess.run(["umount", "--lazy", self.folder], capture_output=True)

    def cut_power(self):
        import fcntl

        opened = os.open(self.folder, os.O_RDONLY)
        fcntl.ioctl(opened, SHUTDOWN, struct.pack("I", WITHOUT_FLUSHING))
        os.close(opened)

    def fill(self):
        """Returns the file that takes up the room."""
        with suppress(OSError), (self.folder / "filler").open("wb", buffering=0) as filler:
            while filler.write(bytes(1024)):
                pass
        return self.folder / "filler"


@contextmanager
def ext4_disk(folder):
    disk = Disk(folder)
    disk.folder.mkdir()
    subprocess.run(["mkfs.ext4", "-q", "-m", "0", disk.image, "128M"], check=True, capture_output=True)
    disk.power_on()
    try:
        yield disk
    finally:
        disk.unmount()
