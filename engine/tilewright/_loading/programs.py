"""Turns a selection of rules into a Program, through the cache where possible."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from tilewright._common import cache
from tilewright._plugins import catalogue
from tilewright._program import Program, Purpose
from tilewright._selection import Selection

if TYPE_CHECKING:
    from tilewright._spreadsheets.tables import Sheet


def build(selection: Selection, purpose: Purpose = "play", sources: Mapping[str, bytes] | None = None) -> Program:
    """Return the program of a selection. Files that are in `sources` are taken from there, and not from the disk."""
    key = cache.digest(
        "program", cache.engine_stamp(), selection, purpose, catalogue().offers, sorted(catalogue().functions)
    )
    if (entry := cache.read(key)) is not None:
        program: Program = pickle.loads(entry)
        if is_current(program, selection, sources):
            return program
    from tilewright._compiler.pipeline import checked_rules, compiled

    program = compiled(checked_rules(selection, sources), purpose)
    cache.write(key, pickle.dumps(program))
    return program


def is_current(program: Program, selection: Selection, sources: Mapping[str, bytes] | None = None) -> bool:
    """Say whether a program's files are still as they were read: in `sources`, in the selection or else on the disk."""
    sources = {**selection.sources(), **(sources or {})}
    try:
        return all(
            sources[path] == data
            if path in sources
            else Path(path).stat().st_size == len(data) and Path(path).read_bytes() == data
            for path, data in program.files.items()
        )
    except OSError:
        return False


def build_with_tiles(selection: Selection, program: Program, tiles: Sheet) -> Callable[[Purpose], Program]:
    """Return a function that gives the rules of `program` for any purpose, with a sheet's rows as further tiles."""
    from tilewright._compiler.extra_tiles import with_extra_tiles

    return with_extra_tiles(selection, program, tiles)
