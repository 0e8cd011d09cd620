"""The types of events, which say what each move did."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from tilewright._data.annotations import TaggedBy
from tilewright._data.ledger import Payment
from tilewright._data.moves import MoveDescription
from tilewright._data.places import GamePlace


class _Numbered(TypedDict):
    move: Annotated[int, "The number of the move that caused it, from 1; 0 is the set-up."]


# `from` is a keyword of Python, so these keys cannot be declared in a class.
_TilesPath = TypedDict(
    "_TilesPath",
    {"from": Annotated[GamePlace, "Where the tiles were."], "to": Annotated[GamePlace, "Where they are now."]},
)
_FigurePath = TypedDict(
    "_FigurePath",
    {
        "from": Annotated[GamePlace | None, "Where the figure was, or null if it was at home."],
        "to": Annotated[GamePlace | None, "Where it is now, or null if it is at home."],
    },
)
_CounterChange = TypedDict(
    "_CounterChange", {"from": Annotated[int, "The value before."], "to": Annotated[int, "The value now."]}
)


class MoveEvent(_Numbered, MoveDescription):
    """A move was played."""

    type: Literal["move"]
    player: Annotated[int | None, "The player who moved, or null for chance."]


class TilesEvent(_Numbered, _TilesPath):
    """Tiles went from one place to another."""

    type: Literal["tiles"]
    tiles: Annotated[list[str], 'Their ids. A tile that the viewer could see neither before nor after is "?".']


class FigureEvent(_Numbered, _FigurePath):
    """A figure went from one place to another."""

    type: Literal["figure"]
    figure: Annotated[int, "Its index among the view's figures."]
    kind: Annotated[str, "Its kind, as the rules name it."]
    owner: Annotated[int | None, "The player whose it is, or null if it is nobody's."]


class CounterEvent(_Numbered, _CounterChange):
    """A number that the rules keep has changed."""

    type: Literal["counter"]
    name: Annotated[str, "Its name in the view's state."]
    player: Annotated[int | None, "The player whose number it is, or null if it is the game's."]


class ScoreEvent(_Numbered, Payment):
    """A player was paid points."""

    type: Literal["score"]


class EndEvent(_Numbered):
    """The game has ended."""

    type: Literal["end"]
    winners: Annotated[list[int], "The players who won, counted from 0."]


Event: TypeAlias = Annotated[
    MoveEvent | TilesEvent | FigureEvent | CounterEvent | ScoreEvent | EndEvent, TaggedBy("type")
]
