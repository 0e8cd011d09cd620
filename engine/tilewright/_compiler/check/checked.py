"""What the checker hands to the later stages: plain data and IR, with no node of the syntax tree."""

from __future__ import annotations

from dataclasses import dataclass

from tilewright._compiler.check.facts import Fact
from tilewright._compiler.check.shapes import Shape
from tilewright._compiler.ir.nodes import Condition, Expr, Flow, Slot
from tilewright._errors import Place, Problem
from tilewright._program import FactValue, Grid, Parameter, PositionLine, Terrain, Zone
from tilewright._program.types import Type


@dataclass(frozen=True, slots=True)
class CheckedDesign:
    """A design of tile, as the variants leave it."""

    name: str
    title: str
    count: int
    shape: Shape
    facts: dict[Fact, FactValue]  # A fact that is not listed has its default.
    effects: tuple[str, ...]  # These are the tile's own rules, as they were written.
    place: Place


@dataclass(frozen=True, slots=True)
class CheckedFigure:
    """A kind of figure. Unless the figures are shared, each player has `count` of them."""

    count: int
    is_shared: bool


@dataclass(frozen=True, slots=True)
class OutOfTurn:
    """An `out of turn` line."""

    words: frozenset[str]  # It explains the refusal of moves that start with these words.
    condition: Condition  # This fails, with the line's sentence, where the line applies.


@dataclass(frozen=True, slots=True, kw_only=True)
class Checked:
    """Rules that have no mistake. A field that `Program` has too means the same here."""

    game: str
    players: tuple[int, int]
    modules: list[str]
    files: dict[str, bytes]
    parameters: list[Parameter]
    settings: list[int]  # These are the values that the IR's `ParameterValue` nodes refer to.
    rules_hash: str
    warnings: list[Problem]

    grid: Grid
    zones: list[Zone]
    zone_count: int  # Here each player's zone counts by itself.
    terrains: list[Terrain]
    kinds: dict[Type, list[str]]
    choices: list[tuple[int, ...]]
    facts: list[Fact]
    designs: list[CheckedDesign]
    figures: list[CheckedFigure]
    categories: list[str]
    declared_categories: int
    slots: list[Slot]

    root: Flow  # This flow runs a whole game, from its setup lines to its winners.
    ending: int  # At this step of the root, a game that is ended early goes on.
    has_playable: bool
    consistent: Expr  # A finished position that comes without its moves must meet this. It may be PASS.
    out_of_turn: list[OutOfTurn]
    questions: list[Expr]

    spellings: dict[tuple[Type, int], str]
    headings: dict[str, str]
    position_lines: list[PositionLine]
    position_columns: tuple[str, ...]
