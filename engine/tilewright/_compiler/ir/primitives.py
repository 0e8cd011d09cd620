"""Primitives: the operations that the kernel carries out for the rules.

This file has those that the language's own constructs use. The words that rules can name are in vocabulary.py.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from tilewright._compiler.code.footprint import Footprint, Footprints
from tilewright._compiler.code.kernel import kernel_functions
from tilewright._kernel import operators
from tilewright._kernel.board import pieces
from tilewright._kernel.board.geometry import SIDES
from tilewright._kernel.bots import counters
from tilewright._kernel.play import driver, moves
from tilewright._kernel.words import of_players, of_tiles
from tilewright._program.code import Function
from tilewright._program.types import (
    CELL,
    FIGURE,
    FIGURE_ZONE,
    LARGEST_NUMBER,
    NUMBER,
    PLAYER,
    ROTATION,
    SEGMENT,
    TILE,
    TRUTH,
    ZONE,
    Type,
    list_of,
)

EFFECT = Type("effect")  # the type of a line that does something
ANY = Type("any")  # in a primitive's signature: whichever type the checker has found
# A number, or the name of one of the Program's sizes.
Amount = int | str


@dataclass(frozen=True, eq=False)
class Primitive:
    """A kernel function with its types in the language. What it reads and writes is found from its code."""

    kernel: Callable[..., object]
    parameters: tuple[Type, ...]
    result: Type
    _: KW_ONLY
    constants: tuple[int, ...] = ()  # the kernel function takes these before the parameters
    cost: Amount = 1  # the fuel for one call, at worst
    folds: bool = False  # whether it can be worked out before the game starts

    @property
    def name(self) -> str:
        return self.kernel.__name__

    @property
    def function(self) -> Function:
        return function_of(self.kernel)

    @property
    def footprint(self) -> Footprint:
        return _footprints().of(self.name)

    @property
    def is_pure(self) -> bool:
        return not self.footprint.writes

    def evaluate(self, args: Sequence[int]) -> int:
        """Work out a primitive that `folds`, by running its kernel function as Python. It may raise a Fault."""
        values = [*self.constants, *args]
        no_location = [0] * (self.kernel.__code__.co_argcount - len(values))
        result = self.kernel(*values, *no_location)
        assert isinstance(result, int)
        return int(result)


@dataclass(frozen=True, eq=False, kw_only=True)
class ListPrimitive(Primitive):
    """A primitive that gives a list. Its kernel function is a generator; `cost` is for each element."""

    max_rounds: Amount | None = None  # of its loop; by default, as many as there are things of the elements' type
    # Shortcuts, which take the same arguments and need no loop. `contains` also takes the element to look for.
    count: Callable[..., int] | None = None
    any: Callable[..., int] | None = None
    contains: Primitive | None = None


def function_of(kernel: Callable[..., object]) -> Function:
    return kernel_functions("count" if kernel.__module__ == counters.__name__ else "play")[kernel.__name__]


@functools.cache
def _footprints() -> Footprints:
    return Footprints(kernel_functions("count").get)


def _operator(kernel: Callable[..., int], operand: Type, result: Type) -> Primitive:
    return Primitive(kernel, (operand, operand), result, folds=True)


ARITHMETIC = {
    "+": _operator(operators.add, NUMBER, NUMBER),
    "-": _operator(operators.subtract, NUMBER, NUMBER),
    "*": _operator(operators.multiply, NUMBER, NUMBER),
    "/": _operator(operators.divide, NUMBER, NUMBER),
    "mod": _operator(operators.modulo, NUMBER, NUMBER),
}
COMPARISONS = {
    "==": _operator(operators.is_equal, ANY, TRUTH),
    "!=": _operator(operators.is_unequal, ANY, TRUTH),
    "<": _operator(operators.is_less, NUMBER, TRUTH),
    "<=": _operator(operators.is_at_most, NUMBER, TRUTH),
    ">": _operator(operators.is_greater, NUMBER, TRUTH),
    ">=": _operator(operators.is_at_least, NUMBER, TRUTH),
}
# A rotation's number also says how many looks its tile has, which a comparison must leave aside.
ROTATION_COMPARISONS = {
    "==": _operator(operators.is_same_rotation, ROTATION, TRUTH),
    "!=": _operator(operators.is_other_rotation, ROTATION, TRUTH),
}
NEGATE = Primitive(operators.negate, (NUMBER,), NUMBER, folds=True)
NOT = Primitive(operators.is_false, (TRUTH,), TRUTH, folds=True)

# Lists
NUMBERS_BETWEEN = ListPrimitive(operators.numbers_between, (NUMBER, NUMBER), list_of(NUMBER), max_rounds=LARGEST_NUMBER)
ALL_OF_A_KIND = ListPrimitive(operators.numbers_up_to, (NUMBER,), list_of(ANY))
OPTIONS_OF = ListPrimitive(operators.options_of, (ANY,), list_of(ANY), max_rounds="MAX_OPTIONS")
FIGURES_IN_ZONE = ListPrimitive(of_players.figures_in_zone, (ANY,), list_of(FIGURE))
TILES_IN_ZONE = ListPrimitive(
    of_tiles.tiles_in_zone,
    (ANY,),
    list_of(TILE),
    count=of_tiles.count_tiles,
    any=of_tiles.has_tiles,
    contains=Primitive(of_tiles.is_in_zone, (ANY, TILE), TRUTH),
)
FITTING_LOOKS = ListPrimitive(
    of_tiles.fitting_looks,
    (TILE, CELL),
    list_of(ROTATION),
    max_rounds=SIDES,
    contains=Primitive(of_tiles.is_fitting_look, (TILE, CELL, ROTATION), TRUTH),
)

# A player's own board or zone, given the number of the first player's.
ZONE_OF = Primitive(pieces.zone_of, (PLAYER, NUMBER), ANY)
SECRET_ZONE_OF = Primitive(pieces.secret_zone_of, (PLAYER, NUMBER), ANY)

# Effects. Lifting a tile off a board can cost more than these say, and pays for itself.
MOVE_TILE = Primitive(pieces.move_tile, (TILE, ZONE), EFFECT, cost=20)
PUT_TILE = Primitive(pieces.put_tile, (TILE, CELL, ROTATION), EFFECT, cost=200)
MOVE_FIGURE = Primitive(pieces.move_figure, (FIGURE, FIGURE_ZONE), EFFECT, cost="FIGURE_COUNT")
STAND_FIGURE = Primitive(pieces.stand_figure, (FIGURE, TILE, SEGMENT), EFFECT, cost="FIGURE_COUNT")
CROWN = Primitive(pieces.crown, (PLAYER,), EFFECT)

# The order of play
HAS_SETUP_LINES = Primitive(driver.has_setup_lines, (), TRUTH)
REFUSE_TO_START = Primitive(driver.refuse_to_start, (), EFFECT)
SUPPOSE_DEPTH = Primitive(driver.suppose_depth, (), NUMBER)
CHOSEN_ARGUMENT = Primitive(moves.chosen_argument, (NUMBER,), ANY)

# The lab's counters
PROBE = Primitive(counters.probe, (NUMBER, TRUTH), TRUTH)
ACT_AS = Primitive(counters.act_as, (NUMBER,), EFFECT)
OPEN_PAYMENT = Primitive(counters.open_payment, (), EFFECT)
MUTE_NEXT = Primitive(counters.mute_next, (), TRUTH)
NOTE_DIFFERENCE = Primitive(counters.note_difference, (NUMBER, NUMBER), EFFECT)
CLOSE_PAYMENT = Primitive(counters.close_payment, (NUMBER, NUMBER), EFFECT)
