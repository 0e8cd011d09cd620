"""Erases the markers that a program for this purpose has no use for."""

from __future__ import annotations

from dataclasses import replace

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Game, Node
from tilewright._compiler.ir.traversal import Rewriter


def erase_variant_markers(game: Game) -> Game:
    """Forget which lines came from variants. A replacement that always applies leaves nothing of the original."""
    return _VariantMarkerEraser().run(game)


def erase_explanations(game: Game) -> Game:
    """Forget the terms of numbers and the sentences of conditions."""
    return _ExplanationEraser().run(game)


class _VariantMarkerEraser(Rewriter):
    def visit(self, node: Node) -> Node:
        match node:
            case nodes.Added():
                return self.rewrite(node.value)
            case nodes.If(condition=nodes.Applies(condition=nodes.Const(value=applies))):
                return self.rewrite(node.then if applies else node.otherwise)
            case nodes.Applies():
                return self.rewrite(node.condition)
            case nodes.Changed():
                return self.rewrite(node.effect)
        return self.rebuilt(node)


class _ExplanationEraser(Rewriter):
    def visit(self, node: Node) -> Node:
        match node:
            case nodes.Term():
                return self.rewrite(node.value)
            case nodes.Condition():
                return self.rewrite(node.holds)
            case nodes.Choose():
                return self.rebuilt(replace(node, sentence=None))
        return self.rebuilt(node)
