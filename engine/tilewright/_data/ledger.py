"""The types that explain where points come from."""

from typing import Annotated, NotRequired, TypedDict

from tilewright._data.annotations import Limits, Loose
from tilewright._data.places import GamePlace


class Term(TypedDict):
    """A named part of a payment, and the line of the rules that gave it."""

    rule: Annotated[str, "The name of the rule."]
    by: Annotated[str, "The game or variant that wrote the line."]
    file: Annotated[str, "The rules file."]
    line: Annotated[int, "The line in that file.", Limits(minimum=1)]
    points: Annotated[int | None, "Its value. It is null if a replaced or dropped term could not be worked out."]
    replaced: NotRequired[Annotated["Term", "The term that this one replaces, with the value it would have had."]]
    dropped: NotRequired[Annotated["Term", "The term that this one drops, with the value it would have had."]]
    terms: NotRequired[Annotated[list["Term"], "The terms that this one is made of."]]


class Payment(TypedDict):
    """Points that a player got at one time, for one reason."""

    player: Annotated[int, "The player who was paid, counted from 0."]
    category: Annotated[str, "The category that the points count under."]
    points: Annotated[int, "How many points were paid."]
    terms: Annotated[list[Term], "The terms that add up to the points."]
    places: Annotated[list[GamePlace], "Where the things that scored lie."]


class LedgerEntry(TypedDict):
    """A payment, and the move that caused it. `Game.ledger` is a list of these."""

    move: Annotated[int, "The number of the move, from 1; 0 is the set-up.", Limits(minimum=0)]
    player: Annotated[int, "The player who was paid, counted from 0.", Limits(minimum=0)]
    category: Annotated[str, "The category that the points count under."]
    points: Annotated[int, "How many points were paid."]
    terms: Annotated[list[Term], "The terms that add up to the points."]
    places: NotRequired[Annotated[list[Annotated[GamePlace, Loose("cell")]], "Where the things that scored lie."]]
