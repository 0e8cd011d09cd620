"""Writes the functions that go through an action's moves: to list them, to find a written one, or to pick one."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import takewhile

from tilewright._compiler.code.shorthand import ZERO, binary, call, conjunction, element, negated
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Action, Choose, Expr
from tilewright._compiler.ir.primitives import FITTING_LOOKS
from tilewright._compiler.lower.bindings import Bindings, variable_name
from tilewright._compiler.lower.builder import Builder
from tilewright._compiler.lower.effects import Effects
from tilewright._kernel.board.cells import cell_at, cell_x, cell_y
from tilewright._kernel.hashing import LOW_30, hash_key_of_nth, next_bits
from tilewright._kernel.play import moves
from tilewright._kernel.play.moves import any_look, is_written_as, unless_repeated
from tilewright._program import code
from tilewright._program.code import Rounds, Value, Var
from tilewright._program.grid import POSITION_MASK
from tilewright._program.types import CELL, ROTATION, SEGMENT, TILE, TRUTH, Type

# The parameters by which the kernel asks; `_kernel/rules.py` says what they mean.
STOP, ROW, BITS, SALT = Var("stop"), Var("row"), Var("bits"), Var("salt")
_NOTATIONS = {TILE: moves.BY_DESIGN, CELL: moves.BY_POSITION, ROTATION: moves.BY_TURNS, SEGMENT: moves.BY_SPOT}


def notation_of(kind: Type) -> int:
    """Say how an argument of this type is written in a move."""
    return _NOTATIONS.get(kind, moves.PLAIN)


class MoveFunctions:
    """Writes the functions for the actions of one ask. A method that writes a function returns its call."""

    def __init__(self, effects: Effects, bindings: Bindings) -> None:
        self.effects = effects
        self.formulas = effects.formulas
        self.unit = effects.unit
        self.bindings = bindings

    def for_each_move(
        self, clauses: Sequence[Expr], bindings: Bindings, out: Builder, use: Callable[[Bindings], None]
    ) -> None:
        """Write loops that run the code of `use` for each legal move."""
        match clauses:
            case []:
                use(bindings)
            case [Choose(variable=variable, domain=domain), *rest]:
                self.formulas.for_each(
                    domain, bindings, out, lambda x: self.for_each_move(rest, {**bindings, variable: x}, out, use)
                )
            case [nodes.Let() as let, *rest]:
                self.for_each_move(rest, self.effects.let(let, bindings, out), out, use)
            case _:
                conditions = list(takewhile(lambda clause: clause.type == TRUTH, clauses))
                with out.if_(self.formulas.all_hold(conditions, bindings)):
                    self.for_each_move(clauses[len(conditions) :], bindings, out, use)

    def row_of(self, number: int, action: Action, bindings: Bindings) -> list[Value]:
        """A move is a row of numbers: its action, then its arguments."""
        return [code.Int(number), *(self.formulas.value(choice.variable, bindings) for choice in action.arguments)]

    @staticmethod
    def store(values: Sequence[Value], row: Value, out: Builder) -> None:
        for index, value in enumerate(values):
            out.assign(element("moves", row + index), value)

    def lister(self, actions: Mapping[int, Action], is_chance: bool, candidates: bool = False) -> code.Call:
        """Write the function that lists the legal moves. With `candidates`, it leaves out the deferred clauses."""
        out = Builder(self.unit)
        row = out.variable("row", 0)

        def add_move(number: int, action: Action, bindings: Bindings) -> None:
            self.store(self.row_of(number, action, bindings), row, out)
            # Chance lists a move once for each way to get it: that is its weight.
            if not is_chance and self.unit.analysis.can_repeat(action):
                out.assign(row, call(unless_repeated, row))
            else:
                out.assign(row, code.Size("ROW"), "+")
            with out.if_(binary(row, "==", STOP)):
                out.return_(row)

        for number, action in actions.items():
            clauses = action.clauses[: len(action.clauses) - action.deferred] if candidates else action.clauses
            self.for_each_move(clauses, self.bindings, out, partial(add_move, number, action))
        out.return_(row)
        return out.finish(self.unit.function_name("candidates" if candidates else "list"), STOP)

    def verifier(self, action: Action) -> code.Call:
        """Write the function that tries the deferred clauses on one candidate."""
        out, bindings = Builder(self.unit), self.bindings
        for index, clause in enumerate(action.clauses):
            if isinstance(clause, Choose):
                argument = element("moves", ROW + (action.arguments.index(clause) + 1))
                bindings = {**bindings, clause.variable: out.variable(variable_name(clause.variable.type), argument)}
            elif isinstance(clause, nodes.Let):
                bindings = self.effects.let(clause, bindings, out)
            elif index >= len(action.clauses) - action.deferred:
                with out.if_(negated(self.formulas.value(clause, bindings))):
                    out.return_(0)
        out.return_(1)
        return out.finish(self.unit.function_name("verify"), ROW)

    def guesser(self, number: int, action: Action) -> code.Call:
        """Write the function that tries random cells and rotations, which finds a legal pair sooner than a list."""
        out, (where, turned) = Builder(self.unit), action.arguments
        cells, looks = where.domain, turned.domain
        assert isinstance(cells, nodes.Apply) and isinstance(looks, nodes.Apply) and FITTING_LOOKS.contains
        start = action.clauses.index(where)
        fits = nodes.Apply(TRUTH, FITTING_LOOKS.contains, (*looks.args, turned.variable))
        conditions = [fits, *(clause for clause in action.clauses[start:] if clause.type == TRUTH)]
        tile = looks.args[0]

        def try_cell(bindings: Bindings, spare_bits: Value, cell: Value) -> None:
            rotation = out.variable("rotation", call(any_look, self.formulas.value(tile, bindings), spare_bits))
            bindings = {**bindings, where.variable: cell, turned.variable: rotation}
            with out.if_(conjunction(self.formulas.values(conditions, bindings))):
                self.store(self.row_of(number, action, bindings), ZERO, out)
                out.return_(1)

        def guess(bindings: Bindings) -> None:
            loop = self.formulas.loop_of(cells, bindings, out)
            lower, upper = loop.bounds()
            first = out.variable("first", lower)
            length = out.variable("length", upper - first)
            guesses = code.Select(binary(length, ">", 0), code.Int(moves.GUESSES), ZERO)
            with out.for_range(0, guesses, Rounds(moves.GUESSES, cells.place), "guess"):
                out.assign(BITS, call(next_bits, BITS))
                # The high half of this product picks the cell, and the low half is left for the rotation.
                product = out.variable("product", BITS * length)
                index = out.variable("index", first + binary(product, ">>", 32))
                loop.write_round(index, partial(try_cell, bindings, product))

        self.for_each_move(action.clauses[:start], self.bindings, out, guess)
        out.return_(0)
        return out.finish(self.unit.function_name("guess"), BITS)

    def draw_function(self, actions: Mapping[int, Action]) -> code.Call:
        """Write the function that gives each of chance's moves a random number, and takes the one with the lowest."""
        out = Builder(self.unit)
        lowest, seen = out.variable("lowest", LOW_30 + 1), out.variable("seen", 0)
        # Variables hold the best move so far, so that machine code needs no branch for them.
        width = 1 + max((len(action.arguments) for action in actions.values()), default=0)
        winner = [out.variable("winner", 0) for _ in range(width)]

        def compete(number: int, action: Action, bindings: Bindings) -> None:
            if tile := len(actions) == 1 and self.drawn_tile(action):
                key: Value = element("tile_hash_key", self.formulas.value(tile, bindings))
            else:
                out.assign(seen, 1, "+")
                key = call(hash_key_of_nth, seen, SALT)
            number_drawn = out.variable("drawn", binary(key * SALT, "&", LOW_30))
            with out.if_(binary(number_drawn, "<", lowest)):
                out.assign(lowest, number_drawn)
                for variable, value in zip(winner, self.row_of(number, action, bindings), strict=False):
                    out.assign(variable, value)

        for number, action in actions.items():
            self.for_each_move(action.clauses, self.bindings, out, partial(compete, number, action))
        self.store(winner, ZERO, out)
        out.return_(binary(lowest, "<=", LOW_30))
        return out.finish(self.unit.function_name("draw"), SALT)

    def drawn_tile(self, action: Action) -> nodes.Local | None:
        """If the action only picks a tile, the tile's own key decides, so that variants draw the same tiles."""
        is_unique = self.unit.analysis.is_unique
        picks = [c for c in action.arguments if not (isinstance(c.domain, nodes.Listed) and is_unique(c.domain))]
        is_draw = [pick.variable.type for pick in picks] == [TILE] and is_unique(picks[0].domain)
        return picks[0].variable if is_draw else None

    def finder(self, number: int, action: Action) -> code.Call:
        """Write the function that looks for the legal move whose text is in `wanted`."""
        out = Builder(self.unit)
        keys = {
            choice: out.variable("key", element("wanted", index)) for index, choice in enumerate(action.arguments, 1)
        }

        def find(clauses: Sequence[Expr], bindings: Bindings) -> None:
            match clauses:
                case []:
                    self.store(self.row_of(number, action, bindings), ZERO, out)
                    out.return_(1)
                case [Choose() as choice, *rest]:
                    self.for_each_match(
                        choice, keys[choice], bindings, out, lambda x: find(rest, {**bindings, choice.variable: x})
                    )
                    self.effects.write(choice.on_miss, bindings, out)
                case [nodes.Let() as let, *rest]:
                    find(rest, self.effects.let(let, bindings, out))
                case [condition, *rest]:
                    with out.if_(self.formulas.value(condition, bindings)):
                        find(rest, bindings)
                    if not self.unit.analysis.does_nothing(action.on_refusal):
                        with out.else_():
                            self.effects.write(action.on_refusal, bindings, out)

        find(action.clauses, self.bindings)
        out.return_(0)
        return out.finish(self.unit.function_name("find"))

    def for_each_match(
        self, choice: Choose, key: Value, bindings: Bindings, out: Builder, use: Callable[[Value], None]
    ) -> None:
        """Write the code of `use` for each element of the choice's domain that is written as `key`."""
        kind = choice.variable.type

        def test(value: Value) -> None:
            with out.if_(_is_written_as(kind, value, key)):
                use(value)

        if not choice.free:
            self.formulas.for_each(choice.domain, bindings, out, test)
        elif kind == CELL:
            board = self.formulas.value(choice.domain, bindings)
            cell = out.variable("cell", call(cell_at, board, call(cell_x, key), call(cell_y, key)))
            with out.if_(cell):
                use(cell)
        else:
            use(key)


def _is_written_as(kind: Type, value: Value, key: Value) -> Value:
    """The simple notations are tested in place, as this runs for every candidate of every move in a record."""
    match notation := notation_of(kind):
        case moves.PLAIN:
            return binary(value, "==", key)
        case moves.BY_DESIGN:
            return binary(element("tile_design", value), "==", key)
        case moves.BY_POSITION:
            return binary(binary(value, "&", POSITION_MASK), "==", key)
    return call(is_written_as, notation, value, key)
