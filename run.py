"""Sets this checkout up in .venv, then runs tilewright or the tests. It needs nothing but Python 3.11 or later.

python run.py score examples/games.jsonl --with village    any tilewright command
python run.py pytest                                       the tests; further arguments go to pytest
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


def install(extras: str) -> bool:
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".{extras}"]
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode == 0


def set_up(for_tests: bool) -> None:
    fingerprint = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = HOME / "installed"
    if stamp.exists() and stamp.read_text() in (f"{fingerprint} True", f"{fingerprint} {for_tests}"):
        return
    print(f"Installing into {HOME} ...", file=sys.stderr)
    if not PYTHON.exists():
        try:
            venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not make a virtual environment ({error}). On Debian, install python3-venv.")
    # Where llvmlite cannot be had, the Python back end does the same work.
    if not (install("[dev]") if for_tests else install("[native]") or install("")):
        sys.exit("The installation failed; pip's reasons are above.")
    stamp.write_text(f"{fingerprint} {for_tests}")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before anything has checked the version
        sys.exit("tilewright needs Python 3.11 or later.")
    for_tests = arguments[:1] == ["pytest"]
    set_up(for_tests)
    if for_tests:
        return subprocess.run([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT).returncode
    return subprocess.run([PYTHON, "-m", "tilewright", *arguments]).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
