"""Lowers the effects that do not wait for a move."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr
from tilewright._compiler.lower.formulas import Formulas
from tilewright._compiler.lower.lists import Env, Run, current
from tilewright._compiler.lower.meter import Rounds
from tilewright._compiler.lower.subjects import subjects_of
from tilewright._compiler.lower.unit import Unit, Writer
from tilewright._errors import Place

Jump = Callable[[nodes.GoTo | nodes.End, Writer], None]


@lru_cache(maxsize=4096)  # effects can use each other exponentially often
def does_nothing(effect: Expr) -> bool:
    if isinstance(effect, nodes.Call):
        return does_nothing(effect.routine.body)
    return isinstance(effect, nodes.Block) and all(map(does_nothing, effect.effects))


class Effects:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.formulas = Formulas(unit, self.write)

    def write(self, effect: Expr, env: Env, out: Writer, jump: Jump | None = None) -> None:
        formulas, out.has_effects = self.formulas, True
        self.unit.count_formula()
        match effect:
            case _ if does_nothing(effect):
                pass
            case nodes.Block():
                for line in effect.effects:
                    if isinstance(line, nodes.Let):
                        env = self.let(line, env, out)
                    else:
                        self.write(line, env, out, jump)
            case nodes.If():
                self.branch(effect, env, out, jump)
            case nodes.For():
                run = formulas.gathered(effect.domain, env, out, effect.place)
                variable, body = effect.variable, effect.body
                formulas.through(
                    run,
                    variable.type,
                    out,
                    lambda x: self.write(body, {**env, variable: current(variable.type, x)}, out, jump),
                    effect.place,
                )
            case nodes.While():
                with out.block(f"while {formulas.value(effect.condition, env)}", Rounds(1, effect.place)):
                    out(f"spend({self.unit.site(effect.place)})")
                    self.write(effect.body, env, out, jump)
            case nodes.Assign():
                self.assign(effect.target, effect.value, env, out)
            case nodes.Score():
                self.score(effect, env, out)
            case nodes.Upkeep():
                with out.block("if fiber[0] == 0"):
                    out(formulas.call(nodes.Call(nodes.NOTHING, effect.routine, ()), env))
            case nodes.GoTo() | nodes.End():
                assert jump is not None
                jump(effect, out)
            case _:
                out(formulas.value(effect, env))

    def branch(self, effect: nodes.If, env: Env, out: Writer, jump: Jump | None) -> None:
        rest: Expr = effect
        while isinstance(rest, nodes.If):
            with out.block(f"{'if' if rest is effect else 'elif'} {self.formulas.value(rest.condition, env)}"):
                self.write(rest.then, env, out, jump)
            rest = rest.otherwise
        if not does_nothing(rest):
            with out.block("else"):
                self.write(rest, env, out, jump)

    def let(self, let: nodes.Let, env: Env, out: Writer) -> Env:
        if let.value.type.is_list:
            return {**env, let.variable: self.formulas.gathered(let.value, env, out, let.place)}
        return {**env, let.variable: current(let.value.type, out.variable(self.formulas.value(let.value, env)))}

    def assign(self, target: nodes.Read, value: Expr, env: Env, out: Writer) -> None:
        array, row = self.formulas.address(target, env, writing=True)
        if target.type.is_list:
            run = self.formulas.gathered(value, env, out, target.place)
            self.store(run, array, out.kept(row), self.unit.stored(target.slot).row_size, target.place, out)
        else:
            out(f"{array}[{row}] = {self.formulas.value(value, env)}")

    def store(self, run: Run, array: str, row: str, row_size: int, place: Place, out: Writer) -> None:
        with out.block(f"if {run.length} >= {row_size}"):
            out(f"raise Fault(LIST_FULL, {self.unit.site(place)})")
        index = self.unit.fresh()
        # What a longer list leaves behind is cleared, so that equal states are equal numbers.
        with out.block(f"for {index} in range({run.length}, {array}[{row}])", Rounds(row_size, place)):
            out(f"{array}[{row} + 1 + {index}] = 0")
        with out.block(f"for {index} in range({run.length})", Rounds(row_size, place, run.length)):
            out(f"{array}[{row} + 1 + {index}] = {run.array}[{index}]")
        out(f"{array}[{row}] = {run.length}")

    def score(self, score: nodes.Score, env: Env, out: Writer) -> None:
        player = out.kept(self.formulas.value(score.player, env))
        points = self.formulas.value(score.points, env)
        if self.unit.traced:
            note = self.formulas.sentence(nodes.Sentence(score.origin, (), subjects_of(score.points, env)), env)
            points = f"trace_payment({note}, {player}, {score.category}, lambda: {points}, supposing[0])"
        if self.unit.watched:
            points = self.watched_payment(score, points, out)
        if score.announcement:
            points = out.variable(points)
        out(f"award({player}, {score.category}, {points}, {self.unit.site(score.origin.place)})")
        if score.announcement:
            arguments = (nodes.Op(score.player.type, player), nodes.Op(score.points.type, points))
            out(self.formulas.call(nodes.Call(nodes.NOTHING, score.announcement, arguments), env))

    def watched_payment(self, score: nodes.Score, amount: str, out: Writer) -> str:
        """What a variant's line moves is the amount, less the amount without that line."""
        out("open_payment()")
        points = out.variable(amount)
        with out.block("while mute_next()", Rounds(1)):
            out(f"counter_points[muted[0]] += {points} - ({amount})")
        out(f"close_payment({self.unit.counter('payment', score.origin)}, {points})")
        return points
