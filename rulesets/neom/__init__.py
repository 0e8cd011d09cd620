"""Neom, with an original set of stand-in tiles."""

from pathlib import Path

import tilewright


@tilewright.hookimpl
def tilewright_rules() -> list[Path]:
    return [Path(__file__).with_name("neom.rules")]
