"""Adds the lab's counters: for each action, each payment, and each line by which a variant changes the game.

`_kernel/bots/counters.py` has the functions that count.
"""

from __future__ import annotations

from dataclasses import replace

from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import Apply, Const, Expr, Game, Local, Node
from tilewright._compiler.ir.primitives import EFFECT
from tilewright._compiler.ir.traversal import Rewriter
from tilewright._program import Origin, RuleCounter
from tilewright._program.sources import CounterKind
from tilewright._program.types import NUMBER, PLAYER, TRUTH

_STOP_ACTING = Apply(EFFECT, primitives.ACT_AS, (Const(NUMBER, 0),))


def add_counters(game: Game) -> tuple[Game, dict[RuleCounter, int]]:
    """Return the game with its counters, and the number of each. They count from 1."""
    counting = _Counting()
    return counting.run(game), counting.numbers


class _Counting(Rewriter):
    def __init__(self) -> None:
        super().__init__()
        self.numbers: dict[RuleCounter, int] = {}

    def counter(self, kind: CounterKind, origin: Origin) -> Expr:
        return Const(NUMBER, self.numbers.setdefault(RuleCounter(kind, origin), len(self.numbers) + 1))

    def visit(self, node: Node) -> Node:
        match node := self.rebuilt(node):
            case nodes.Changed():
                return nodes.Block(EFFECT, (node.applies, node.effect))
            case nodes.Applies():
                return Apply(TRUTH, primitives.PROBE, (self.counter(node.kind, node.origin), node.condition))
            case nodes.Added():
                applies = Apply(TRUTH, primitives.PROBE, (self.counter("add", node.origin), _makes_a_difference(node)))
                return nodes.If(node.type, applies, node.value, node.neutral)
            case nodes.Score():
                return self.payment(node)
            case nodes.Action():
                start_acting = Apply(EFFECT, primitives.ACT_AS, (self.counter("action", node.origin),))
                return replace(node, effect=nodes.Block(EFFECT, (start_acting, node.effect, _STOP_ACTING)))
            case nodes.GoTo() | nodes.End():
                return nodes.Block(EFFECT, (_STOP_ACTING, node))
        return node

    def payment(self, score: nodes.Score) -> Expr:
        """What a variant's line pays is the amount, less the amount when that line is muted."""
        player, points, place = Local(PLAYER), Local(NUMBER), score.origin.place
        note_difference = Apply(EFFECT, primitives.NOTE_DIFFERENCE, (points, score.points))
        lines = (
            nodes.Let(EFFECT, player, score.player, place),
            Apply(EFFECT, primitives.OPEN_PAYMENT),
            nodes.Let(EFFECT, points, score.points, place),
            nodes.While(EFFECT, Apply(TRUTH, primitives.MUTE_NEXT), note_difference, place),
            Apply(EFFECT, primitives.CLOSE_PAYMENT, (self.counter("payment", score.origin), points)),
            replace(score, player=player, points=points),
        )
        return nodes.Block(EFFECT, lines)


def _makes_a_difference(added: nodes.Added) -> Expr:
    if added.type.is_list:
        return nodes.Reduce(TRUTH, "any", added.value, added.origin.place)
    if added.type == NUMBER:
        return Apply(TRUTH, primitives.COMPARISONS["!="], (added.value, added.neutral))
    return Apply(TRUTH, primitives.NOT, (added.value,))
