"""Carcassonne and three of its expansions."""

from pathlib import Path

import tilewright


@tilewright.hookimpl
def tilewright_rules() -> list[Path]:
    return [Path(__file__).with_name(f"{name}.rules") for name in ("carcassonne", "river", "inns", "traders")]
