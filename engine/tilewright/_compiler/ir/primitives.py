"""Primitives: the operations that the kernel carries out for the rules.

This file has those that the language's own constructs use. The words that rules can name are in vocabulary.py.
"""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass

from tilewright._compiler.code.footprint import Footprint, Footprints
from tilewright._compiler.code.kernel import kernel_functions
from tilewright._compiler.code.kernel_source import KernelError
from tilewright._compiler.code.traversal import all_statements
from tilewright._kernel import operators, sizes
from tilewright._kernel.board import pieces
from tilewright._kernel.board.geometry import SIDES
from tilewright._kernel.bots import counters
from tilewright._kernel.play import driver, moves, scores
from tilewright._kernel.words import of_players, of_tiles
from tilewright._program import code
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


@dataclass(frozen=True, eq=False)
class Primitive:
    """A kernel function with its types in the language. What it reads and writes is found from its code.

    The function takes the `constants`, then the `parameters`, and last a `location` if it can fail.
    """

    kernel: Callable[..., object]
    parameters: tuple[Type, ...]
    result: Type
    _: KW_ONLY
    constants: tuple[int, ...] = ()  # with these, one function serves several words
    cost: int = 1  # the fuel for one call at worst, as a number or a size; a function with a loop must give it
    folds: bool = False  # whether it can be worked out before the game starts

    @property
    def name(self) -> str:
        return self.kernel.__name__

    @functools.cached_property
    def function(self) -> Function:
        """The kernel function as integer code. A KernelError says why it does not fit this entry, if so."""
        function = function_of(self.kernel)
        if problem := next(self._problems(function), None):
            source = self.kernel.__code__
            raise KernelError(f"{source.co_filename}:{source.co_firstlineno}: `{self.name}` {problem}.")
        return function

    def _problems(self, function: Function) -> Iterator[str]:
        names = [parameter.name for parameter in function.parameters]
        count = len(self.constants) + len(self.parameters)
        if len(names) < count or names[count:] != ["location"] * self.footprint.can_fail:
            yield f"must take the entry's {count} values, and then `location` only if it can fail"
        is_generator = any(isinstance(statement, code.Yield) for statement in all_statements(function.body))
        if not is_generator == self.result.is_list == isinstance(self, ListPrimitive):
            yield "must be a generator in a ListPrimitive if it gives a list, and only then"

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
    """A primitive that gives a list. `_kernel/words/__init__.py` says what its generator may and must do.

    It needs no `cost`, as its loop is written into the rules' code and is charged for there.
    """

    max_rounds: int | None = None  # for its loop; by default, as many as there are things of the elements' type
    # Shortcuts, which take the same arguments and need no loop. `contains` also takes the element to look for.
    count: Callable[..., int] | None = None
    any: Callable[..., int] | None = None
    contains: Primitive | None = None

    def _problems(self, function: Function) -> Iterator[str]:
        yield from super()._problems(function)
        kinds = Counter(type(statement) for statement in all_statements(function.body))
        if not kinds[code.Yield] == kinds[code.While] + kinds[code.ForRange] == 1:
            yield "must have one loop and one `yield`"
        for statement in all_statements(function.body):
            match statement:
                case code.Assign(target=code.Var() as target) if target in function.parameters:
                    yield f"must not assign to its parameter `{target}`. Copy that to a variable first"
                case (
                    code.Assign(target=code.Var())
                    | code.If(otherwise=())
                    | code.While()
                    | code.ForRange()
                    | code.Yield()
                ):
                    pass
                case _:
                    yield "may have only its loop, `yield`, assignments to variables, and `if` without `else`"
        for shortcut in filter(None, (self.count, self.any)):
            if len(function_of(shortcut).parameters) != len(function.parameters):
                yield f"and its shortcut `{shortcut.__name__}` must take the same arguments"


def function_of(kernel: Callable[..., object]) -> Function:
    functions = kernel_functions("count" if kernel.__module__ == counters.__name__ else "play")
    if kernel.__name__ not in functions:
        raise KernelError(f"{kernel.__module__} is not listed in `_compiler/code/kernel.py`.")
    return functions[kernel.__name__]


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
OPTIONS_OF = ListPrimitive(operators.options_of, (ANY,), list_of(ANY), max_rounds=sizes.MAX_OPTIONS)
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
MOVE_FIGURE = Primitive(pieces.move_figure, (FIGURE, FIGURE_ZONE), EFFECT, cost=sizes.FIGURE_COUNT)
STAND_FIGURE = Primitive(pieces.stand_figure, (FIGURE, TILE, SEGMENT), EFFECT, cost=sizes.FIGURE_COUNT)
CROWN = Primitive(scores.crown, (PLAYER,), EFFECT)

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
