"""The types of moves as data."""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from tilewright._data.annotations import Extensible, Loose, MergedBy
from tilewright._data.places import Cell

ArgumentType: TypeAlias = Literal["cell", "rotation", "segment", "tile", "player", "number", "truth", "name"]


class _Argument(TypedDict):
    name: Annotated[str, "The name that the rules give the argument."]
    text: Annotated[str, "How it is written in the move's text."]


class ArgumentPlace(TypedDict):
    """The keys by which a cell, a segment or a tile says where it is."""

    place: Annotated[str, "The board or zone of a cell, segment or tile."]
    owner: Annotated[int | None, "The player whose board or zone that is, or null if it is shared."]
    cell: NotRequired[Annotated[Cell, "The x and y of its cell, if it is on a board."]]


class CellArgument(_Argument, ArgumentPlace):
    """A cell of a board."""

    type: Literal["cell"]
    value: Annotated[list[Annotated[int, Loose()]], "A cell has its x and y."]


class SegmentArgument(_Argument, ArgumentPlace):
    """A segment of a tile."""

    type: Literal["segment"]
    value: Annotated[str, "A segment has its spot."]
    kind: Annotated[str, "The kind of a segment, as the rules name it."]


class TileArgument(_Argument, ArgumentPlace):
    """A tile on a board or in a zone."""

    type: Literal["tile"]
    value: Annotated[str, "A tile has its id."]


class NumberArgument(_Argument):
    """A rotation, a player or a plain number."""

    type: Literal["rotation", "player", "number"]
    value: Annotated[int, "A rotation has its degrees, a player an index, and a number itself."]


class TruthArgument(_Argument):
    """A yes or a no."""

    type: Literal["truth"]
    value: Annotated[bool, "A truth is true or false."]


class NameArgument(_Argument):
    """A word of the rules. Every kind that a game declares for itself comes as this type."""

    type: Literal["name"]
    value: Annotated[str, "A name is a word of the rules."]


MoveArgument: TypeAlias = Annotated[
    CellArgument | SegmentArgument | TileArgument | NumberArgument | TruthArgument | NameArgument,
    "One argument of a move. A cell, a segment and a tile also say where they are.",
    MergedBy("type"),
]


class MoveDescription(TypedDict):
    """What is said of a move both when it is offered and when it has been played."""

    text: Annotated[str, "The move's text, which is what to send to play it."]
    action: Annotated[str, "The first word of the text."]
    arguments: Annotated[list[MoveArgument], "The arguments, in the order of the text."]
    label: Annotated[str, "A few words to show to a player."]


class MoveOption(MoveDescription):
    """A legal move, as `Game.options` gives it."""

    is_default: Annotated[bool, "Whether it is the step's default, which a record may leave out."]
    lays: NotRequired[Annotated[str, "The id of the tile that the move would lay on its cell."]]
    weight: NotRequired[Annotated[int, "In how many equally likely ways a chance move can come."]]


class ActionArgument(TypedDict):
    """An argument that an action takes."""

    name: Annotated[str, "The name that the rules give the argument."]
    type: Annotated[ArgumentType, "What kind of thing it is.", Extensible()]


class OfferedAction(TypedDict):
    """An action of the present step, whether or not it has a legal move."""

    action: Annotated[str, "The first word of its moves."]
    by: Annotated[str, "The game or variant that it comes from."]
    arguments: Annotated[list[ActionArgument], "The arguments that it takes."]
