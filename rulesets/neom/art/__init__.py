"""Art for Neom, for the stand-in tiles and for any sheet."""

from collections.abc import Callable, Mapping

import tilewright


@tilewright.hookimpl
def tilewright_painters(game: str) -> Mapping[str, str | Callable[..., str | None]] | None:
    if game != "neom":
        return None
    from .tiles import PARTS

    return PARTS
