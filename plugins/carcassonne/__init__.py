"""The house rules for Carcassonne: each rules file in this folder is one."""

from pathlib import Path

import tilewright


@tilewright.hookimpl
def tilewright_rules() -> list[Path]:
    return sorted(Path(__file__).parent.glob("*.rules"))
