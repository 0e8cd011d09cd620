"""Checks that an extra is installed, and says how to install it."""

from __future__ import annotations

import functools
import os
import re
import shlex
import shutil
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from tilewright._errors import UsageError

if TYPE_CHECKING:
    from packaging.requirements import Requirement

# The packages that pip knows by another name.
_DISTRIBUTIONS = {"PIL": "pillow", "pyspiel": "open-spiel", "resvg_py": "resvg-py"}


def install_command(extra: str, *, upgrade: bool = False) -> str:
    """Return a shell command that installs the extra for the running Python.

    It names the extra's own requirements, as no index has tilewright, and the folder or wheel that it came from may
    be gone.
    """
    return pip_command(*["--upgrade"] * upgrade, *map(str, _requirements(extra)))


def pip_command(*arguments: str) -> str:
    """Return a shell command for `pip install`, into the environment of the running Python."""
    python, wanted = _quoted(sys.executable), " ".join(map(_quoted, arguments))
    if find_spec("pip"):
        return f"{python} -m pip install {wanted}"
    if shutil.which("uv"):  # its environments have no pip
        return f"uv pip install --python {python} {wanted}"
    return f"{python} -m ensurepip && {python} -m pip install {wanted}"


def require_extra(extra: str, wanted_for: str, *packages: str) -> None:
    """Import these packages of the extra, or raise a UsageError if one is missing, too old or broken."""
    needs = f"{wanted_for} needs the extra `{extra}`"
    for package in packages:
        if not find_spec(package):
            raise UsageError(f"{needs}. Run: {install_command(extra)}")
        name = _DISTRIBUTIONS.get(package, package)
        if version := _outdated_version(extra, name):
            raise UsageError(f"{needs}, and {name} {version} is too old for it. Run: {install_command(extra)}")
        try:
            import_module(package)
        except Exception as error:  # a package that does not fit its own dependencies can raise anything
            reason = str(error).strip().partition("\n")[0] or type(error).__name__
            command = install_command(extra, upgrade=True)
            raise UsageError(f"{needs}, and {name} does not load ({reason}). Run: {command}") from error


@functools.cache
def _requirements(extra: str) -> list[Requirement]:
    """Return what pyproject.toml states for the extra, and for those that it includes."""
    from importlib.metadata import requires

    from packaging.requirements import Requirement

    found: list[Requirement] = []
    for requirement in map(Requirement, requires("tilewright") or ()):
        marker, requirement.marker = requirement.marker, None
        if not marker or not marker.evaluate({"extra": extra}):
            continue
        if requirement.name == "tilewright":
            found += [each for included in sorted(requirement.extras) for each in _requirements(included)]
        else:
            found.append(requirement)
    return list(dict.fromkeys(found))


@functools.cache
def _outdated_version(extra: str, name: str) -> str | None:
    from importlib.metadata import PackageNotFoundError, version

    from packaging.version import InvalidVersion, Version

    try:
        installed = Version(version(name) or "")
    except (PackageNotFoundError, InvalidVersion):  # a build of the user's own need not say what it is
        return None
    bounds = [each.specifier for each in _requirements(extra) if each.name == name]
    return None if all(bound.contains(installed, prereleases=True) for bound in bounds) else str(installed)


def _quoted(word: str) -> str:
    return quoted_for_windows(word) if os.name == "nt" else shlex.quote(word)


def quoted_for_windows(word: str) -> str:
    """Quote a path for cmd and PowerShell. The latter runs no command that starts with a quote, so `C:` stays out."""
    if re.fullmatch(r"[\w.:\\-]+", word):
        return word
    start = word[: 2 if word[1] == ":" or word.startswith("\\\\") else 0]
    return f'{start}"{word.removeprefix(start)}"'
