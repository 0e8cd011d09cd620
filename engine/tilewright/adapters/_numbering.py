"""Numbers the moves: a block for each form of move, in mixed radix over its arguments.

A move is a path of action numbers, nearly always of one. No path is the start of another.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from tilewright._program import Form
from tilewright._program.types import CELL, NUMBER, PLAYER, Type
from tilewright._runtime.notation import Notation
from tilewright._runtime.state_reader import StateReader
from tilewright.adapters._cells import Cells
from tilewright.adapters._layout import Part, add_part, kind_name, size_of

Keys = tuple[int, ...]
Path = tuple[int, ...]

LARGEST_BLOCK = 4096
NUMBERS = range(100)
SPELLING = "0123456789-,."  # the full stop ends a value
LONGEST_SPELLING = len("-2046,-2046.")


class Argument(NamedTuple):
    place: int  # in the move, from 1
    kind: Type
    digits: dict[int, int] | None  # by key; None where they depend on the tiles laid
    radix: int
    may_be_spelt: bool  # its last digit then stands for any value that has none


class Block(NamedTuple):
    form: Form
    start: int
    arguments: tuple[Argument, ...]


class Numbering:
    """Of the players' moves, or of chance's."""

    def __init__(self, notation: Notation, players: int, for_chance: bool) -> None:
        self.notation, self.players, program = notation, players, notation.program
        self.cells = Cells(program, players)
        self.layout: dict[str, Part] = {}
        asks = [ask for ask in program.asks[1:] if ask.is_chance == for_chance]
        actions = [action for ask in asks for action in ask.actions.values()]
        forms = sorted({action.form for action in actions}, key=lambda form: (form[0], self.kind_names(form)))
        by_form = {form: self.add_blocks(form) for form in forms}
        self.blocks_of = {action.number: by_form[action.form] for action in actions}
        self.blocks = [block for blocks in by_form.values() for block in blocks]
        spelt = {form: sum(a.may_be_spelt for block in by_form[form] for a in block.arguments) for form in forms}
        self.longest_path = max((len(by_form[form]) + LONGEST_SPELLING * spelt[form] for form in forms), default=1)
        self.spelling_start = size_of(self.layout)
        if any(spelt.values()):
            add_part(self.layout, "(spelling)", (len(SPELLING),), "action")
        self.size = size_of(self.layout)
        self.by_tiles = {action.number for action in actions if self.cells.large and CELL in action.form[1]}

    def kind_names(self, form: Form) -> list[str]:
        return [kind_name(self.notation.program, kind) for kind in form[1]]

    def argument(self, index: int, kind: Type) -> Argument:
        if kind == CELL and self.cells.large:
            return Argument(index, kind, None, self.cells.count + 1, True)
        keys: Iterable[int] = (
            self.cells.grid
            if kind == CELL
            else NUMBERS
            if kind == NUMBER
            else range(1, self.players + 1)
            if kind == PLAYER
            else self.notation.names[kind]
        )
        digits = {key: digit for digit, key in enumerate(keys)}
        return Argument(index, kind, digits, len(digits) + (kind == NUMBER), kind == NUMBER)

    def add_blocks(self, form: Form) -> list[Block]:
        """One, unless that would be too large: then each takes as many of the arguments as fit."""
        groups: list[list[Argument]] = [[]]
        for argument in (self.argument(index, kind) for index, kind in enumerate(form[1], 1)):
            if groups[-1] and prod(other.radix for other in groups[-1]) * argument.radix > LARGEST_BLOCK:
                groups.append([])
            groups[-1].append(argument)
        blocks = []
        for group in groups:
            own = {argument.place for argument in group}
            words = [name if index in own else "_" for index, name in enumerate(self.kind_names(form), 1)]
            part = add_part(self.layout, " ".join([form[0], *words]), tuple(a.radix for a in group), "action")
            blocks.append(Block(form, part.where.start, tuple(group)))
        return blocks

    def paths(self, moves: Sequence[Keys], reading: StateReader) -> list[Path]:
        cell_digits = self.cells.digits(reading) if any(keys[0] in self.by_tiles for keys in moves) else {}
        return [self.path(keys, cell_digits) for keys in moves]

    def path(self, keys: Keys, cell_digits: dict[int, int]) -> Path:
        path: Path = ()
        spelt = ""
        for _, start, arguments in self.blocks_of[keys[0]]:
            number = 0
            for index, kind, digits, radix, _ in arguments:
                digit = (cell_digits if digits is None else digits).get(keys[index])
                if digit is None:
                    digit, spelt = radix - 1, spelt + self.notation.text(kind, keys[index]) + "."
                number = number * radix + digit
            path += (start + number,)
        return path + tuple(self.spelling_start + SPELLING.index(sign) for sign in spelt) if spelt else path

    def text(self, path: Path, reading: StateReader) -> str:
        """The move, legal or not, with `_` for what is still to be chosen."""
        signs = "".join(SPELLING[number - self.spelling_start] for number in path if number >= self.spelling_start)
        spelt = iter(f"{signs}_".split("."))
        words: list[str] = []
        for number in (number for number in path if number < self.spelling_start):
            (word, kinds), start, arguments = next(block for block in reversed(self.blocks) if block.start <= number)
            words = words or [word, *"_" * len(kinds)]
            for done, argument in enumerate(arguments, 1):
                digit = (number - start) // prod(later.radix for later in arguments[done:]) % argument.radix
                is_spelt = argument.may_be_spelt and digit == argument.radix - 1
                words[argument.place] = next(spelt, "_") if is_spelt else self.word(argument, digit, reading)
        return " ".join(words) or f"(spelling) {signs}"

    def word(self, argument: Argument, digit: int, reading: StateReader) -> str:
        key = self.cells.position(digit, reading) if argument.digits is None else list(argument.digits)[digit]
        return key if isinstance(key, str) else self.notation.text(argument.kind, key)
