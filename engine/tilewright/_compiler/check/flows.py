"""Checks the order of play: flows, their steps, and the actions that each `ask` offers."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations

from tilewright._compiler.check import forms
from tilewright._compiler.check.actions import check_action, word_of
from tilewright._compiler.check.routines import check_routine, replaceable_effect
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.check.world import World
from tilewright._compiler.compose.modules import Visibility
from tilewright._compiler.compose.names import AlreadyReported
from tilewright._compiler.compose.order import Order
from tilewright._compiler.compose.rulebook import SETUP, Rule
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Ask, Expr, Flow, Read, Routine
from tilewright._compiler.ir.primitives import EFFECT
from tilewright._errors import Place, Problem, RulesError, mistake
from tilewright._program import Origin


class Definitions:
    """Checks each named rule once, when it is first used, and refuses one that uses itself."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.book = world.book
        self.routines: dict[Rule, Routine] = {}
        self.checked_flows: set[Rule] = set()
        self.in_progress: list[Rule] = []
        self.failed: set[Rule] = set()
        self.actions_at: dict[Rule | None, list[Rule]] = {}  # None stands for the setup
        self.steps_that_ask: set[Rule | None] = set()
        self.steps_that_wait: set[Rule | None] = set()
        for action in self.book.of_kind("action"):
            for path in action.node[1]:
                with self.book.report.going_on():
                    step = None if path.dotted() == SETUP else self.book.find_member(path, action.home, "step")
                    self.actions_at.setdefault(step, []).append(action)

    def scope(self, home: Visibility, title: str = "") -> Scope:
        return Scope(self.world, self, home, title)

    def enter(self, rule: Rule, used_at: Place) -> None:
        if rule in self.failed:
            raise AlreadyReported
        if rule in self.in_progress:
            circle = [*self.in_progress[self.in_progress.index(rule) :], rule]
            advice = " In a replacement, `usual` is what it replaces." if rule.replacements else " Break the circle."
            raise mistake(f"A rule cannot use itself: {' uses '.join(f'`{r.name}`' for r in circle)}.{advice}", used_at)
        self.in_progress.append(rule)

    def routine(self, rule: Rule, used_at: Place) -> Routine:
        if rule not in self.routines:
            self.enter(rule, used_at)
            try:
                self.routines[rule] = check_routine(rule, self.scope(rule.home, rule.title))
            except (RulesError, AlreadyReported):
                self.failed.add(rule)
                raise
            finally:
                self.in_progress.pop()
        return self.routines[rule]

    def flow(self, rule: Rule, used_at: Place) -> Flow:
        flow = self.world.flows[rule]
        if rule not in self.checked_flows:
            self.enter(rule, used_at)
            with self.book.report.going_on():
                self.check_steps(rule, flow)
            self.in_progress.pop()
            self.checked_flows.add(rule)
        return flow

    def check_steps(self, rule: Rule, flow: Flow) -> None:
        order = Order(self.book, rule, "step")
        parameters = {slot.name: Read(slot.type, slot, None, flow.frame.place) for slot in flow.frame.parameters}
        scope = replace(self.scope(rule.home), locals=parameters, steps=tuple(order.parts))
        for step in order.parts:
            body: Expr = nodes.PASS
            with self.book.report.going_on():
                body = replaceable_effect(step, replace(scope, step=step))
            flow.steps.append(forms.block([self.upkeep(), body]))
        for families in order.ties:
            first, second = (next((s for s in family if s in self.steps_that_wait), None) for family in families)
            if first and second and first.home.module != second.home.module:
                line = f"order {first.home.module}.{first.name} before {second.home.module}.{second.name}"
                message = f"Only their names order the steps `{first.name}` and `{second.name}`. Say `{line}`."
                self.book.report.warnings.append(Problem(message, second.node.place, (first.node.place,)))

    def note_waiting(self, scope: Scope) -> None:
        self.steps_that_wait.add(scope.step)

    def upkeep(self) -> Expr:
        event = self.book.upkeep
        return nodes.Upkeep(EFFECT, self.routine(event, event.node.place)) if event.parts else nodes.PASS

    def ask(self, player: Expr | None, scope: Scope, place: Place) -> Expr:
        step = scope.step
        self.steps_that_ask.add(step)
        self.note_waiting(scope)
        offered = [rule for rule in self.actions_at.get(step, ()) if not rule.is_dropped]
        if step and step not in self.actions_at:
            raise mistake(f"This asks for a move, but there is no `action NAME at {step.name}`.", place)
        for first, second in combinations(offered, 2):
            if word_of(first) == word_of(second):
                message = f"Two actions of one step are written `{word_of(first)}`. Rename one, or `drop` it."
                raise mistake(message, second.node.place, first.node.place)
        actions = []
        for rule in offered:
            with self.book.report.going_on():
                actions.append(check_action(rule, scope, player))
        defaults = [action.origin for action in actions if action.is_default]
        if len(defaults) > 1:
            message = f"A step has one default. Write `replace {defaults[0].rule}.default with no`."
            raise mistake(message, defaults[1].place, defaults[0].place)
        ask = Ask(EFFECT, player, tuple(actions), Origin(step.title if step else SETUP, scope.home.module, place))
        # After a step's only line, the next step's upkeep follows anyway.
        is_alone = step is not None and [line.place for line in step.body] == [place]
        return ask if is_alone else forms.block([ask, self.upkeep()])

    def refuse_unoffered_actions(self) -> None:
        for step, actions in self.actions_at.items():
            if step and step not in self.steps_that_ask and not self.book.report.problems:
                message = f"The step `{step.name}` has no `ask`, so this action could never be chosen."
                raise mistake(message, actions[0].node.place, step.node.place)
