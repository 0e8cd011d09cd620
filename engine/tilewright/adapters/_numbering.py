"""Gives the moves action numbers.

Each form of move has a range of numbers, in which each argument is one digit of a mixed radix. A form with too many
numbers has several ranges, so a move is a path of action numbers, though nearly always of just one. A value that has
no digit is spelt out, with an action for each character. No path is the start of another.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from tilewright._program import Form
from tilewright._program.types import CELL, NUMBER, PLAYER, Type
from tilewright._runtime.notation import Notation
from tilewright._runtime.state_reader import StateReader
from tilewright.adapters._cells import CellNumbers
from tilewright.adapters._layout import Part, add_part, kind_name, size_of

Keys = tuple[int, ...]
Path = tuple[int, ...]

LARGEST_RANGE = 4096
NUMBERS = range(100)  # These numbers have digits of their own.
SPELLING = "0123456789-,."  # The full stop ends a value.
LONGEST_SPELLING = len("-2046,-2046.")


class Argument(NamedTuple):
    """How one argument of a move becomes a digit."""

    place: int  # The first argument of a move has place 1.
    kind: Type
    digits: dict[int, int] | None  # These go by key. This is None if they depend on the tiles laid.
    radix: int
    may_be_spelt: bool  # If so, its last digit stands for any value that has no digit.


class ActionRange(NamedTuple):
    """The action numbers that choose some or all of the arguments of one form of move."""

    form: Form
    start: int
    arguments: tuple[Argument, ...]


class Numbering:
    """The action numbers of the players' moves, or those of chance's moves."""

    def __init__(self, notation: Notation, players: int, for_chance: bool) -> None:
        self.notation, self.players, program = notation, players, notation.program
        self.cells = CellNumbers(program, players)
        self.layout: dict[str, Part] = {}
        asks = [ask for ask in program.move_asks if ask.is_chance == for_chance]
        actions = [action for ask in asks for action in ask.actions.values()]
        forms = sorted({action.form for action in actions}, key=lambda form: (form[0], self.kind_names(form)))
        by_form = {form: self.add_ranges(form) for form in forms}
        self.ranges_of = {action.number: by_form[action.form] for action in actions}
        self.ranges = [numbers for ranges in by_form.values() for numbers in ranges]
        spelt = {form: sum(a.may_be_spelt for numbers in by_form[form] for a in numbers.arguments) for form in forms}
        self.longest_path = max((len(by_form[form]) + LONGEST_SPELLING * spelt[form] for form in forms), default=1)
        self.spelling_start = size_of(self.layout)
        if any(spelt.values()):
            add_part(self.layout, "(spelling)", (len(SPELLING),), "action")
        self.size = size_of(self.layout)
        self.by_tiles = {action.number for action in actions if self.cells.large_boards and CELL in action.form[1]}

    def kind_names(self, form: Form) -> list[str]:
        return [kind_name(self.notation.program, kind) for kind in form[1]]

    def argument(self, index: int, kind: Type) -> Argument:
        if kind == CELL and self.cells.large_boards:
            return Argument(index, kind, None, self.cells.count + 1, True)
        keys: Iterable[int] = (
            self.cells.fixed_positions
            if kind == CELL
            else NUMBERS
            if kind == NUMBER
            else range(1, self.players + 1)
            if kind == PLAYER
            else self.notation.names[kind]
        )
        digits = {key: digit for digit, key in enumerate(keys)}
        return Argument(index, kind, digits, len(digits) + (kind == NUMBER), kind == NUMBER)

    def add_ranges(self, form: Form) -> list[ActionRange]:
        """Add one range for a form, or if that would be too large, several that each take as many arguments as fit."""
        groups: list[list[Argument]] = [[]]
        for argument in (self.argument(index, kind) for index, kind in enumerate(form[1], 1)):
            if groups[-1] and prod(other.radix for other in groups[-1]) * argument.radix > LARGEST_RANGE:
                groups.append([])
            groups[-1].append(argument)
        ranges = []
        for group in groups:
            own = {argument.place for argument in group}
            words = [name if index in own else "_" for index, name in enumerate(self.kind_names(form), 1)]
            part = add_part(self.layout, " ".join([form[0], *words]), tuple(a.radix for a in group), "action")
            ranges.append(ActionRange(form, part.where.start, tuple(group)))
        return ranges

    def paths(self, moves: Sequence[Keys], reader: StateReader) -> list[Path]:
        cell_digits = self.cells.digits(reader) if any(keys[0] in self.by_tiles for keys in moves) else {}
        return [self.path(keys, cell_digits) for keys in moves]

    def path(self, keys: Keys, cell_digits: dict[int, int]) -> Path:
        path: Path = ()
        spelt = ""
        for _, start, arguments in self.ranges_of[keys[0]]:
            number = 0
            for index, kind, digits, radix, _ in arguments:
                digit = (cell_digits if digits is None else digits).get(keys[index])
                if digit is None:
                    digit, spelt = radix - 1, spelt + self.notation.text(kind, keys[index]) + "."
                number = number * radix + digit
            path += (start + number,)
        return path + tuple(self.spelling_start + SPELLING.index(sign) for sign in spelt) if spelt else path

    def text(self, path: Path, reader: StateReader) -> str:
        """Write the move, legal or not, with `_` for what is still to be chosen."""
        signs = "".join(SPELLING[number - self.spelling_start] for number in path if number >= self.spelling_start)
        spelt = iter(f"{signs}_".split("."))
        words: list[str] = []
        for number in (number for number in path if number < self.spelling_start):
            (word, kinds), start, arguments = next(one for one in reversed(self.ranges) if one.start <= number)
            words = words or [word, *"_" * len(kinds)]
            for done, argument in enumerate(arguments, 1):
                digit = (number - start) // prod(later.radix for later in arguments[done:]) % argument.radix
                is_spelt = argument.may_be_spelt and digit == argument.radix - 1
                words[argument.place] = next(spelt, "_") if is_spelt else self.word(argument, digit, reader)
        return " ".join(words) or f"(spelling) {signs}"

    def word(self, argument: Argument, digit: int, reader: StateReader) -> str:
        key = self.cells.position(digit, reader) if argument.digits is None else list(argument.digits)[digit]
        return key if isinstance(key, str) else self.notation.text(argument.kind, key)
