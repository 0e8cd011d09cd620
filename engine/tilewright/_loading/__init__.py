"""The engine's way to the compiler. It gives only plain data, and does not import the compiler for a cached Program."""

from tilewright._loading.programs import build, build_with_tiles, is_current
from tilewright._loading.selections import completed, split_by_game

__all__ = ["build", "build_with_tiles", "completed", "is_current", "split_by_game"]
