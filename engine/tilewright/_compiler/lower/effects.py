"""Lowers the effects that do not wait for a move."""

from __future__ import annotations

from collections.abc import Callable

from tilewright._compiler.code.shorthand import binary, call, call_named, element
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr
from tilewright._compiler.lower.bindings import Bindings, variable_name, with_current_root
from tilewright._compiler.lower.builder import Builder
from tilewright._compiler.lower.formulas import Formulas
from tilewright._compiler.lower.unit import Unit
from tilewright._errors import Place
from tilewright._kernel.budget import charge_round
from tilewright._kernel.memory import LIST_FULL
from tilewright._kernel.play.scores import award
from tilewright._program.code import Element, Rounds, Value

# Writes the code that leaves a step. Only a flow knows how.
Jump = Callable[[nodes.GoTo | nodes.End], None]


class Effects:
    """Writes the statements of an effect into a function."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.formulas = Formulas(unit, self.write)

    def write(self, effect: Expr, bindings: Bindings, out: Builder, jump: Jump | None = None) -> None:
        formulas = self.formulas
        self.unit.count_work(formulas=1)
        match effect:
            case _ if self.unit.analysis.does_nothing(effect):
                pass
            case nodes.Block():
                for line in effect.effects:
                    if isinstance(line, nodes.Let):
                        bindings = self.let(line, bindings, out)
                    else:
                        self.write(line, bindings, out, jump)
            case nodes.If():
                self.branch(effect, bindings, out, jump)
            case nodes.For(variable=variable, body=body):

                def write_body(value: Value) -> None:
                    self.write(body, {**bindings, variable: with_current_root(variable.type, value)}, out, jump)

                items = formulas.gathered(effect.domain, bindings, out, effect.place)
                formulas.for_each_stored(items, variable.type, out, write_body, effect.place)
            case nodes.While():
                with out.while_(formulas.value(effect.condition, bindings), Rounds(1, effect.place)):
                    self.charge_round(effect.place, out)
                    self.write(effect.body, bindings, out, jump)
            case nodes.Assign():
                self.assign(effect.target, effect.value, bindings, out)
            case nodes.Score():
                self.score(effect, bindings, out)
            case nodes.Upkeep():
                with out.if_(binary(element("fiber"), "==", 0)):
                    out.do(call_named(formulas.function_of(effect.routine)))
            case nodes.GoTo() | nodes.End():
                assert jump is not None
                jump(effect)
            case _:
                out.do(formulas.value(effect, bindings))

    def charge_round(self, place: Place, out: Builder) -> None:
        """A loop that no list brings to an end pays a fixed amount of fuel for each round."""
        out.do(call(charge_round, self.unit.locations.number(place)))

    def branch(self, effect: nodes.If, bindings: Bindings, out: Builder, jump: Jump | None) -> None:
        rest: Expr = effect
        while isinstance(rest, nodes.If):
            condition = self.formulas.value(rest.condition, bindings)
            with out.if_(condition) if rest is effect else out.else_(condition):
                self.write(rest.then, bindings, out, jump)
            rest = rest.otherwise
        if not self.unit.analysis.does_nothing(rest):
            with out.else_():
                self.write(rest, bindings, out, jump)

    def let(self, let: nodes.Let, bindings: Bindings, out: Builder) -> Bindings:
        kind = let.value.type
        if kind.is_list:
            return {**bindings, let.variable: self.formulas.gathered(let.value, bindings, out, let.place)}
        variable = out.variable(variable_name(kind), self.formulas.value(let.value, bindings))
        return {**bindings, let.variable: with_current_root(kind, variable)}

    def assign(self, target: nodes.Read, value: Expr, bindings: Bindings, out: Builder) -> None:
        address = self.formulas.address(target, bindings, writing=True)
        if not target.type.is_list:
            out.assign(address, self.formulas.value(value, bindings))
            return
        new = self.formulas.gathered(value, bindings, out, target.place)
        length = Element(address.array, out.kept("row", address.index))
        old = self.formulas.stored_in(target, length)
        with out.if_(binary(new.length, ">", old.max_length)):
            out.raise_(LIST_FULL, target.place)
        # What a longer list leaves behind is cleared, so that equal states are equal numbers.
        with out.for_range(new.length, length, Rounds(old.max_length, target.place)) as index:
            out.assign(element(old.array, old.start + index), 0)
        with out.for_range(0, new.length, Rounds(old.max_length, target.place, new.length)) as index:
            out.assign(element(old.array, old.start + index), element(new.array, index))
        out.assign(length, new.length)

    def score(self, score: nodes.Score, bindings: Bindings, out: Builder) -> None:
        player = out.kept("player", self.formulas.value(score.player, bindings))
        points = self.formulas.value(score.points, bindings)
        if score.announcement:
            points = out.variable("points", points)
        out.do(call(award, player, score.category, points, self.unit.locations.number(score.origin.place)))
        if score.announcement:
            out.do(call_named(self.formulas.function_of(score.announcement), player, points))
