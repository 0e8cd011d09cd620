"""What can be known of the IR without running it."""

from __future__ import annotations

from tilewright._compiler.code.traversal import all_statements
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Action, Expr
from tilewright._compiler.ir.vocabulary import WORDS
from tilewright._program import code
from tilewright._program.types import TILE


class Analysis:
    """It remembers its answers, because rules can use each other exponentially often."""

    def __init__(self, max_copies: int) -> None:
        """`max_copies` is the most tiles that one design has."""
        self.max_copies = max_copies
        self.unique: dict[Expr, bool] = {}
        self.idle: dict[Expr, bool] = {}

    def does_nothing(self, effect: Expr) -> bool:
        if isinstance(effect, nodes.Call):
            effect = effect.routine.body
        if effect not in self.idle:
            self.idle[effect] = isinstance(effect, nodes.Block) and all(map(self.does_nothing, effect.effects))
        return self.idle[effect]

    def is_unique(self, items: Expr) -> bool:
        """Whether no element can occur twice in the list."""
        if items not in self.unique:
            self.unique[items] = self._is_unique(items)
        return self.unique[items]

    def _is_unique(self, items: Expr) -> bool:
        match items:
            case nodes.Listed():
                return len(items.items) < 2
            case nodes.Call():
                return self.is_unique(items.routine.body)
            case nodes.If():
                return self.is_unique(items.then) and self.is_unique(items.otherwise)
            case nodes.Best():
                return self.is_unique(items.domain)
            case nodes.Each():
                return _keeps_apart(items) and self.is_unique(items.domain)
        return isinstance(items, nodes.Apply | nodes.Distinct | nodes.Reach | nodes.Conflict)

    def can_repeat(self, action: Action) -> bool:
        """Whether two of the action's moves can have the same text."""
        return any(
            (choice.variable.type == TILE and self.max_copies > 1) or not self.is_unique(choice.domain)
            for choice in action.arguments
        )


def is_empty_list(items: Expr) -> bool:
    return isinstance(items, nodes.Listed) and not items.items


def _keeps_apart(each: nodes.Each) -> bool:
    """Whether different elements of the domain always give different elements."""
    body = each.body.then if isinstance(each.body, nodes.If) and is_empty_list(each.body.otherwise) else each.body
    match body:
        case nodes.Listed(items=[nodes.Apply(args=[tile]) as given]) if given.primitive is WORDS[TILE]["cell"]:
            return tile is each.variable  # no two tiles share a cell
    return isinstance(body, nodes.Listed) and body.items == (each.variable,)


def has_random_access(items: Expr) -> bool:
    """Whether the list is a loop that gives one element in each round, so that any round can be run on its own."""
    if not isinstance(items, nodes.Apply):
        return False
    match items.primitive.function.body:
        case [code.ForRange() as loop]:
            return not any(isinstance(statement, code.If) for statement in all_statements(loop.body))
    return False
