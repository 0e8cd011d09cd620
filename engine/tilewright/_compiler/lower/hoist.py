"""Takes work that does not change out of loops, in the functions that leave the game's state alone."""

from __future__ import annotations

import ast
from collections.abc import Callable

from tilewright._compiler.lower.unit import is_pure

_UNKNOWN = 1 << 40  # no value of the rules is that large


def hoist_invariants(function: ast.FunctionDef, is_constant: Callable[[str], bool]) -> None:
    """`is_constant` says which arrays cannot change while the function runs."""
    function.body = _Hoister(is_constant).block(function.body)


class _Hoister(ast.NodeTransformer):
    def __init__(self, is_constant: Callable[[str], bool]) -> None:
        self.is_constant = is_constant
        self.count = 0
        self.changing: set[str] = set()
        self.names: dict[str, str] = {}
        self.before: list[ast.stmt] = []

    def block(self, lines: list[ast.stmt]) -> list[ast.stmt]:
        result: list[ast.stmt] = []
        for line in lines:
            if isinstance(line, ast.For | ast.While):
                stored = (
                    node for node in ast.walk(line) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
                )
                self.changing, self.names, self.before = {node.id for node in stored}, {}, []
                line.body = [self.visit(inner) for inner in line.body]
                result += self.before
            if isinstance(line, ast.For | ast.While | ast.If):
                line.body, line.orelse = self.block(line.body), self.block(line.orelse)
            result.append(line)
        return result

    def is_invariant(self, node: ast.expr) -> bool:
        match node:
            case ast.Name():
                return node.id not in self.changing
            case ast.Subscript(ast.Name(array), index):
                return self.is_constant(array) and self.is_invariant(index)
            case ast.BinOp(left, ast.Add(), ast.Constant()):
                return not isinstance(left, ast.Name) and self.is_invariant(left)
        return isinstance(node, ast.Constant)

    def name_for(self, node: ast.expr, first: ast.expr) -> str:
        key = ast.dump(node)
        if key not in self.names:
            self.count += 1
            self.names[key] = f"h{self.count}"
            self.before.append(ast.Assign([ast.Name(self.names[key], ast.Store())], first, lineno=0))
        return self.names[key]

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        """Reading cannot fail, so it is simply done before the loop."""
        return ast.Name(self.name_for(node, node), ast.Load()) if self.is_invariant(node) else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """A call may fail or never be reached, so it is made when it is first needed, and remembered."""
        self.generic_visit(node)
        if not (isinstance(node.func, ast.Name) and is_pure(node.func.id) and all(map(self.is_invariant, node.args))):
            return node
        name = self.name_for(node, ast.Constant(_UNKNOWN))
        known = ast.Compare(ast.Name(name, ast.Load()), [ast.NotEq()], [ast.Constant(_UNKNOWN)])
        return ast.IfExp(known, ast.Name(name, ast.Load()), ast.NamedExpr(ast.Name(name, ast.Store()), node))

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
        return node  # an outer loop has dealt with it
