"""Keeps one of each set of functions that are alike. The same words in two rules often lower to the same loop."""

from __future__ import annotations

from dataclasses import replace

from tilewright._compiler.code.traversal import with_operands, with_values
from tilewright._compiler.lower.unit import RuleFunction
from tilewright._program import code
from tilewright._program.code import Body, Function, Value, Var


def merge_equal_functions(functions: list[RuleFunction], entries: set[str]) -> list[RuleFunction]:
    """The first of its kind keeps its name. The `entries` are called from outside, so all of them stay."""
    kept: list[RuleFunction] = []
    first_with: dict[tuple[tuple[Var, ...], Body], str] = {}
    new_names: dict[str, str] = {}
    for rule in functions:
        function = _renamed(rule.function, new_names)
        first = first_with.setdefault((function.parameters, function.body), function.name)
        if first == function.name or function.name in entries:
            kept.append(replace(rule, function=function))
        else:
            new_names[function.name] = first
    return kept


def _renamed(function: Function, new_names: dict[str, str]) -> Function:
    """Number the variables in the order of their first use, so that functions that are alike become equal."""
    variables: dict[Var, Var] = {}

    def variable(old: Var) -> Var:
        return variables.get(old) or variables.setdefault(old, Var(old.name, len(variables) + 1))

    def rewrite(value: Value) -> Value:
        if isinstance(value, Var):
            return variable(value)
        if isinstance(value, code.Call):
            return code.Call(new_names.get(value.function, value.function), tuple(map(rewrite, value.args)))
        return with_operands(value, rewrite)

    return Function(function.name, tuple(map(variable, function.parameters)), with_values(function.body, rewrite))
