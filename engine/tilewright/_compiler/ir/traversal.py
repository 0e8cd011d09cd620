"""Walks and rewrites the IR."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import fields
from types import MappingProxyType
from typing import TypeVar, cast

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr, Local, Node
from tilewright._errors import Place

N = TypeVar("N", bound=Node)
_FIELDS = {
    kind: [field.name for field in fields(kind)]
    for kind in vars(nodes).values()
    if isinstance(kind, type) and issubclass(kind, Node)
}
_BINDING = (nodes.Each, nodes.Best, nodes.Reach)
_SEQUENCES = (tuple, list)


def children_of(node: Node) -> list[Node]:
    children: list[Node] = []
    for name in _FIELDS[type(node)]:
        value = getattr(node, name)
        if isinstance(value, Node):
            children.append(value)
        elif type(value) in _SEQUENCES:
            children += [item for item in value if isinstance(item, Node)]
    return children


def descendants(node: Node, skip: tuple[type[Node], ...] = ()) -> Iterator[Node]:
    """Return the node and all within it once, in the order of the rules. It does not look into the kinds in `skip`."""
    seen, pending = set[Node](), [node]
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            yield node
            if not isinstance(node, skip):
                pending += reversed(children_of(node))


def routines_in(node: Node) -> list[nodes.Routine]:
    """Return each routine after those that it uses."""
    routines, seen = [], set[Node]()
    pending = [(node, False)]
    while pending:
        node, is_done = pending.pop()
        if is_done and isinstance(node, nodes.Routine):
            routines.append(node)
        elif node not in seen:
            seen.add(node)
            pending += [(node, True)] * isinstance(node, nodes.Routine)
            pending += [(child, False) for child in reversed(children_of(node))]
    return routines


class Rewriter:
    """The base of a pass. It visits a shared node once, so that the result is shared in the same way."""

    def __init__(self) -> None:
        self.rewritten: dict[Node, Node] = {}

    def visit(self, node: Node) -> Node:
        """Return what takes the node's place. An expression may become another of the same type."""
        return self.rebuilt(node)

    def run(self, game: nodes.Game) -> nodes.Game:
        """The routines come first, from the bottom up, so that a long chain of rules needs no deep recursion."""
        for routine in routines_in(game):
            self.rewrite(routine)
        return self.rewrite(game)

    def rewrite(self, node: N) -> N:
        result = self.rewritten.get(node)
        if result is None:
            result = self.rewritten[node] = self.visit(node)
        return cast(N, result)

    def rebuilt(self, node: N) -> N:
        """Return the node with its children rewritten, or the node itself if none has changed."""
        result = node
        for name in _FIELDS[type(node)]:
            old = getattr(node, name)
            if isinstance(old, Node):
                if (new := self.rewrite(old)) is not old:
                    result = _with_field(result, name, new)
            elif type(old) in _SEQUENCES:
                items = type(old)([self.rewrite(item) if isinstance(item, Node) else item for item in old])
                if items != old:
                    result = _with_field(result, name, items)
        return result


def _with_field(node: N, name: str, value: object) -> N:
    return type(node)(*[value if field == name else getattr(node, field) for field in _FIELDS[type(node)]])


def substituted(expr: Expr, values: Mapping[Local, Expr]) -> Expr:
    """Return the expression with values in place of variables."""
    return _Substitution(values).rewrite(expr)


class _Substitution(Rewriter):
    def __init__(self, values: Mapping[Local, Expr]) -> None:
        super().__init__()
        self.rewritten.update(values.items())

    def visit(self, node: Node) -> Node:
        # A routine sees only its own parameters.
        return node if isinstance(node, nodes.Routine) else self.rebuilt(node)


def are_equivalent(one: object, other: object, variables: Mapping[Local, Local] = MappingProxyType({})) -> bool:
    """Whether two formulas are sure to have the same value, wherever each was written."""
    if isinstance(one, Local):
        return variables.get(one, one) is other
    if one is other or isinstance(one, Place):
        return True
    if type(one) is not type(other):
        return False
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(are_equivalent(a, b, variables) for a, b in zip(one, other, strict=True))
    if not isinstance(one, Expr):
        return one == other
    if isinstance(one, _BINDING) and isinstance(other, _BINDING):
        variables = {**variables, one.variable: other.variable}
    return all(are_equivalent(getattr(one, name), getattr(other, name), variables) for name in _FIELDS[type(one)])
