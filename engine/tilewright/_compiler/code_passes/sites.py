"""After `cell = site_cell[site]`, as in a loop over a frontier, there is no need to look `site_of(cell)` up again."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from tilewright._compiler.code.traversal import all_statements, with_operands, with_parts
from tilewright._kernel.board.cells import site_of
from tilewright._program import code
from tilewright._program.code import Body, Function, Statement, Value, Var


def reuse_sites(function: Function) -> Function:
    """Return the same object if there is nothing to reuse."""
    if not any(map(_cell_with_site, all_statements(function.body))):
        return function
    return replace(function, body=_body(function.body, {}))


def _cell_with_site(statement: Statement) -> dict[Var, Var]:
    match statement:
        case code.Assign(Var() as cell, code.Element("site_cell", Var() as site), ""):
            return {cell: site}
    return {}


def _body(body: Body, outer: Mapping[Var, Var]) -> Body:
    sites = dict(outer)

    def rewrite(value: Value) -> Value:
        match value:
            case code.Call(function, [Var() as cell]) if function == site_of.__name__ and cell in sites:
                return sites[cell]
        return with_operands(value, rewrite)

    def rewrite_body(inner: Body) -> Body:
        return _body(inner, sites)

    rewritten = []
    for statement in body:
        rewritten.append(with_parts(statement, rewrite, rewrite_body))
        sites |= _cell_with_site(statement)
    return tuple(rewritten)
