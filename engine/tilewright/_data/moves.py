"""The types of moves as data."""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from tilewright._data.annotations import Extensible, Loose
from tilewright._data.places import Cell

ArgumentType: TypeAlias = Literal["cell", "rotation", "segment", "tile", "player", "number", "truth", "name"]
ArgumentValue: TypeAlias = str | int | bool | list[Annotated[int, Loose()]]


class MoveArgument(TypedDict):
    """One argument of a move. A cell, a segment and a tile also say where they are."""

    name: Annotated[str, "The name that the rules give the argument."]
    type: Annotated[ArgumentType, "What kind of thing it is.", Extensible()]
    text: Annotated[str, "How it is written in the move's text."]
    value: Annotated[ArgumentValue, "Its value: x and y for a cell, degrees for a rotation, an index for a player."]
    kind: NotRequired[Annotated[str, "The kind of a segment, as the rules name it."]]
    place: NotRequired[Annotated[str, "The board or zone of a cell, segment or tile."]]
    owner: NotRequired[Annotated[int | None, "The player whose board or zone that is, or null if it is shared."]]
    cell: NotRequired[Annotated[Cell, "The x and y of its cell, if it is on a board."]]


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
