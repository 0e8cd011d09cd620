"""The types that say where a tile or a figure is."""

from typing import Annotated, NotRequired, TypeAlias, TypedDict

from tilewright._data.annotations import Limits

Cell: TypeAlias = Annotated[list[int], Limits(min_items=2, max_items=2)]


class GamePlace(TypedDict):
    """A board or a zone, and on a board the exact position."""

    place: Annotated[str, "The name of the board or zone."]
    owner: Annotated[int | None, "The player whose board or zone it is, or null if it is shared."]
    cell: NotRequired[Annotated[Cell, "The x and y of the cell, on a board."]]
    rotation: NotRequired[Annotated[int, "How far the tile is turned clockwise, in degrees."]]
    spot: NotRequired[Annotated[str, "The name of a segment of the tile in that cell."]]
