"""Where a tile's rotations are first tested for clashing edges, this takes those that fit from a table.

for r in tile.looks where tile.clashes(cell, r) is empty and REST    becomes
for r in fitting_looks(tile, cell) where REST
"""

from __future__ import annotations

from dataclasses import replace

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.analysis import is_empty_list
from tilewright._compiler.ir.nodes import Apply, Expr, Game, Local, Node
from tilewright._compiler.ir.primitives import FITTING_LOOKS, NOT
from tilewright._compiler.ir.traversal import Rewriter, are_equivalent, descendants, substituted
from tilewright._compiler.ir.vocabulary import WORDS
from tilewright._program.types import TILE, TRUTH

_LOOKS, _CLASHES = WORDS[TILE]["looks"], WORDS[TILE]["clashes"]


def use_fitting_rotations(game: Game) -> Game:
    return _Fitting().run(game)


class _Fitting(Rewriter):
    def visit(self, node: Node) -> Node:
        match node := self.rebuilt(node):
            case nodes.Each(body=nodes.If() as test) if is_empty_list(test.otherwise):
                if found := _fitting(node.variable, node.domain, test.condition):
                    domain, rest = found
                    body = replace(test, condition=nodes.Logic(TRUTH, "and", (*rest,))) if rest else test.then
                    return replace(node, domain=domain, body=body)
            case nodes.Action():
                return replace(node, clauses=_fitted_clauses(node.clauses))
        return node


def _fitted_clauses(clauses: tuple[Expr, ...]) -> tuple[Expr, ...]:
    fitted: list[Expr] = []
    for clause in clauses:
        choice = fitted[-1] if fitted else None
        if isinstance(choice, nodes.Choose) and (found := _fitting(choice.variable, choice.domain, clause)):
            domain, rest = found
            fitted[-1:] = [replace(choice, domain=domain), *rest]
        else:
            fitted.append(clause)
    return tuple(fitted)


def _fitting(rotation: Local, domain: Expr, condition: Expr) -> tuple[Expr, list[Expr]] | None:
    """Return the list of the rotations that fit, and what is left of the condition; or None if this is no such case."""
    if not (isinstance(domain, Apply) and domain.primitive is _LOOKS):
        return None
    first, rest = _first_conjunct(condition)
    match first:
        case Apply(args=[nodes.Reduce(how="any", items=Apply(args=[tile, cell, turned]) as clashes)]):
            is_test = first.primitive is NOT and clashes.primitive is _CLASHES and turned is rotation
            if is_test and are_equivalent(tile, domain.args[0]) and rotation not in descendants(cell):
                return Apply(domain.type, FITTING_LOOKS, (tile, cell), domain.place), rest
    return None


def _first_conjunct(truth: Expr) -> tuple[Expr, list[Expr]]:
    """Split `a and b and c` into `a` and the others. It looks into a rule that is called with plain arguments."""
    match truth:
        case nodes.Logic(operator="and", operands=[first, *others]):
            first, rest = _first_conjunct(first)
            return first, [*rest, *others]
        case nodes.Call() if all(isinstance(arg, Local | nodes.Read) and not arg.type.is_list for arg in truth.args):
            arguments = dict(zip(truth.routine.parameters, truth.args, strict=True))
            return _first_conjunct(substituted(truth.routine.body, arguments))
    return truth, []
