"""What compiling gives: the code, its tables, and all that is needed to read a game's state and moves."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal

from tilewright._errors import Place, Problem
from tilewright._program.code import Code
from tilewright._program.types import Type

Form = tuple[str, tuple[Type, ...]]  # an action's word, and the types of its arguments
# What a program can do: play games; explain them; play them and run bots too; count what their rules do.
Purpose = Literal["play", "trace", "search", "watch"]
EVERY_ROW = "row"  # in a `sheet of positions`
HOLE = re.compile(r"\{(\w+)(?: or ([\w-]+))?\}")  # there: a column, and what stands for an empty cell


@dataclass(frozen=True, slots=True)
class Origin:
    """A named rule, the game or variant that wrote this line of it, and the line."""

    rule: str
    module: str
    place: Place


@dataclass(frozen=True, slots=True)
class RuleCounter:
    """What the lab counts for: an action, a payment, or a line by which a variant changes the game."""

    kind: str  # action, payment, add, replace, drop, step or handler
    origin: Origin


@dataclass(frozen=True, slots=True)
class Parameter:
    module: str
    name: str
    default: str
    value: str
    description: str
    is_file: bool


@dataclass(frozen=True, slots=True)
class Zone:
    """A zone or a board. If each player has one, theirs follow `number` in seat order."""

    name: str
    number: int
    type: Type
    per_player: bool
    seen_by: str
    bounds: tuple[int, int, int, int] = (0, 0, 0, 0)  # west, north, east, south
    rotates: bool = False


@dataclass(frozen=True, slots=True)
class Variable:
    """State that the rules keep. It has a row for each owner or fiber; a list's row starts with its length."""

    name: str  # empty for one that only carries a step over a wait
    module: str
    type: Type
    array: str
    owner: Type | None
    in_fibers: bool
    row_size: int
    resume_point: str = ""  # of its flow: the array that is 0 unless the flow is running
    index: Type | None = None  # if it has one, a row holds a value for none and for each of these


@dataclass(frozen=True, slots=True)
class Action:
    number: int
    word: str
    arguments: tuple[tuple[str, Type], ...]
    is_default: bool
    origin: Origin

    @property
    def form(self) -> Form:
        return self.word, tuple(kind for _, kind in self.arguments)

    @property
    def usage(self) -> str:
        shown = {"cell": "X,Y", "segment": "SPOT", "player": "pN"}
        return " ".join([self.word, *(shown.get(kind.name, kind.name.upper()) for _, kind in self.arguments)])


@dataclass(frozen=True, slots=True)
class Ask:
    origin: Origin
    actions: dict[str, Action]  # by their word
    is_chance: bool


@dataclass(frozen=True, slots=True)
class HostFunction:
    """A plugin's Python function, as the rules declare it."""

    origin: Origin
    parameters: tuple[Type, ...]
    gives: Type


@dataclass(frozen=True, slots=True)
class Location:
    """A line at which a running rule can fail."""

    place: Place
    message: str = ""
    related: tuple[Place, ...] = ()


@dataclass(frozen=True, slots=True)
class Note:
    """What a trace refers to: a term, a payment, or a sentence with holes of these types."""

    origin: Origin
    texts: tuple[str, ...] = ()
    holes: tuple[Type | None, ...] = ()
    instead_of: Origin | None = None
    dropped: bool = False


@dataclass(frozen=True, slots=True)
class PositionLine:
    """A line of a `sheet of positions`: a setup line with {holes}, and the column that calls for it."""

    column: str  # or `row`
    words: tuple[str, ...]  # if there are any, the line is for the rows that have one of them in that column
    template: str
    place: Place


@dataclass(slots=True)
class Program:
    game: str
    players: tuple[int, int]
    purpose: Purpose = "play"
    code: Code = field(default_factory=Code)
    arrays: dict[str, tuple[str, int, int]] = field(default_factory=dict)  # buffer, offset and length
    sizes: dict[str, int] = field(default_factory=dict)
    table: list[int] = field(default_factory=list)
    initial_state: list[int] = field(default_factory=list)
    work_size: int = 0
    kinds: dict[Type, list[str]] = field(default_factory=dict)
    choices: list[tuple[int, ...]] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)  # numbered from 1, like the asks
    forms: list[Form] = field(default_factory=list)
    asks: list[Ask] = field(default_factory=list)
    functions: list[HostFunction] = field(default_factory=list)
    locations: list[Location] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    counters: dict[int, RuleCounter] = field(default_factory=dict)  # those that a running game can reach
    questions: list[Type] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)
    parameters: list[Parameter] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)  # all that was read, by its path
    rules_hash: str = ""
    declared_categories: int = 0  # those that `categories` names come first
    design_places: list[Place] = field(default_factory=list)
    has_playable: bool = False
    has_consistent: bool = False
    position_lines: list[PositionLine] = field(default_factory=list)
    position_columns: tuple[str, ...] = ()  # further ones that such a sheet must have, though cells may be empty
    out_of_turn: list[frozenset[str]] = field(default_factory=list)  # for each such line, the words of its moves
    headings: dict[str, str] = field(default_factory=dict)  # of sheets: the column for each other way to head one

    def offset(self, array: str) -> int:
        return self.arrays[array][1]

    def constants(self, array: str) -> list[int]:
        _, start, length = self.arrays[array]
        return self.table[start : start + length]


def index_mask(length: int) -> int:
    return (1 << max(length - 1, 0).bit_length()) - 1
