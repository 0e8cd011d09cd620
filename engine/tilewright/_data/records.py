"""The types of the two stored formats: the record of a game, and a result that has only totals.

Error messages quote these descriptions, as in "`seed` is a whole number, ...", so they start with a small letter.
"""

from typing import Annotated, Final, Literal, NotRequired, TypedDict

RECORD_FORMAT: Final = 1
MAX_PLAYERS: Final = 12  # No game has more players than this.


class Record(TypedDict):
    """A game as its rules, its players and its moves. `Game.record` gives one, and `replay` and `score` take one."""

    format: Annotated[Literal[1], "the number 1, the version of this format."]
    id: NotRequired[Annotated[str | int, "a text or a whole number that names the game."]]
    rules: Annotated[str | list[str], "the game and its variants, joined by +, or a list of them."]
    players: Annotated[list[str] | int, "a list of names in seat order, or their number."]
    setup: NotRequired[Annotated[list[str], "a list of lines that build a position before the first move."]]
    moves: Annotated[list[str], "a list of moves, each a text."]
    ended_early: NotRequired[Annotated[bool, "true if the final scoring follows the last move, or false."]]
    seed: NotRequired[Annotated[int, "a whole number, from which a resumed game draws."]]
    rules_hash: NotRequired[Annotated[str, "a text that tells whether the rules files have changed since."]]
    engine: NotRequired[Annotated[str, "a text, the version of tilewright that wrote the record."]]
    meta: NotRequired[Annotated[object, "anything; it is ignored."]]


class TotalsRecord(TypedDict):
    """The result of a game of which only the final scores are known. `score` takes one in place of a record."""

    format: Annotated[Literal[1], "the number 1, the version of this format."]
    id: NotRequired[Annotated[str | int, "a text or a whole number that names the game."]]
    rules: Annotated[str, "the name of the game, which need not be installed."]
    players: Annotated[list[str], "a list of names."]
    totals: Annotated[list[int], "a list of final scores, one for each player."]
    winners: NotRequired[
        Annotated[list[int], "a list of the winners, counted from 0; without it, the highest totals win."]
    ]
    meta: NotRequired[Annotated[object, "anything; it is ignored."]]
