"""Checks each named rule when it is first used, and joins the steps of flows with the actions that they offer."""

from __future__ import annotations

from itertools import combinations

from tilewright._compiler.check import builders
from tilewright._compiler.check.environment import Environment
from tilewright._compiler.check.rules.actions import check_action
from tilewright._compiler.check.rules.routines import check_block_rule, check_routine
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.compose.modules import Visibility
from tilewright._compiler.compose.order import PartOrder
from tilewright._compiler.compose.report import AlreadyReported
from tilewright._compiler.compose.rulebook import SETUP
from tilewright._compiler.compose.rules import ActionRule, CallableRule, FlowRule, Rule, StepRule
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Ask, Expr, Flow, Read, Routine
from tilewright._compiler.ir.primitives import EFFECT
from tilewright._errors import Place, RulesError, mistake
from tilewright._program import Origin


class RuleChecker:
    """Checks each named rule once, and refuses one that uses itself. Where a step is None, it stands for the setup."""

    def __init__(self, env: Environment) -> None:
        self.env = env
        self.report = env.report
        self.actions_at: dict[StepRule | None, list[ActionRule]] = {}
        # For each step that asks, these are the scope of its first `ask` and the player who is asked.
        self.asks: dict[StepRule | None, tuple[Scope, Expr | None]] = {}
        self._routines: dict[CallableRule, Routine] = {}
        self._checked_flows: set[FlowRule] = set()
        self._in_progress: list[Rule] = []
        self._failed: set[Rule] = set()
        self._waiting_steps: set[StepRule | None] = set()
        for action in env.rulebook.all_of(ActionRule):
            for path in action.node.steps:
                with self.report.collecting():
                    step = env.rulebook.step_at(path, action)
                    self.actions_at.setdefault(step, []).append(action)

    def scope(self, visibility: Visibility, title: str = "") -> Scope:
        """Return a scope without variables."""
        return Scope(self.env, self, visibility, title)

    def routine(self, rule: CallableRule, used_at: Place) -> Routine:
        if rule not in self._routines:
            self._enter(rule, used_at)
            try:
                self._routines[rule] = check_routine(rule, self.scope(rule.visibility, rule.title))
            except (RulesError, AlreadyReported):
                self._failed.add(rule)
                raise
            finally:
                self._in_progress.pop()
        return self._routines[rule]

    def flow(self, rule: FlowRule, used_at: Place) -> Flow:
        if rule not in self.env.flows:
            raise AlreadyReported
        flow = self.env.flows[rule]
        if rule not in self._checked_flows:
            self._enter(rule, used_at)
            with self.report.collecting():
                self._check_steps(rule, flow)
            self._in_progress.pop()
            self._checked_flows.add(rule)
        return flow

    def _enter(self, rule: Rule, used_at: Place) -> None:
        if rule in self._failed:
            raise AlreadyReported
        if rule in self._in_progress:
            circle = [*self._in_progress[self._in_progress.index(rule) :], rule]
            advice = " In a replacement, `usual` is what it replaces." if rule.replacements else " Break the circle."
            raise mistake(f"A rule cannot use itself: {' uses '.join(f'`{r.name}`' for r in circle)}.{advice}", used_at)
        self._in_progress.append(rule)

    def _check_steps(self, rule: FlowRule, flow: Flow) -> None:
        order = PartOrder(self.env.rulebook, rule, StepRule)
        scope = self.scope(rule.visibility)._replace(steps=tuple(order.parts))
        for slot in flow.frame.parameters:
            scope = scope.bind(self.env.slots[slot], Read(slot.type, slot, None, flow.frame.place))
        for step in order.parts:
            body: Expr = nodes.PASS
            with self.report.collecting():
                body = check_block_rule(step, scope._replace(step=step))
            flow.steps.append(builders.block([self._upkeep(), body]))
        for families in order.ties:
            first, second = (next((s for s in family if s in self._waiting_steps), None) for family in families)
            if first and second and first.module != second.module:
                line = f"order {first.module}.{first.name} before {second.module}.{second.name}"
                message = f"Only their names order the steps `{first.name}` and `{second.name}`. Say `{line}`."
                self.report.warn(message, second.place, first.place)

    def note_waiting(self, scope: Scope) -> None:
        """Note that a step waits for a move. Players can then tell its place among the other steps."""
        self._waiting_steps.add(scope.step)

    def _upkeep(self) -> Expr:
        event = self.env.rulebook.upkeep
        return nodes.Upkeep(EFFECT, self.routine(event, event.place)) if event.parts else nodes.PASS

    def ask(self, player: Expr | None, scope: Scope, place: Place) -> Expr:
        """Check an `ask` line, and with it the actions that its step offers."""
        step, missing = scope.step, self.report.missing
        self.asks.setdefault(step, (scope, player))
        self.note_waiting(scope)
        if step and step not in self.actions_at:
            if missing.has_name(step.name):
                raise AlreadyReported
            raise mistake(f"This asks for a move, but there is no `action NAME at {step.name}`.", place)
        offered = [rule for rule in self.actions_at.get(step, ()) if not rule.is_dropped]
        for first, second in combinations(offered, 2):
            if first.word == second.word and not missing.has_line("drop"):
                message = f"Two actions of one step are written `{first.word}`. Rename one, or `drop` it."
                raise mistake(message, second.place, first.place)
        actions = []
        for rule in offered:
            with self.report.collecting():
                actions.append(check_action(rule, scope, player))
        defaults = [action.origin for action in actions if action.is_default]
        if len(defaults) > 1 and not missing.has_line("drop", "replace"):
            message = f"A step has one default. Write `replace {defaults[0].rule}.default with no`."
            raise mistake(message, defaults[1].place, defaults[0].place)
        ask = Ask(EFFECT, player, tuple(actions), Origin(step.title if step else SETUP, scope.module, place))
        # After a step's only line, the next step's upkeep follows anyway.
        is_alone = step is not None and [line.place for line in step.body] == [place]
        return ask if is_alone else builders.block([ask, self._upkeep()])

    def refuse_unoffered_actions(self) -> None:
        """Refuse an action whose step never asks. After another mistake, the `ask` may just not have been reached."""
        for step, actions in self.actions_at.items():
            if step and step not in self.asks and not self.report.problems:
                message = f"The step `{step.name}` has no `ask`, so this action could never be chosen."
                raise mistake(message, actions[0].place, step.place)
