"""The result of compiling rules."""

from __future__ import annotations

import pickle
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from tilewright._errors import Problem
from tilewright._program.actions import Action, Ask, Form
from tilewright._program.declarations import HostFunction, Parameter, PositionLine
from tilewright._program.designs import Design, FactValue, PrintedFact, ShownValue, Terrain
from tilewright._program.grid import SQUARE, Grid
from tilewright._program.layout import ArrayLayout, Variable, Zone, index_mask
from tilewright._program.sources import Location, Note, RuleCounter
from tilewright._program.types import NUMBER, TRUTH, Type

if TYPE_CHECKING:
    from tilewright._program.code import Function

# Rules are compiled for one purpose: to play games, to explain them, to run bots too, or to count what rules do.
Purpose = Literal["play", "trace", "search", "count"]


@dataclass(frozen=True, slots=True)
class Code:
    """A Program's functions. They stay pickled, because a back end that has them in its cache never looks at them."""

    pickled: bytes = b""
    digest: str = ""  # This is the same for the same functions.
    entries: tuple[str, ...] = ()  # Python may call these functions.

    def functions(self) -> list[Function]:
        """Return the functions, each after those that it calls."""
        functions: list[Function] = pickle.loads(self.pickled)
        return functions


@dataclass(slots=True)
class Program:
    """Compiled rules as plain data that can be pickled. It is all that the rest of the engine knows of the rules.

    Things that a game stores are numbered from 1, as 0 stands for none. So number `n` is at index `n - 1` of a list.
    """

    game: str
    players: tuple[int, int]  # These are the fewest and the most players.
    purpose: Purpose = "play"

    # These fields say where the rules came from.
    modules: list[str] = field(default_factory=list)  # These are the names of the game and its variants.
    parameters: list[Parameter] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)  # This holds every file that was read, by its path.
    rules_hash: str = ""  # It changes whenever the rules change in a way that can change a game.
    warnings: list[Problem] = field(default_factory=list)

    # These fields say what the game is made of.
    grid: Grid = SQUARE
    zones: list[Zone] = field(default_factory=list)
    terrains: list[Terrain] = field(default_factory=list)
    tile_facts: list[PrintedFact] = field(default_factory=list)
    designs: list[Design] = field(default_factory=list)
    kinds: dict[Type, list[str]] = field(default_factory=dict)  # This names the values of each enumerated type.
    choices: list[tuple[int, ...]] = field(default_factory=list)  # These are the options of each printed choice.
    categories: list[str] = field(default_factory=list)  # These are the categories of the score.
    declared_categories: int = 0  # So many categories, the first ones, are named by a `categories` line.
    variables: list[Variable] = field(default_factory=list)

    # These fields say which moves there are.
    actions: list[Action] = field(default_factory=list)
    forms: list[Form] = field(default_factory=list)
    asks: list[Ask] = field(default_factory=list)
    has_simultaneous_steps: bool = False  # This is true if the game has a step in which all move at once.
    out_of_turn: list[frozenset[str]] = field(default_factory=list)  # Each such line explains these moves.

    # These fields say how sheets are written.
    spellings: dict[tuple[Type, int], str] = field(default_factory=dict)  # A sheet prefers these to a kind's name.
    headings: dict[str, str] = field(default_factory=dict)  # This maps each other heading of a column to its name.
    position_lines: list[PositionLine] = field(default_factory=list)
    position_columns: tuple[str, ...] = ()  # A sheet of positions must have these too, though cells may be empty.

    # These fields hold the code, and what it refers to by number.
    code: Code = field(default_factory=Code)
    functions: list[HostFunction] = field(default_factory=list)
    locations: list[Location] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    counters: dict[int, RuleCounter] = field(default_factory=dict)  # Only those that a game can reach are listed.
    questions: list[Type] = field(default_factory=list)  # These are the types of the extra formulas to evaluate.
    has_playable: bool = False  # This is true if the rules have a `test playable`.
    has_consistent: bool = False  # This is true if the rules have a `test consistent`.

    # These fields lay out the memory of the code. Only the compiler and the runtime know the names in them.
    sizes: dict[str, int] = field(default_factory=dict)
    arrays: dict[str, ArrayLayout] = field(default_factory=dict)
    table: list[int] = field(default_factory=list)  # This is the buffer of constants.
    initial_state: list[int] = field(default_factory=list)
    work_size: int = 0  # This is the length of the scratch buffer.

    @property
    def setup_ask(self) -> Ask:
        """The ask that takes the setup lines of a position."""
        return self.asks[0]

    @property
    def move_asks(self) -> list[Ask]:
        """The asks of the game itself."""
        return self.asks[1:]

    @property
    def tile_count(self) -> int:
        return self.sizes["TILE_COUNT"]

    @property
    def has_secrets(self) -> bool:
        """Whether a player can lose sight of a tile, or see one that another player cannot."""
        return bool(self.sizes["HAS_SECRETS"])

    def offset(self, array: str) -> int:
        """Return where an array starts in its buffer."""
        return self.arrays[array].offset

    def add_table(self, name: str, values: list[int]) -> None:
        """Put an array at the end of the constants, in place of any other of that name."""
        self.arrays[name] = ArrayLayout("table", len(self.table), len(values))
        # Native code reads at an index that is masked to a power of two, which must stay within the buffer.
        self.table += values + [0] * (index_mask(len(values)) + 1 - len(values))

    def constants(self, array: str) -> list[int]:
        """Return the values of an array in the buffer of constants."""
        _, start, length = self.arrays[array]
        return self.table[start : start + length]

    def spelling(self, kind: Type, number: int) -> str:
        """Return how a sheet writes a value of an enumerated type."""
        return self.spellings.get((kind, number), self.kinds[kind][number - 1])

    def shown_facts(self, facts: Mapping[PrintedFact, FactValue]) -> dict[str, ShownValue]:
        """Return the facts of a design or segment as JSON shows them, without those that are 0, no or empty."""
        return {fact.name: self._shown(fact.type, value) for fact, value in facts.items() if value}

    def _shown(self, kind: Type, value: FactValue) -> ShownValue:
        if isinstance(value, tuple):
            return [self._shown(kind.element, item) for item in value]
        if kind.is_choice and kind.item:
            return [self._shown(kind.item, option) for option in self.choices[value - 1]]
        if kind in (NUMBER, TRUTH):
            return value if kind == NUMBER else bool(value)
        return self.kinds[kind][value - 1] if kind in self.kinds else value
