"""Plans how a random move is picked with less work than listing all. Every legal move stays equally likely."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.analysis import Analysis, has_random_access
from tilewright._compiler.ir.nodes import Action, Ask, Expr, Game, Node
from tilewright._compiler.ir.primitives import FITTING_LOOKS
from tilewright._compiler.ir.traversal import Rewriter, children_of, descendants
from tilewright._program.types import ROTATION, TRUTH

# These are rough costs in the typical case, counted in nodes.
_COSTLY = 60
_TYPICAL_LENGTH = 4
_SEARCH = 300  # through a whole board, or for a copy of the whole state


def defer_costly_conditions(game: Game, analysis: Analysis) -> Game:
    """Costly conditions after an action's last choice are tried only on the candidate that has been picked."""
    costs = _Costs()

    def planned(action: Action, _: Ask) -> Action:
        # A table leaves so few rotations that trying each costs little.
        if not action.arguments or analysis.can_repeat(action) or action.arguments[-1].variable.type == ROTATION:
            return action
        last_clauses = action.clauses[action.clauses.index(action.arguments[-1]) + 1 :]
        return replace(action, deferred=len(last_clauses)) if sum(map(costs.of, last_clauses)) > _COSTLY else action

    return _Planner(planned).rewrite(game)


def guess_placements(game: Game, analysis: Analysis) -> Game:
    """Where the only action is to place one tile, random cells and rotations are tried until a pair is legal."""

    def planned(action: Action, ask: Ask) -> Action:
        if len(ask.actions) > 1 or len(action.arguments) != 2 or analysis.can_repeat(action):
            return action
        where, turned = action.arguments
        later = action.clauses[action.clauses.index(where) + 1 :]
        if not has_random_access(where.domain) or any(
            clause.type != TRUTH and clause is not turned for clause in later
        ):
            return action
        match turned.domain:
            # With the same tile for every cell, every pair is equally likely.
            case nodes.Apply(args=[tile, _]) if turned.domain.primitive is FITTING_LOOKS:
                return replace(action, is_guessed=where.variable not in descendants(tile))
        return action

    return _Planner(planned).rewrite(game)


class _Planner(Rewriter):
    """Rewrites each action that a player is asked for."""

    def __init__(self, planned: Callable[[Action, Ask], Action]) -> None:
        super().__init__()
        self.planned = planned

    def visit(self, node: Node) -> Node:
        if isinstance(node, nodes.Routine):  # no routine asks
            return node
        node = self.rebuilt(node)
        if isinstance(node, Ask) and node.player is not None:
            return replace(node, actions=tuple([self.planned(action, node) for action in node.actions]))
        return node


class _Costs:
    def __init__(self) -> None:
        self.known: dict[Expr, int] = {}

    def of(self, expr: Expr) -> int:
        if expr not in self.known:
            self.known[expr] = self.estimate(expr)
        return self.known[expr]

    def estimate(self, expr: Expr) -> int:
        match expr:
            case nodes.Reach() | nodes.Suppose() | nodes.HostCall():
                return _SEARCH
            case nodes.Each():
                return self.of(expr.domain) + _TYPICAL_LENGTH * self.of(expr.body)
            case nodes.Call():
                return self.of(expr.routine.body) + sum(map(self.of, expr.args))
            case nodes.Term():
                return self.of(expr.value)
            case nodes.Const() | nodes.Local():
                return 0
        return 1 + sum([self.of(child) for child in children_of(expr) if isinstance(child, Expr)])
