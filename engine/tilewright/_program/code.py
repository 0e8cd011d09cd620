"""The compiled code of a Program."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Code:
    source: str = ""
    entries: tuple[str, ...] = ()  # the functions that Python may call
