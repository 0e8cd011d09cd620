"""What a line can see."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

from tilewright._compiler.check.world import World
from tilewright._compiler.compose.modules import Visibility
from tilewright._compiler.compose.rulebook import Rule
from tilewright._compiler.ir.nodes import Expr, Flow, Routine
from tilewright._errors import Place


class Definitions(Protocol):
    """Checks a named rule when it is first used."""

    def routine(self, rule: Rule, used_at: Place) -> Routine: ...

    def flow(self, rule: Rule, used_at: Place) -> Flow: ...

    def ask(self, player: Expr | None, scope: Scope, place: Place) -> Expr: ...

    def note_waiting(self, scope: Scope) -> None: ...


@dataclass(frozen=True, slots=True)
class Scope:
    world: World
    definitions: Definitions
    home: Visibility
    title: str = ""  # of the rule that the line is part of
    locals: Mapping[str, Expr] = field(default_factory=dict)
    steps: tuple[Rule, ...] = ()  # of the flow, if the line is in a step or an action
    step: Rule | None = None
    in_action: bool = False
    original: Routine | None = None  # what is being replaced, for `usual` with arguments

    def having(self, name: str, value: Expr) -> Scope:
        return replace(self, locals={**self.locals, name: value})

    def at(self, home: Visibility, title: str = "") -> Scope:
        return replace(self, home=home, title=title or self.title)
