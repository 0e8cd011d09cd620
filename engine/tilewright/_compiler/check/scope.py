"""A scope says what a line can see, and where in the rules it stands."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, Protocol

from tilewright._compiler.check.environment import Environment
from tilewright._compiler.compose.modules import Visibility
from tilewright._compiler.compose.rules import CallableRule, Change, FlowRule, Rule, StepRule
from tilewright._compiler.compose.symbols import Role, Symbol
from tilewright._compiler.ir.nodes import Expr, Flow, Routine
from tilewright._compiler.syntax import tree
from tilewright._errors import Place
from tilewright._program import Origin


class RuleSource(Protocol):
    """What a line needs of the `RuleChecker`: the IR of the rules that it uses, each checked when it is first used."""

    def routine(self, rule: CallableRule, used_at: Place) -> Routine: ...

    def flow(self, rule: FlowRule, used_at: Place) -> Flow: ...

    def ask(self, player: Expr | None, scope: Scope, place: Place) -> Expr: ...

    def note_waiting(self, scope: Scope) -> None: ...


class LocalName(NamedTuple):
    """A local name. It has no value if the line that binds it has a mistake."""

    symbol: Symbol
    value: Expr | None


class Scope(NamedTuple):
    """A scope never changes. A line that binds a name makes a new one."""

    env: Environment
    rule_checker: RuleSource
    visibility: Visibility
    title: str = ""  # This is the title of the rule that the line is part of.
    variables: Mapping[str, LocalName] = MappingProxyType({})
    step: StepRule | None = None  # This is set if the line is in a step, or in an action that a step offers.
    steps: tuple[StepRule, ...] = ()  # These are all steps of that flow, in their order.
    event: CallableRule | None = None  # This is set if the line is in a handler.
    in_action: bool = False
    replaced: Routine | None = None  # In a replacement, `usual` with arguments calls this.

    @property
    def module(self) -> str:
        return self.visibility.module

    def define(self, name: tree.Name, value: Expr | None, role: Role = Role.LOCAL) -> Scope:
        """Return the scope with one more variable, which `name` defines."""
        return self.bind(self.env.symbols.define(role, name, self.module), value)

    def bind(self, symbol: Symbol, value: Expr | None) -> Scope:
        """Return the scope with one more variable, whose symbol exists already."""
        return self._replace(variables={**self.variables, symbol.name: LocalName(symbol, value)})

    def seen_from(self, visibility: Visibility) -> Scope:
        """Return the scope for a line that another module puts here."""
        return self._replace(visibility=visibility)

    def within(self, rule: Rule) -> Scope:
        """Return the scope for the lines of a rule or a part."""
        return self._replace(visibility=rule.visibility, title=rule.title)


def origin_of(rule: Rule) -> Origin:
    return Origin(rule.title, rule.module, rule.place)


def origin_of_change(rule: Rule, change: Change) -> Origin:
    return Origin(rule.title, change.module, change.node.place)
