"""Makes the rules explain themselves: each term, failed condition and payment is reported to the tracer.

The hooks are the methods of `Tracer` in `_runtime/explain/trace.py`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Const, Expr, Game, Hook, Lazy, Local, Node, Sentence
from tilewright._compiler.ir.primitives import ANY, EFFECT, SUPPOSE_DEPTH
from tilewright._compiler.ir.traversal import Rewriter, descendants
from tilewright._program import Note
from tilewright._program.types import CELL, FEATURE, FIGURE, NUMBER, PLAYER, SEGMENT, TILE, TRUTH

_ON_BOARDS = (FEATURE, SEGMENT, TILE, CELL, FIGURE)
_NO_VALUE = Const(NUMBER, 0)


def add_tracing(game: Game) -> tuple[Game, list[Note]]:
    """Return the traced game, and the notes that its hooks name by their numbers."""
    tracing = _Tracing()
    return tracing.run(game), tracing.notes


class _Tracing(Rewriter):
    def __init__(self) -> None:
        super().__init__()
        self.notes: list[Note] = []
        self.in_scope: list[Local] = []
        ask = Local(NUMBER)
        self.is_held = nodes.Routine("is_held", (ask,), Hook(TRUTH, "hold", (ask,)))

    @contextmanager
    def scope(self, variables: Iterable[Local]) -> Iterator[None]:
        outer, self.in_scope = self.in_scope, list(variables)
        yield
        self.in_scope = outer

    def visit(self, node: Node) -> Node:
        match node:
            case nodes.Term():
                return self.term(node)
            case nodes.Condition():
                return Hook(TRUTH, "condition", (self.rewrite(node.holds), *self.sentence(node.sentence)))
            case nodes.Score():
                return self.payment(node)
            case nodes.If() if node.type != EFFECT:
                traced = self.rebuilt(node)
                return replace(traced, condition=_aside(traced.condition))
            case nodes.Best():
                best = self.rebuilt(node)
                return replace(best, key=_aside(best.key))
            case nodes.Ask():
                return replace(self.rebuilt(node), is_held=self.is_held)
            case nodes.Action():
                with self.scope(self.in_scope):
                    clauses = tuple(self.clause(clause, node) for clause in node.clauses)
                    effect = self.rewrite(node.effect)
                return replace(node, clauses=clauses, effect=effect, on_refusal=Hook(EFFECT, "refuse"))
            # The remaining cases only keep track of the variables in scope.
            case nodes.Routine() | nodes.Flow():
                with self.scope(node.parameters if isinstance(node, nodes.Routine) else ()):
                    return self.rebuilt(node)
            case nodes.Block() | nodes.For() | nodes.Together():
                with self.scope(self.in_scope if isinstance(node, nodes.Block) else [*self.in_scope, node.variable]):
                    return self.rebuilt(node)
            case nodes.Let():
                self.in_scope.append(node.variable)
        return self.rebuilt(node)

    def note(self, note: Note) -> Expr:
        self.notes.append(note)
        return Const(NUMBER, len(self.notes) - 1)

    def term(self, term: nodes.Term) -> Expr:
        old = term.instead_of
        note = self.note(Note(term.origin, instead_of=old.origin if old else None, dropped=term.dropped))
        before = Lazy(NUMBER, self.rewrite(old.value)) if old else _NO_VALUE
        return Hook(NUMBER, "term", (note, Lazy(NUMBER, self.rewrite(term.value)), before))

    def sentence(self, sentence: Sentence) -> tuple[Expr, Expr]:
        """Return the sentence's note, and the values for its holes."""
        types = tuple(value.type if value else None for value in sentence.values)
        values = tuple(self.rewrite(value) if value else _NO_VALUE for value in sentence.values)
        return self.note(Note(sentence.origin, sentence.texts, types)), Lazy(ANY, Hook(ANY, "list_of", values))

    def clause(self, clause: Expr, action: nodes.Action) -> Expr:
        if not isinstance(clause, nodes.Choose):
            return self.rewrite(clause)
        assert clause.sentence is not None
        self.in_scope.append(clause.variable)
        on_miss = Hook(EFFECT, "miss", (Const(NUMBER, action.arguments.index(clause)), *self.sentence(clause.sentence)))
        return replace(clause, domain=self.rewrite(clause.domain), sentence=None, on_miss=on_miss)

    def payment(self, score: nodes.Score) -> Expr:
        traced, player = self.rebuilt(score), Local(PLAYER)
        subjects = self.sentence(Sentence(score.origin, (), self.subjects_of(score.points)))
        details = (
            player,
            Const(NUMBER, score.category),
            Lazy(NUMBER, traced.points),
            nodes.Apply(NUMBER, SUPPOSE_DEPTH),
        )
        paying = replace(traced, player=player, points=Hook(NUMBER, "payment", (*subjects, *details)))
        return nodes.Block(EFFECT, (nodes.Let(EFFECT, player, traced.player, score.origin.place), paying))

    def subjects_of(self, amount: Expr) -> tuple[Expr, ...]:
        """Find what a payment is for: the things on boards that its amount names, or else the features in scope."""
        named = [
            part
            for part in descendants(amount, skip=(nodes.Routine, Sentence))
            if isinstance(part, Local | nodes.Read) and part.type.element in _ON_BOARDS
            if (part in self.in_scope if isinstance(part, Local) else not (part.owner or part.index))
        ]
        return tuple(named or (local for local in self.in_scope if local.type == FEATURE))


def _aside(value: Expr) -> Expr:
    """The value decides something, but its terms are no part of the points that are being explained."""
    if any(isinstance(part, Hook | nodes.Routine) for part in descendants(value, skip=(nodes.Routine,))):
        return Hook(value.type, "aside", (Lazy(value.type, value),))
    return value
