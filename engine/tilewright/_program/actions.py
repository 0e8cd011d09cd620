"""The words of a game's moves: its actions, and the asks at which it waits for one of them."""

from __future__ import annotations

from dataclasses import dataclass

from tilewright._program.sources import Origin
from tilewright._program.types import Type

# The form of a move is its action's word and the types of its arguments. Several actions can share one.
Form = tuple[str, tuple[Type, ...]]


@dataclass(frozen=True, slots=True)
class Action:
    """A kind of move, such as `place CELL ROTATION`."""

    number: int  # Actions are numbered from 1.
    word: str
    arguments: tuple[tuple[str, Type], ...]  # Each argument has a name and a type.
    is_default: bool  # The engine takes a default by itself when no other move is legal.
    origin: Origin

    @property
    def form(self) -> Form:
        return self.word, tuple(kind for _, kind in self.arguments)

    @property
    def usage(self) -> str:
        """How the move is written, for messages."""
        shown = {"cell": "X,Y", "segment": "SPOT", "player": "pN"}
        return " ".join([self.word, *(shown.get(kind.name, kind.name.upper()) for _, kind in self.arguments)])


@dataclass(frozen=True, slots=True)
class Ask:
    """A place in the rules at which the game waits for a move. Its origin names the step that it stands in."""

    origin: Origin
    actions: dict[str, Action]  # These are the actions on offer, by their words.
    is_chance: bool  # This is true if chance moves here, and not a player.
