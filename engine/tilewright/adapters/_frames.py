"""What an onlooker sees of a game, as text and as pixels."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright._api.game import Game
from tilewright._common.extras import require_extra

FRAME_SIZE = (800, 600)  # the same for every position, as a video needs
_ARROWS = {0: "^", 90: ">", 180: "v", 270: "<"}


def pixels_of(game: Game) -> NDArray[np.uint8]:
    require_extra("pettingzoo", "The render mode `rgb_array`", "PIL", "resvg_py")
    from PIL import Image, ImageOps

    from tilewright._render.png import png_of

    picture = Image.open(io.BytesIO(png_of(game.picture()))).convert("RGB")
    return np.array(ImageOps.pad(picture, FRAME_SIZE, color=picture.getpixel((0, 0))))  # type: ignore[arg-type]


def text_of(game: Game) -> str:
    view = game.view(None)
    movers = ", ".join(view["players"][player] for player in view["to_move"])
    lines = ["over" if view["is_over"] else f"{movers} to move at {view['step']}"]
    lines.append("  ".join(f"{name}: {score}" for name, score in zip(view["players"], view["scores"], strict=True)))
    for name, board in view["boards"].items():
        for title, tiles in _by_owner(name, board, bool(board) and isinstance(board[0], list)):
            lines += [f"{title}:", *_grid(tiles)]
    for name, zones in view["zones"].items():
        for title, zone in _by_owner(name, zones, isinstance(zones, list)):
            if zone["count"]:
                lines.append(f"{title}: {' '.join(zone['tiles'] or [str(zone['count']), 'hidden'])}")
    for figure in (figure for figure in view["figures"] if figure["place"]):
        owner = "" if figure["owner"] is None else f" of p{figure['owner'] + 1}"
        where = "{},{} {}".format(*figure["cell"], figure["spot"] or "") if figure["cell"] else figure["place"]
        lines.append(f"{figure['kind']}{owner}: {where}".rstrip())
    return "\n".join(lines)


def _by_owner(name: str, places: Any, per_player: bool) -> list[tuple[str, Any]]:
    return [(f"{name} of p{seat}", place) for seat, place in enumerate(places, 1)] if per_player else [(name, places)]


def _grid(tiles: list[dict[str, Any]]) -> Iterator[str]:
    """Rows and columns without a tile are left out."""
    labels = {tuple(tile["cell"]): tile["tile"] + _ARROWS[tile["rotation"]] for tile in tiles}
    columns, width = sorted({x for x, _ in labels}), max([4, *map(len, labels.values())]) + 1
    if labels:
        yield " " * 5 + "".join(f"{x:>{width}}" for x in columns)
    for y in sorted({y for _, y in labels}):
        yield f"{y:>5}" + "".join(f"{labels.get((x, y), '.'):>{width}}" for x in columns)
