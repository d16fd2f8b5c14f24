"""Sides that are whole commands, timed from the start of their process.

A child's peak memory begins at its parent's, so this module loads nothing of tdtool or of a peer.
"""

import re
import socket
import subprocess
import sys

TDTOOL = [sys.executable, "-m", "tdtool"]


def run(timed, *command):
    return timed(lambda: subprocess.run(command, check=True, capture_output=True).stdout, command=True)


def pairs_by(timed, output, *command):
    """All three programs write the same pairing file: a count, then White's and Black's numbers."""
    output.unlink(missing_ok=True)
    run(timed, *command, output)
    return {tuple(line.split()) for line in output.read_text().splitlines()[1:] if line.strip()}


def tdtool_pairs(system, folder, _size, timed):
    options = ["--system", system, "--round", "9", "--output"]
    return pairs_by(timed, folder / "pairs.txt", *TDTOOL, "pair", folder / f"{system}.trf", *options)


def gacrux_pairs(system, folder, _size, timed):
    options = ["-i", folder / f"{system}.trf", "-p", "-n", "9", "-m", "dutch", "-dT", "-o"]
    return pairs_by(timed, folder / "pairs.txt", sys.executable, "-m", "gacrux.pairingchecker", *options)


def bbp_pairings_pairs(program, folder, _size, timed):
    lines = (folder / "dutch.trf").read_text(encoding="utf-8").splitlines()
    bare = folder / "bare.trf"
    bare.write_text("".join(f"{line}\n" for line in lines if line[:3] in ("001", "142", "152")), encoding="utf-8")
    return pairs_by(timed, folder / "pairs.txt", program, "--dutch", bare, "-p")


def tdtool_help(_folder, _size, timed):
    assert b"Commands:" in run(timed, *TDTOOL, "--help")


def click_help(_folder, _size, timed):
    assert b"Commands:" in run(timed, sys.executable, "-m", "tests.benchmarks.peers.bare_click", "--help")


def first_page(timed, *command):
    """The tournaments that it names. The command prints its address once it listens."""
    servers = []

    def start():
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8"))
        port = int(re.search(r"127\.0\.0\.1:(\d+)", servers[-1].stdout.readline())[1])
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.sendall(f"GET / HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
            return connection.makefile(encoding="utf-8").read()

    def stop():
        while servers:
            servers[-1].kill()
            servers.pop().communicate()

    page = timed(start, before=stop, command=True)
    stop()
    return set(re.findall(r"Made-up Open \d+", page))


def tdtool_serves(folder, _size, timed):
    return first_page(timed, *TDTOOL, "serve", "--data", folder / "stored", "--port", "0", "--no-browser")


def waitress_serves(folder, _size, timed):
    return first_page(timed, sys.executable, "-m", "tests.benchmarks.peers.bare_server", folder / "stored.sqlite")
