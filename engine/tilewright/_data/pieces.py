"""The types of the answer of `pieces`, which holds all that a front end needs to draw a game."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from tilewright._data.annotations import JsonValue, Limits

SpotShape: TypeAlias = Literal["filler", "patch", "line", "wide", "inside"]


class BoardInfo(TypedDict):
    """A board of the game."""

    name: Annotated[str, "Its name in a view."]
    per_player: Annotated[bool, "Whether each player has one."]
    bounds: Annotated[list[int] | None, "Its west, north, east and south limits, or null if it has none."]
    rotates: Annotated[bool, "Whether tiles can be turned on it."]


class ZoneInfo(TypedDict):
    """A zone of the game."""

    name: Annotated[str, "Its name in a view."]
    per_player: Annotated[bool, "Whether each player has one."]
    holds: Annotated[Literal["tiles", "figures"], "What it holds."]


class SpotInfo(TypedDict):
    """A segment on the face of a tile."""

    kind: Annotated[str, "Its kind, as the rules name it."]
    point: Annotated[list[int], "The x and y at which a figure stands on it.", Limits(min_items=2, max_items=2)]
    shape: Annotated[SpotShape, "How it is drawn."]
    path: Annotated[str, "SVG path data for a line's course or an area's outline. A filler's is the whole tile."]


class TileFace(TypedDict):
    """The picture of a tile at one rotation."""

    svg: Annotated[str, "The picture, 100 by 100."]
    spots: Annotated[dict[str, SpotInfo], "The segments, by the names that moves give them."]


class TileInfo(TypedDict):
    """A design of tile."""

    id: Annotated[str, "Its id in views and moves."]
    name: Annotated[str, "Its name for people."]
    count: Annotated[int, "How many copies the game has."]
    facts: Annotated[dict[str, JsonValue], "What is printed on it, by name."]
    effects: Annotated[list[str], "Its effects, as the rules write them."]
    faces: Annotated[dict[str, TileFace], "Its pictures, by rotation in degrees."]


class FigureInfo(TypedDict):
    """The picture of one kind of figure in one player's colour."""

    kind: Annotated[str, "Its kind, as the rules name it."]
    owner: Annotated[int | None, "The player whose it is, or null if it is nobody's."]
    svg: Annotated[str, "The picture, 44 by 44, to be centred on a spot's point."]
    on: Annotated[dict[str, str], "Other pictures to use on some kinds of segment, by kind."]


class Pieces(TypedDict):
    """What stays the same for a whole game: its boards, zones, tiles and figures."""

    game: Annotated[str, "The name of the game."]
    players: Annotated[list[int], "The least and the greatest number of players."]
    colours: Annotated[list[str], "The colour of each seat."]
    boards: Annotated[list[BoardInfo], "The boards."]
    zones: Annotated[list[ZoneInfo], "The zones."]
    tiles: Annotated[list[TileInfo], "The designs of the tiles."]
    figures: Annotated[list[FigureInfo], "The pictures of the figures."]
