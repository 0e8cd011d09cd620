"""A plugin as anyone could publish it."""

from collections.abc import Callable
from pathlib import Path

import tilewright


def is_mirrored(cells: list[list[int]]) -> bool:
    """Whether the cells, each [x, y], look the same in a mirror that stands north-south or east-west."""
    shape = {(x, y) for x, y in cells}
    xs, ys = [x for x, _ in shape], [y for _, y in shape]
    across = {(min(xs) + max(xs) - x, y) for x, y in shape}
    along = {(x, min(ys) + max(ys) - y) for x, y in shape}
    return shape in (across, along)


@tilewright.hookimpl
def tilewright_rules() -> list[Path]:
    return [Path(__file__).with_name("landmarks.rules")]


@tilewright.hookimpl
def tilewright_functions() -> dict[str, Callable[..., int]]:
    return {"is_mirrored": is_mirrored}
