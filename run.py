"""Sets this checkout up in .venv, then runs tilewright or the tests. It needs nothing but Python 3.11 or later.

python run.py score examples/games.jsonl --with village    any tilewright command
python run.py pytest                                       the quick tests; further arguments go to pytest
python run.py pytest --slow                                all tests, with browsers, clusters and long runs
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Many commands can use these, and all run without them.
USUAL_EXTRAS = {"native", "png", "xlsx"}
EXTRA_OF_COMMAND = {"pytest": "dev", "compare": "lab", "sweep": "lab", "serve": "server"}


def extras_for(arguments: list[str]) -> set[str]:
    extras = {EXTRA_OF_COMMAND[word] for word in arguments[:1] if word in EXTRA_OF_COMMAND}
    return extras | {"cluster" for word in arguments if word.partition("=")[0] == "--scheduler"}


def install(extras: set[str]) -> bool:
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target]
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode == 0


def set_up(extras: set[str]) -> None:
    fingerprint = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = HOME / "installed"
    installed = set(stamp.read_text().split()) if stamp.exists() else set()
    installed = installed if fingerprint in installed else set()
    if "dev" in installed or {fingerprint, *extras} <= installed:
        return
    print(f"Installing into {HOME} ...", file=sys.stderr)
    if not PYTHON.exists():
        try:
            venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not make a virtual environment ({error}). On Debian, install python3-venv.")
    if not install(extras | USUAL_EXTRAS):
        if not install(extras):
            sys.exit("The installation failed; pip's reasons are above.")
        for extra in sorted(USUAL_EXTRAS):
            if not install({extra}):
                print(f"Going on without the extra `{extra}`.", file=sys.stderr)
    stamp.write_text(" ".join({fingerprint, *installed, *extras}))


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before anything has checked the version
        sys.exit("tilewright needs Python 3.11 or later.")
    set_up(extras_for(arguments))
    if arguments[:1] == ["pytest"]:
        return subprocess.run(
            [PYTHON, "-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments[1:]], cwd=ROOT
        ).returncode
    return subprocess.run([PYTHON, "-m", "tilewright", *arguments]).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
