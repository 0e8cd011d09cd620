"""Art for Carcassonne and its expansions."""

from collections.abc import Callable, Mapping

import tilewright


@tilewright.hookimpl
def tilewright_painters(game: str) -> Mapping[str, str | Callable[..., str | None]] | None:
    if game != "carcassonne":
        return None
    from . import figures, landscape, marks

    return landscape.PARTS | marks.PARTS | figures.PARTS
