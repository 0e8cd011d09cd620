"""Shows what an onlooker sees of a game, as text and as pixels."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tilewright._api.game import Game
from tilewright._common.extras import require_extra
from tilewright._data.views import BoardView, View
from tilewright._program import Program
from tilewright._program.grid import SQUARE
from tilewright._render.view_parts import board_in, zone_in

FRAME_SIZE = (800, 600)  # A video needs the same size for every position.
_ARROWS = dict(zip(SQUARE.degrees_by_turns, "^>v<", strict=True))


def pixels_of(game: Game) -> NDArray[np.uint8]:
    require_extra("pettingzoo", "The render mode `rgb_array`", "PIL", "resvg_py")
    from PIL import Image, ImageOps

    from tilewright._render.png import png_of

    picture = Image.open(io.BytesIO(png_of(game.picture()))).convert("RGB")
    return np.array(ImageOps.pad(picture, FRAME_SIZE, color=picture.getpixel((0, 0))))  # type: ignore[arg-type]


def text_of(game: Game, program: Program) -> str:
    view = game.view(None)
    movers = ", ".join(view["players"][player] for player in view["to_move"])
    lines = ["over" if view["is_over"] else f"{movers} to move at {view['step']}"]
    lines.append("  ".join(f"{name}: {score}" for name, score in zip(view["players"], view["scores"], strict=True)))
    for name in view["boards"]:
        for owner in _owners(program, name, view):
            lines += [f"{_title(name, owner)}:", *_board_lines(board_in(view, name, owner))]
    for name in view["zones"]:
        for owner in _owners(program, name, view):
            if (zone := zone_in(view, name, owner))["count"]:
                lines.append(f"{_title(name, owner)}: {' '.join(zone['tiles'] or [str(zone['count']), 'hidden'])}")
    for figure in (figure for figure in view["figures"] if figure["place"]):
        where = "{},{} {}".format(*figure["cell"], figure["spot"] or "") if figure["cell"] else figure["place"]
        lines.append(f"{_title(figure['kind'], figure['owner'])}: {where}".rstrip())
    return "\n".join(lines)


def _owners(program: Program, zone_name: str, view: View) -> Sequence[int | None]:
    per_player = any(zone.name == zone_name and zone.per_player for zone in program.zones)
    return range(len(view["players"])) if per_player else [None]


def _title(name: str, owner: int | None) -> str:
    return name if owner is None else f"{name} of p{owner + 1}"


def _board_lines(tiles: BoardView) -> Iterator[str]:
    """Draw a board with the ids of its tiles. Rows and columns without a tile are left out."""
    labels = {tuple(tile["cell"]): tile["tile"] + _ARROWS[tile["rotation"]] for tile in tiles}
    columns, width = sorted({x for x, _ in labels}), max([4, *map(len, labels.values())]) + 1
    if labels:
        yield " " * 5 + "".join(f"{x:>{width}}" for x in columns)
    for y in sorted({y for _, y in labels}):
        yield f"{y:>5}" + "".join(f"{labels.get((x, y), '.'):>{width}}" for x in columns)
