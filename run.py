"""Start or check tdtool from a checkout, installing what is needed the first time.

python run.py [OPTIONS]       start the app; OPTIONS are those of `tdtool serve`
python run.py shortcut        put a shortcut to the app on the desktop
python run.py test [OPTIONS]  run the tests; OPTIONS are pytest's, and --lint runs lint beside them
python run.py lint            run ruff, mypy, import-linter, ESLint and web-ext lint
python run.py bench [NAME...] run the benchmarks beside their peers, or only those named
"""

import hashlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / "python"


def run(*command: object) -> None:
    if status := subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(status)


def succeeds(*command: object) -> bool:
    try:
        return subprocess.run([str(word) for word in command], cwd=ROOT, capture_output=True).returncode == 0
    except OSError:
        return False


def install_packages(extras: str) -> None:
    """Installs only when pyproject.toml has changed, so that later starts need no internet."""
    stamp = VENV / f"installed{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing tdtool's packages. This needs the internet, once.", flush=True)
    if not succeeds(PYTHON, "-m", "pip", "--version"):
        if not succeeds(sys.executable, "-c", "import ensurepip"):
            install_program(apt="python3-venv")
        run(sys.executable, "-m", "venv", "--clear", VENV)
    # Few of the development tools' modules are ever loaded, and compiling them all is a third of the install.
    options = ["--quiet", "--disable-pip-version-check", *(["--no-compile"] if extras else [])]
    run(PYTHON, "-m", "pip", "install", *options, "--editable", f".{extras}")
    stamp.write_text(wanted)


def install_program(apt: str, brew: str = "", winget: str = "") -> None:
    if shutil.which("apt-get"):
        as_root = [] if succeeds("test", "-w", "/var/lib/dpkg") else ["sudo"]
        run(*as_root, "apt-get", "update", "-qq")
        run(*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "-qq", *apt.split())
    elif brew and shutil.which("brew"):
        run("brew", "install", brew)
    elif winget and shutil.which("winget"):
        run("winget", "install", "--exact", "--id", winget)
    else:
        sys.exit(f"Install {apt} with your system's package manager, then run this again.")


def install_node_packages() -> None:
    """Installs only when package-lock.json has changed, so that lint and the tests share one install."""
    stamp = ROOT / "node_modules" / "installed"
    wanted = hashlib.sha256((ROOT / "package-lock.json").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    if not shutil.which("npm"):
        install_program(apt="nodejs npm", brew="node", winget="OpenJS.NodeJS.LTS")
    run(shutil.which("npm") or "npm", "ci", "--no-audit", "--no-fund", "--loglevel=error")
    stamp.write_text(wanted)


def install_for_tests_and_benchmarks() -> None:
    install_packages("[dev]")
    if not succeeds(PYTHON, "-c", "from tdtool.outside.find_stockfish import find_stockfish; find_stockfish(None)"):
        install_program(apt="stockfish", brew="stockfish", winget="Stockfish.Stockfish")
    if not os.environ.get("TDTOOL_CHROMIUM"):
        # Ubuntu's Chromium is a snap, which cannot load an extension from a test's folder.
        if succeeds("grep", "-qx", "ID=debian", "/etc/os-release"):
            if not (shutil.which("chromium") and shutil.which("chromium-headless-shell")):
                install_program(apt="chromium chromium-headless-shell")
        elif not shutil.which("chromium"):
            run(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")


def test(options: list[str]) -> None:
    with ThreadPoolExecutor() as beside:
        if shutil.which("npm"):  # otherwise it needs the package manager, which does one thing at a time
            beside.submit(install_node_packages)
        install_for_tests_and_benchmarks()
    if not shutil.which("soffice") and shutil.which("apt-get"):  # elsewhere the test of formulas is skipped
        install_program(apt="--no-install-recommends libreoffice-calc")
    if not shutil.which("pgn-extract", path=f"{os.environ['PATH']}{os.pathsep}/usr/games") and shutil.which("apt-get"):
        install_program(apt="pgn-extract")  # elsewhere the comparison with it is skipped
    install_node_packages()  # for axe
    # Tests start many processes, and where Python is told to keep no bytecode each would compile its modules again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    workers = (os.cpu_count() or 1) + 1  # one is usually waiting for a browser or the disk
    command = [PYTHON, "-m", "pytest", f"--numprocesses={workers}", "--dist=worksteal"]
    with ThreadPoolExecutor() as beside:
        linting = [beside.submit(lint)] if "--lint" in options else []
        run(*command, *(each for each in options if each != "--lint"))
        for each in linting:
            each.result()


def bench(options: list[str]) -> None:
    install_for_tests_and_benchmarks()
    run(PYTHON, "-m", "tests.benchmarks", *options)


def lint() -> None:
    if not shutil.which("npm"):  # first, since a package manager does one thing at a time
        install_program(apt="nodejs npm", brew="node", winget="OpenJS.NodeJS.LTS")
    with ThreadPoolExecutor() as side_by_side:
        for check in [side_by_side.submit(lint_python), side_by_side.submit(lint_scripts)]:
            check.result()


def lint_python() -> None:
    install_packages("[dev]")
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run(SCRIPTS / "lint-imports")


def lint_scripts() -> None:
    install_node_packages()
    npm = shutil.which("npm") or "npm"
    run(npm, "exec", "--", "eslint", ".")
    os.environ["NO_UPDATE_NOTIFIER"] = "1"  # web-ext would ask the registry for a newer version
    run(npm, "exec", "--", "web-ext", "lint", "--source-dir=extension", "--no-config-discovery")


def start(command: str, options: list[str]) -> None:
    install_packages("")
    try:
        sys.exit(subprocess.call([str(PYTHON), "-m", "tdtool", command, *options]))
    except KeyboardInterrupt:
        sys.exit(0)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("tdtool needs Python 3.11 or later.")
    if sys.argv[1:2] == ["test"]:
        test(sys.argv[2:])
    elif sys.argv[1:2] == ["bench"]:
        bench(sys.argv[2:])
    elif sys.argv[1:] == ["lint"]:
        lint()
    elif sys.argv[1:2] == ["shortcut"]:
        start("shortcut", sys.argv[2:])
    else:
        start("serve", sys.argv[1:])
