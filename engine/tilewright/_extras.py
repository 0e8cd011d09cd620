"""Says how to install an extra that is missing."""

from __future__ import annotations

from importlib.util import find_spec

from tilewright._errors import UsageError


def install_command(extra: str) -> str:
    return f'pip install "tilewright[{extra}]"'


def require_extra(extra: str, wanted_for: str, *packages: str) -> None:
    if not all(find_spec(package) for package in packages):
        raise UsageError(f"{wanted_for} needs the extra `{extra}`. Run: {install_command(extra)}")
