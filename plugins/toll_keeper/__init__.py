from pathlib import Path

import tilewright


@tilewright.hookimpl
def tilewright_rules() -> list[Path]:
    return [Path(__file__).with_name("toll_keeper.rules")]
