"""Imports saves of JCloisterZone 5.7 to 6.x."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import tilewright


def _import(data: bytes) -> list[tilewright.Record]:
    from .replay import record_of

    return [record_of(data)]


def _recognise(data: bytes) -> bool:
    from .save import is_save

    return is_save(data)


@tilewright.hookimpl
def tilewright_importers() -> dict[str, Callable[[bytes], list[tilewright.Record]]]:
    return {".jcz": _import}


@tilewright.hookimpl
def tilewright_recognisers() -> dict[str, Callable[[bytes], bool]]:
    return {".jcz": _recognise}


@tilewright.hookimpl
def tilewright_rules() -> list[Path]:
    return [Path(__file__).with_name("river_look_ahead.rules")]
