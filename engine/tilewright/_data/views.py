"""The types of a view, which is what one player can see of a game."""

from typing import Annotated, Final, NotRequired, TypeAlias, TypedDict

from tilewright._data.annotations import JsonValue
from tilewright._data.places import Cell

HIDDEN: Final = "?"  # In views, moves and events, this stands for a tile that the viewer may not know.

# The values that the rules keep, by name. A hidden tile is "?".
NamedState: TypeAlias = dict[str, JsonValue]


class LaidTile(TypedDict):
    """A tile on a board."""

    tile: Annotated[str, "Its id."]
    cell: Annotated[Cell, "The x and y of its cell."]
    rotation: Annotated[int, "How far it is turned clockwise, in degrees."]
    state: NotRequired[Annotated[NamedState, "What the rules keep for this tile."]]
    segment_state: NotRequired[Annotated[dict[str, NamedState], "What the rules keep for its segments, by spot."]]


BoardView: TypeAlias = list[LaidTile]


class ZoneView(TypedDict):
    """A zone of tiles, such as a bag or a hand."""

    count: Annotated[int, "How many tiles it holds."]
    tiles: Annotated[list[str] | None, "Their ids, or null if they are hidden."]


class FigureView(TypedDict):
    """A figure, and where it stands."""

    kind: Annotated[str, "Its kind, as the rules name it."]
    owner: Annotated[int | None, "The player whose it is, or null if it is nobody's."]
    place: Annotated[str | None, "Its board or zone, or null if it is at home."]
    place_owner: Annotated[int | None, "The player whose board or zone that is, or null."]
    cell: Annotated[Cell | None, "The x and y of its cell, or null if it is on no board."]
    spot: Annotated[str | None, "The segment that it stands on, or null."]
    state: Annotated[NamedState, "What the rules keep for this figure."]


class PositionView(TypedDict):
    """The part of a view that the game's state alone decides."""

    to_move: Annotated[list[int], "The players who may move now."]
    step: Annotated[str | None, "The name of the step that waits for a move, or null at the end."]
    is_over: Annotated[bool, "Whether the game has ended."]
    scores: Annotated[list[int], "The points of each player."]
    categories: Annotated[dict[str, list[int]], "The points of each player in each category that has any."]
    winners: Annotated[list[int], "The players who won. It is empty until the game is over."]
    boards: Annotated[
        dict[str, BoardView | list[BoardView]],
        "The tiles of each board in the order laid, by name. A board that each player has is a list by seat.",
    ]
    zones: Annotated[
        dict[str, ZoneView | list[ZoneView]], "The zones by name. A zone that each player has is a list by seat."
    ]
    figures: Annotated[list[FigureView], "All figures. Each keeps its index for the whole game."]
    state: Annotated[NamedState, 'What the rules keep for the game, by name. A hidden tile is "?".']
    player_state: Annotated[list[NamedState], "What the rules keep for each player."]


class View(PositionView):
    """What a player or an onlooker can see, as `Game.view` gives it. Players count from 0."""

    game: Annotated[str, "The name of the game."]
    player: Annotated[int | None, "The player whose view it is, or null for an onlooker."]
    players: Annotated[list[str], "The names of the players, in seat order."]
