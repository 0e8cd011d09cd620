"""The files under grammar/."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path


def grammar_file(name: str) -> Path:
    return Path(import_module("tilewright.grammar").__file__ or "").with_name(name)
