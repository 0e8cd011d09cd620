"""Converts between the text of a move and its keys.

The keys of a move are the numbers by which the kernel knows it: its action's number, then one for each argument.
"""

from __future__ import annotations

import functools
import re
import struct
from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilewright._common.text import plain
from tilewright._errors import listing, shortened, suggestion
from tilewright._program import Action, Program
from tilewright._program.grid import FARTHEST
from tilewright._program.types import CELL, DESIGN, NUMBER, PLAYER, ROTATION, SEGMENT, TERRAIN, TILE, TRUTH, Type

_SEAT = re.compile(r"p([0-9]{1,4}) ?:(.*)", re.DOTALL)
_CELL = re.compile(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})")
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_MAX_REMEMBERED = 200_000


class Move(str):
    """A legal move in its listed form, such as `place 0,-1 180`. It is immutable and compares by that text."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"


class Written(NamedTuple):
    """A move as somebody wrote it, split into words."""

    seat: int  # Seats count from 1. This is 0 if the move names none, and -1 for `p0:`.
    word: str
    arguments: tuple[str, ...]


class Unreadable(Exception):
    """An argument is not written as its type requires. The message is meant for the player."""


@functools.lru_cache(maxsize=50_000)
def split(text: str) -> Written:
    text = " ".join(plain(text).split()).replace(" ,", ",").replace(", ", ",")
    seat = 0
    if prefix := _SEAT.match(text.lower()):
        seat, text = int(prefix[1]) or -1, text.partition(":")[2]
    word, *arguments = text.split() or [""]
    return Written(seat, word.lower(), tuple(arguments))


class Notation:
    """Reads and writes the moves of one Program, and remembers those that it has met."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.grid = grid = program.grid
        self.row = program.sizes["ROW"]  # In a list of moves, each takes so many keys.
        self.unpack = struct.Struct(f"{self.row}i").iter_unpack
        spots = [*grid.ports, "inner", *program.kinds[TERRAIN]]
        named = set(program.constants("terrain_spot"))
        self.names: dict[Type, dict[int, str]] = {
            **{kind: dict(enumerate(names, 1)) for kind, names in program.kinds.items()},
            TILE: dict(enumerate(program.kinds[DESIGN], 1)),
            SEGMENT: {key: spot for key, spot in enumerate(spots, 1) if key <= len(grid.ports) or key in named},
            PLAYER: {seat: f"p{seat}" for seat in range(1, program.sizes["SEATS"])},
            ROTATION: dict(enumerate(map(str, grid.degrees_by_turns))),
            TRUTH: {0: "no", 1: "yes"},
        }
        self.keys = {kind: {name.lower(): key for key, name in names.items()} for kind, names in self.names.items()}
        self.moves: dict[tuple[int, ...], Move] = {}
        self.readings: dict[tuple[int, tuple[str, ...]], tuple[int, ...]] = {}

    def move(self, keys: tuple[int, ...]) -> Move:
        """Return the move that one row of keys stands for."""
        found = self.moves.get(keys)
        if found is None:
            action = self.program.actions[keys[0] - 1]
            words = [self.text(kind, key) for (_, kind), key in zip(action.arguments, keys[1:], strict=False)]
            if len(self.moves) > _MAX_REMEMBERED:
                self.moves.clear()
            found = self.moves[keys] = Move(" ".join([action.word, *words]))
        return found

    def moves_of(self, rows: Sequence[int]) -> list[Move]:
        """Return the moves of a flat list of rows."""
        try:
            return list(map(self.moves.__getitem__, self.in_rows(rows)))
        except KeyError:
            return list(map(self.move, self.in_rows(rows)))

    def in_rows(self, keys: Sequence[int]) -> Iterator[tuple[int, ...]]:
        return self.unpack(keys) if isinstance(keys, array) else zip(*[iter(keys)] * self.row, strict=True)

    def text(self, kind: Type, key: int) -> str:
        """Write one argument."""
        if kind == CELL:
            return "{},{}".format(*self.grid.coordinates(key))
        return str(key) if kind == NUMBER else self.names[kind][key]

    def read(self, action: Action, arguments: tuple[str, ...]) -> tuple[int, ...]:
        """Return the keys of an action with these arguments, or raise Unreadable."""
        keys = self.readings.get((action.number, arguments))
        if keys is None:
            if len(arguments) != len(action.arguments):
                raise Unreadable(f"This move is written `{action.usage}`.")
            found = (self.key(kind, text) for (_, kind), text in zip(action.arguments, arguments, strict=True))
            if len(self.readings) > _MAX_REMEMBERED:
                self.readings.clear()
            keys = self.readings[action.number, arguments] = (action.number, *found)
        return keys

    def key(self, kind: Type, text: str) -> int:
        """Read one argument, or raise Unreadable."""
        shown = shortened(text, 30)
        if kind == CELL:
            if (cell := _CELL.fullmatch(text)) is None:
                raise Unreadable(f"`{shown}` is not a cell. Write x and y with a comma, as in `0,-1`.")
            x, y = int(cell[1]), int(cell[2])
            if max(abs(x), abs(y)) > FARTHEST:
                raise Unreadable(f"{shown} is not on the board.")
            return self.grid.cell(x, y)
        if kind == NUMBER:
            if not _NUMBER.fullmatch(text):
                raise Unreadable(f"`{shown}` is not a whole number of up to nine digits.")
            return int(text)
        key = self.keys[kind].get(text.lower())
        if key is None:
            names = list(self.names[kind].values())
            what = "a spot" if kind == SEGMENT else kind.phrase()
            choices = f" Write {listing(names, 'or', most=16)}." if len(names) <= 16 else suggestion(text, names)
            raise Unreadable(f"`{shown}` is not {what} in these rules.{choices}")
        return key
