"""Checks the values that a program hands in."""

from __future__ import annotations

import operator
import os
from pathlib import Path
from typing import Any

from tilewright._errors import UsageError


def whole_number(value: Any, role: str) -> int:
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        return operator.index(value)
    raise UsageError(f"{role} must be a whole number, not {value!r}.")


def number_within(value: Any, keyword: str, least: int, most: int) -> int:
    if not least <= (number := whole_number(value, f"`{keyword}`")) <= most:
        raise UsageError(f"`{keyword}` must be from {least} to {most:,}, not {number}.")
    return number


def path_of(value: object, keyword: str) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise UsageError(f"`{keyword}` must be the path of a file, not {value!r}.")
    return Path(value)
