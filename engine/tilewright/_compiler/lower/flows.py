"""Lowers each flow to a state machine: a function that can stop at a wait, and go on from there when called again.

It returns DONE, WAITING, or the code of an outer flow that is to end. Whatever it needs after a wait is kept in the
game's state.
"""

from __future__ import annotations

from tilewright._compiler.code.shorthand import (
    ONE,
    ZERO,
    binary,
    call,
    call_named,
    conjunction,
    disjunction,
    element,
    negated,
)
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr, Flow, Frame, Slot
from tilewright._compiler.ir.traversal import descendants
from tilewright._compiler.lower.asks import Asks
from tilewright._compiler.lower.bindings import Bindings, StoredList, with_current_root
from tilewright._compiler.lower.builder import Builder
from tilewright._compiler.lower.effects import Effects
from tilewright._errors import Place
from tilewright._kernel.arithmetic import present
from tilewright._kernel.board.pieces import own_seat
from tilewright._kernel.play.moves import takes_default
from tilewright._program import Origin, code
from tilewright._program.code import Element, Rounds, Value
from tilewright._program.types import NUMBER, PLAYER, Type

DONE, WAITING = 0, 1
_FIBER = element("fiber")


def _jumps_in(node: nodes.Node) -> list[nodes.GoTo]:
    """Return the `go to` and `again` lines in the node, without those of the flows that it runs."""
    own = descendants(node, skip=(nodes.Routine, nodes.RunFlow))
    return [line for line in own if isinstance(line, nodes.GoTo)]


def _is_plain(effect: Expr) -> bool:
    """Whether it can run as ordinary code: it never waits, and leaves no loop by a jump."""
    match effect:
        case nodes.Ask() | nodes.RunFlow() | nodes.Together():
            return False
        case nodes.Block():
            return all(map(_is_plain, effect.effects))
        case nodes.If():
            return _is_plain(effect.then) and _is_plain(effect.otherwise)
        case nodes.For() | nodes.While():
            return _is_plain(effect.body) and not _jumps_in(effect.body)
    return True


def _step_label(step: int) -> int:
    """Labels count from 1, as a flow that is not running stands at 0."""
    return step + 1


class Flows:
    """Writes the function of each flow once, when the flow is first run."""

    def __init__(self, effects: Effects) -> None:
        self.unit = effects.unit
        self.effects = effects
        self.asks = Asks(effects)
        self.calls: dict[Frame, code.Call] = {}
        self.ending_codes: dict[Frame, int] = {}

    def call_of(self, flow: Flow, bindings: Bindings, job: str = "") -> code.Call:
        if flow.frame not in self.calls:
            with self.unit.lowering(flow.frame.name):
                self.calls[flow.frame] = _StateMachine(self, flow).write(bindings, self.unit.function_name(job))
        return self.calls[flow.frame]

    def ending_code(self, frame: Frame) -> int:
        return self.ending_codes.setdefault(frame, WAITING + 1 + len(self.ending_codes))

    def resume_point(self, frame: Frame) -> Element:
        return element(self.unit.memory.resume_point(frame), _FIBER if frame.in_fibers else ZERO)

    def write_root(self, root: Flow, ending: int) -> None:
        """Write `run_rules` and `skip_to_ending`, which leads to the step `ending` of the root."""
        memory = self.unit.memory
        machine = _StateMachine(self, root)
        machine.jump_targets.add(ending)
        machine.write({}, "run_rules")
        memory.initial_values[memory.resume_point(root.frame)] = [_step_label(0)]
        self.asks.write_dispatchers()

        out = Builder(self.unit)
        if isinstance(run := root.steps[ending], nodes.RunFlow):
            with out.if_(element(memory.resume_point(run.flow.frame))):
                out.return_(0)
        for array in memory.resume_points.values():
            for row in range(memory.arrays[array].length):
                out.assign(element(array, row), 0)
        out.assign(self.resume_point(root.frame), _step_label(ending))
        out.return_(1)
        out.finish("skip_to_ending")


class _StateMachine:
    """The function is one loop over sections, each under `if at == LABEL`. A jump sets `at`, and loops."""

    def __init__(self, flows: Flows, flow: Flow) -> None:
        self.flows = flows
        self.flow = flow
        self.unit = flows.unit
        self.effects = flows.effects
        self.formulas = flows.effects.formulas
        self.out = Builder(self.unit, flow.frame.place)
        self.fiber = _FIBER if flow.frame.in_fibers else ZERO
        self.resume_point = flows.resume_point(flow.frame)
        self.at = self.out.variable("at", self.resume_point)
        self.section = _step_label(0)
        self.last_label = _step_label(len(flow.steps))
        self.jump_targets = {jump.step for jump in _jumps_in(flow)}

    def write(self, bindings: Bindings, name: str) -> code.Call:
        with self.out.while_(ONE, Rounds(1)):
            self.out.open_body()
            for index, step in enumerate(self.flow.steps):
                if index and index in self.jump_targets:
                    self.start_section(_step_label(index))
                self.effect(step, bindings)
            self.close_section()
            self.leave(DONE)
        return self.out.finish(name, is_flow=True)

    # Labels and jumps

    def new_label(self) -> int:
        self.last_label += 1
        return self.last_label

    def close_section(self) -> None:
        self.out.add(code.If(((binary(self.at, "==", self.section), self.out.close_body()),)))

    def start_section(self, label: int) -> None:
        self.out.assign(self.at, label)
        self.close_section()
        self.out.open_body()
        self.section = label

    def go_to(self, label: int, condition: Value | None = None) -> None:
        with self.out.if_(condition):
            self.out.assign(self.at, label)
            self.out.add(code.Jump("continue"))

    def wait_at(self, label: int, condition: Value | None = None) -> None:
        with self.out.if_(condition):
            self.out.assign(self.resume_point, label)
            self.out.return_(WAITING)

    def leave(self, outcome: Value | int) -> None:
        self.out.assign(self.resume_point, 0)
        self.out.return_(outcome)

    def jump(self, line: nodes.GoTo | nodes.End) -> None:
        if isinstance(line, nodes.GoTo):
            self.effects.charge_round(line.place, self.out)
            self.go_to(_step_label(line.step))
        else:
            self.leave(DONE if line.frame is self.flow.frame else self.flows.ending_code(line.frame))

    # Effects that may wait

    def effect(self, effect: Expr, bindings: Bindings) -> None:
        match effect:
            case _ if _is_plain(effect):
                self.effects.write(effect, bindings, self.out, self.jump)
            case nodes.Block():
                for line in effect.effects:
                    if isinstance(line, nodes.Let):
                        bindings = {**bindings, line.variable: self.keep(line.value, bindings, line.place)}
                    else:
                        self.effect(line, bindings)
            case nodes.If():
                self.branch(effect, bindings)
            case nodes.While():
                self.while_loop(effect, bindings)
            case nodes.For():
                self.for_loop(effect, bindings)
            case nodes.RunFlow():
                self.run(effect, bindings)
            case nodes.Ask():
                self.ask(effect, bindings)
            case nodes.Together():
                self.together(effect, bindings)

    def branch(self, effect: nodes.If, bindings: Bindings) -> None:
        otherwise, done = self.new_label(), self.new_label()
        self.go_to(otherwise, negated(self.formulas.value(effect.condition, bindings)))
        self.effect(effect.then, bindings)
        if self.unit.analysis.does_nothing(effect.otherwise):
            self.start_section(otherwise)
        else:
            self.go_to(done)
            self.start_section(otherwise)
            self.effect(effect.otherwise, bindings)
            self.start_section(done)

    def new_slot(self, kind: Type, place: Place, capacity: int = 0) -> nodes.Read:
        slot = Slot("", kind, Origin("", "", place), frame=self.flow.frame)
        self.unit.memory.variable(slot, capacity)
        return nodes.Read(kind, slot, None, place)

    def keep(self, value: Expr, bindings: Bindings, place: Place) -> Value | StoredList:
        """Put a value in the state, where it outlasts a wait."""
        fits_exactly = value.type.is_list and self.unit.analysis.is_unique(value)
        slot = self.new_slot(value.type, place, self.unit.memory.population(value.type.element) if fits_exactly else 0)
        self.effects.assign(slot, value, bindings, self.out)
        if value.type.is_list:
            return self.formulas.stored_in(slot, self.formulas.address(slot, bindings))
        return self.formulas.value(slot, bindings)

    def while_loop(self, loop: nodes.While, bindings: Bindings) -> None:
        top, done = self.new_label(), self.new_label()
        self.start_section(top)
        self.go_to(done, negated(self.formulas.value(loop.condition, bindings)))
        self.effects.charge_round(loop.place, self.out)
        self.effect(loop.body, bindings)
        self.go_to(top)
        self.start_section(done)

    def for_loop(self, loop: nodes.For, bindings: Bindings) -> None:
        items = self.keep(loop.domain, bindings, loop.place)
        assert isinstance(items, StoredList)
        index = self.formulas.address(self.new_slot(NUMBER, loop.place), bindings)
        top, done = self.new_label(), self.new_label()
        self.out.assign(index, 0)
        self.start_section(top)
        self.go_to(done, binary(index, "==", items.length))
        current = with_current_root(loop.variable.type, element(items.array, items.start + index))
        self.effect(loop.body, {**bindings, loop.variable: current})
        self.out.assign(index, 1, "+")
        self.effects.charge_round(loop.place, self.out)
        self.go_to(top)
        self.start_section(done)

    def run(self, run: nodes.RunFlow, bindings: Bindings) -> None:
        frame, out = run.flow.frame, self.out
        if all(map(self.unit.analysis.does_nothing, run.flow.steps)):
            return
        for slot, arg in zip(frame.parameters, run.args, strict=True):
            self.effects.assign(nodes.Read(slot.type, slot, None, run.place), arg, bindings, out)
        for slot in frame.state:
            first = nodes.Listed(slot.type, ()) if slot.type.is_list else nodes.Const(slot.type, slot.initial)
            for number in range(1, self.unit.memory.population(slot.index) if slot.index else 2):
                index = nodes.Const(slot.index, number) if slot.index else None
                self.effects.assign(nodes.Read(slot.type, slot, None, run.place, index), first, bindings, out)
        out.assign(self.flows.resume_point(frame), _step_label(0))
        self.start_section(resume := self.new_label())
        outcome = out.variable("outcome", self.flows.call_of(run.flow, {}))
        self.wait_at(resume, binary(outcome, "==", WAITING))
        with out.if_(outcome):
            ends_here = binary(outcome, "==", self.flows.ending_code(self.flow.frame))
            self.leave(code.Select(ends_here, code.Int(DONE), outcome))

    def ask(self, ask: nodes.Ask, bindings: Bindings) -> None:
        number, effect = self.flows.asks.add(ask, bindings)
        player: Value = ZERO
        if ask.player is not None:
            location = self.unit.locations.number(ask.origin.place)
            player = call(present, self.formulas.value(ask.player, bindings), location)
            player = call(own_seat, player, location) if self.flow.frame.in_fibers else player
        self.out.assign(element("asked", self.fiber), player)
        answered = self.new_label()
        with self.out.if_(self.must_wait(ask, number)):
            self.out.assign(element("waiting_at", self.fiber), number)
            self.wait_at(answered)
        self.start_section(answered)
        self.effect(effect, bindings)

    def must_wait(self, ask: nodes.Ask, number: int) -> Value | None:
        """If only a default is legal, the game goes on without asking. Listing two moves is enough to tell."""
        if not any(action.is_default for action in ask.actions):
            return None
        two_moves = call_named(self.flows.asks.listers.cases[number].function, code.Size("ROW") * 2)
        is_held = [call_named(self.formulas.function_of(ask.is_held), number)] if ask.is_held else []
        return disjunction([*is_held, negated(call(takes_default, two_moves))])

    def together(self, together: nodes.Together, bindings: Bindings) -> None:
        out, memory = self.out, self.unit.memory
        flow = Flow(Frame(self.flow.frame.name, together.place, in_fibers=True), [together.body])
        resume_points = memory.resume_point(flow.frame)

        def start_fiber(player: Value) -> None:
            out.assign(element("fiber_busy", player), 1)
            out.assign(element(resume_points, player), _step_label(0))

        out.assign(element("together_count"), 1, "+")
        self.formulas.for_each(together.players, bindings, out, start_fiber)
        self.start_section(resume := self.new_label())
        is_any_busy = out.variable("is_any_busy", 0)
        rounds = Rounds(memory.population(PLAYER), together.place)
        with out.for_range(1, element("player_count") + 1, rounds, "seat") as seat:
            is_busy = element("fiber_busy", seat)
            with out.if_(conjunction([is_busy, negated(element("waiting_at", seat))])):
                out.assign(_FIBER, seat)
                out.assign(is_busy, self.flows.call_of(flow, {**bindings, together.variable: _FIBER}, "together"))
            out.assign(is_any_busy, is_busy, "|")
        out.assign(_FIBER, 0)
        self.wait_at(resume, is_any_busy)
