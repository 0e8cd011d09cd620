"""Lowers each flow to a function that can stop at a wait and go on from there.

It returns DONE, WAITING, or the number of an outer flow that is to end. Whatever it needs after a wait is in the
game's state.
"""

from __future__ import annotations

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr, Flow, Slot, inside
from tilewright._compiler.lower.asks import Asks
from tilewright._compiler.lower.effects import Effects, does_nothing
from tilewright._compiler.lower.lists import Env, Run, current, is_unique
from tilewright._compiler.lower.meter import MAX_UNPAID_IN_FLOW, Rounds
from tilewright._compiler.lower.unit import Unit, Writer
from tilewright._errors import Place
from tilewright._program import Origin
from tilewright._program.types import NUMBER, PLAYER, Type

DONE, WAITING = 0, 1
_ELSEWHERE = (nodes.Call, nodes.Run, nodes.Upkeep)


def _is_plain(effect: Expr) -> bool:
    """Whether it can run as ordinary code: it never waits, and leaves no loop by a jump."""
    match effect:
        case nodes.Ask() | nodes.Run() | nodes.Together():
            return False
        case nodes.Block():
            return all(map(_is_plain, effect.effects))
        case nodes.If():
            return _is_plain(effect.then) and _is_plain(effect.otherwise)
        case nodes.For() | nodes.While():
            return _is_plain(effect.body) and not any(
                isinstance(e, nodes.GoTo) for e in inside(effect.body, _ELSEWHERE)
            )
    return True


class Flows:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.effects = Effects(unit)
        self.asks = Asks(self.effects)
        self.functions: dict[Flow, str] = {}
        self.endings: dict[Flow, int] = {}

    def function(self, flow: Flow, env: Env | None = None) -> str:
        if flow not in self.functions:
            self.functions[flow] = _Machine(self, flow).write(env or {})
        return self.functions[flow]

    def ending_code(self, flow: Flow) -> int:
        return self.endings.setdefault(flow, WAITING + 1 + len(self.endings))

    def add_root(self, root: Flow) -> None:
        ending = len(root.steps) - 2
        machine = _Machine(self, root)
        machine.targets.add(ending)
        machine.write({}, "run_rules")
        self.unit.initial[self.unit.resume_point(root)] = [1]
        self.asks.finish()

        out = Writer(self.unit)
        if isinstance(run := root.steps[ending], nodes.Run):
            with out.block(f"if {self.unit.resume_point(run.flow)}[0]"):
                out("return 0")
        for resume_point in self.unit.resume_points.values():
            out(*(f"{resume_point}[{row}] = 0" for row in range(self.unit.arrays[resume_point][1])))
        out(f"{self.unit.resume_point(root)}[0] = {machine.step_label(ending)}", "return 1")
        self.unit.function([], out, "skip_to_ending")


class _Machine:
    def __init__(self, flows: Flows, flow: Flow) -> None:
        self.flows = flows
        self.flow = flow
        self.unit = flows.unit
        self.effects = flows.effects
        self.formulas = flows.effects.formulas
        self.out = Writer(self.unit, flow.place, MAX_UNPAID_IN_FLOW)
        self.out.has_effects = True
        self.fiber = "fiber[0]" if flow.in_fibers else "0"
        self.resume_point = f"{self.unit.resume_point(flow)}[{self.fiber}]"
        self.labels = len(flow.steps) + 1
        self.targets = {line.step for line in inside(flow.steps, _ELSEWHERE) if isinstance(line, nodes.GoTo)}

    @staticmethod
    def step_label(step: int) -> int:
        return step + 1

    def write(self, env: Env, name: str = "") -> str:
        out = self.out
        out(f"at = {self.resume_point}")
        with out.block("while True", Rounds(1)):
            out.enter(f"if at == {self.step_label(0)}")
            for index, step in enumerate(self.flow.steps):
                if index and index in self.targets:
                    self.mark(self.step_label(index))
                self.effect(step, env)
            out.leave()
            out(f"{self.resume_point} = 0", f"return {DONE}")
        return self.unit.function([], out, name) + "()"

    def label(self) -> int:
        self.labels += 1
        return self.labels

    def mark(self, label: int) -> None:
        self.out(f"at = {label}")
        self.out.leave()
        self.out.enter(f"if at == {label}")

    def go(self, label: int, condition: str = "") -> None:
        with self.out.only_if(condition):
            self.out(f"at = {label}", "continue")

    def wait(self, label: int, condition: str = "") -> None:
        with self.out.only_if(condition):
            self.out(f"{self.resume_point} = {label}", f"return {WAITING}")

    def jump(self, line: nodes.GoTo | nodes.End, out: Writer) -> None:
        if self.unit.watched:
            out("act_as(0)")
        if isinstance(line, nodes.GoTo):
            out(f"spend({self.unit.site(line.place)})")
            self.go(self.step_label(line.step))
        else:
            out(
                f"{self.resume_point} = 0",
                f"return {DONE if line.flow is self.flow else self.flows.ending_code(line.flow)}",
            )

    def effect(self, effect: Expr, env: Env) -> None:
        match effect:
            case _ if _is_plain(effect):
                self.effects.write(effect, env, self.out, self.jump)
            case nodes.Block():
                for line in effect.effects:
                    if isinstance(line, nodes.Let):
                        env = {**env, line.variable: self.keep(line.value, env, line.place)}
                    else:
                        self.effect(line, env)
            case nodes.If():
                self.branch(effect, env)
            case nodes.While():
                top, done = self.label(), self.label()
                self.mark(top)
                self.go(done, f"not ({self.formulas.value(effect.condition, env)})")
                self.out(f"spend({self.unit.site(effect.place)})")
                self.effect(effect.body, env)
                self.go(top)
                self.mark(done)
            case nodes.For():
                self.loop(effect, env)
            case nodes.Run():
                self.run(effect, env)
            case nodes.Ask():
                self.ask(effect, env)
            case nodes.Together():
                self.together(effect, env)

    def branch(self, effect: nodes.If, env: Env) -> None:
        otherwise, done = self.label(), self.label()
        self.go(otherwise, f"not ({self.formulas.value(effect.condition, env)})")
        self.effect(effect.then, env)
        if does_nothing(effect.otherwise):
            self.mark(otherwise)
        else:
            self.go(done)
            self.mark(otherwise)
            self.effect(effect.otherwise, env)
            self.mark(done)

    def slot(self, kind: Type, place: Place, capacity: int = 0) -> nodes.Read:
        slot = Slot("", kind, Origin("", "", place), flow=self.flow)
        self.unit.stored(slot, capacity)
        return nodes.Read(kind, slot, None, place)

    def keep(self, value: Expr, env: Env, place: Place) -> str | Run:
        """Put a value in the state, where it outlasts a wait."""
        fits_exactly = value.type.is_list and is_unique(value)
        target = self.slot(value.type, place, self.unit.population(value.type.element) if fits_exactly else 0)
        self.effects.assign(target, value, env, self.out)
        array, row = self.formulas.address(target, env)
        if value.type.is_list:
            return Run(array, f"{row} + 1", f"{array}[{row}]", self.unit.stored(target.slot).row_size)
        return self.formulas.value(target, env)

    def loop(self, loop: nodes.For, env: Env) -> None:
        items = self.keep(loop.domain, env, loop.place)
        index = self.formulas.value(self.slot(NUMBER, loop.place), env)
        assert isinstance(items, Run)
        top, done = self.label(), self.label()
        self.out(f"{index} = 0")
        self.mark(top)
        self.go(done, f"{index} == {items.length}")
        element = current(loop.variable.type, f"{items.array}[{items.start} + {index}]")
        self.effect(loop.body, {**env, loop.variable: element})
        self.out(f"{index} += 1", f"spend({self.unit.site(loop.place)})")
        self.go(top)
        self.mark(done)

    def run(self, run: nodes.Run, env: Env) -> None:
        flow, out = run.flow, self.out
        if all(map(does_nothing, flow.steps)):
            return
        for slot, arg in zip(flow.parameters, run.args, strict=True):
            self.effects.assign(nodes.Read(slot.type, slot, None, run.place), arg, env, out)
        for slot in flow.state:
            first = nodes.Listed(slot.type, ()) if slot.type.is_list else nodes.Const(slot.type, slot.initial)
            for number in range(1, self.unit.population(slot.index) if slot.index else 2):
                index = nodes.Const(slot.index, number) if slot.index else None
                self.effects.assign(nodes.Read(slot.type, slot, None, run.place, index), first, env, out)
        out(f"{self.unit.resume_point(flow)}[{'fiber[0]' if flow.in_fibers else 0}] = {self.step_label(0)}")
        self.mark(resume := self.label())
        outcome = out.variable(self.flows.function(flow))
        self.wait(resume, f"{outcome} == {WAITING}")
        with out.block(f"if {outcome}"):
            out(
                f"{self.resume_point} = 0",
                f"return {DONE} if {outcome} == {self.flows.ending_code(self.flow)} else {outcome}",
            )

    def ask(self, ask: nodes.Ask, env: Env) -> None:
        number, effect = self.flows.asks.add(ask, env)
        player = "0"
        if ask.player is not None:
            site = self.unit.site(ask.origin.place)
            player = f"present({self.formulas.value(ask.player, env)}, {site})"
            player = f"own_seat({player}, {site})" if self.flow.in_fibers else player
        self.out(f"asked[{self.fiber}] = {player}")
        answered = self.label()
        has_default = any(action.is_default for action in ask.actions)
        two_moves = self.flows.asks.listers.get(number, "").replace("(stop)", "(2 * ROW)")
        holds = f"trace_hold({number}) or " if self.unit.traced else ""
        with self.out.only_if(f"{holds}not takes_default({two_moves})" if has_default else ""):
            self.out(f"waiting_at[{self.fiber}] = {number}")
            self.wait(answered)
        self.mark(answered)
        self.effect(effect, env)

    def together(self, together: nodes.Together, env: Env) -> None:
        out = self.out
        flow = Flow("", together.place, steps=[together.body], in_fibers=True)
        resume_point = self.unit.resume_point(flow)
        out("together_count[0] += 1")
        self.formulas.each(
            together.players, env, out, lambda p: out(f"fiber_busy[{p}] = 1", f"{resume_point}[{p}] = 1")
        )
        self.mark(resume := self.label())
        busy, seat = out.variable("0"), self.unit.fresh()
        with out.block(
            f"for {seat} in range(1, player_count[0] + 1)", Rounds(self.unit.population(PLAYER), together.place)
        ):
            with out.block(f"if fiber_busy[{seat}] and not waiting_at[{seat}]"):
                go_on = self.flows.function(flow, {**env, together.variable: "fiber[0]"})
                out(f"fiber[0] = {seat}", f"fiber_busy[{seat}] = {go_on}")
            out(f"{busy} |= fiber_busy[{seat}]")
        out("fiber[0] = 0")
        self.wait(resume, busy)
