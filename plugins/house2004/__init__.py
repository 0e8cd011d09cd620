from pathlib import Path

import tilewright


@tilewright.hookimpl
def tilewright_rules() -> list[Path]:
    return [Path(__file__).with_name("house2004.rules")]
