"""Settles what `replace`, `drop` and `prefer` make of a rule.

Dropping beats replacing. Two replacements that both apply are a mistake, unless a `prefer` ranks them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from tilewright._compiler.check import builders
from tilewright._compiler.check.formulas.expressions import check_condition
from tilewright._compiler.check.scope import Scope, origin_of, origin_of_change
from tilewright._compiler.compose.rulebook import Rulebook
from tilewright._compiler.compose.rules import Change, FormulaPart, Rule
from tilewright._compiler.compose.symbols import Role, Symbol
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import YES, Expr, Term
from tilewright._compiler.ir.primitives import EFFECT
from tilewright._compiler.ir.traversal import are_equivalent
from tilewright._compiler.syntax import tree
from tilewright._errors import mistake
from tilewright._program.types import NUMBER

_Replacement = TypeVar("_Replacement", bound=Change)
_USUAL = Symbol(Role.BUILT_IN, "usual")


class _Case(NamedTuple):
    """A checked replacement."""

    condition: Expr
    body: Expr


def with_overrides(
    rule: Rule,
    original: Expr,
    scope: Scope,
    replacements: Sequence[_Replacement],
    check_body: Callable[[_Replacement, Scope], Expr],
    when_dropped: Expr | None = None,
) -> Expr:
    """Return a rule as the variants leave it. Without `when_dropped`, its drops are left to the caller."""
    report = scope.env.report
    term = Term(NUMBER, original, origin_of(rule)) if original.type == NUMBER else None
    result = term if term and isinstance(rule, FormulaPart) else original

    cases: dict[Change, _Case] = {}
    for replacement in replacements:
        with report.collecting():
            inner = _scope_of_replacement(rule, original, scope).seen_from(replacement.visibility)
            body = check_body(replacement, inner)
            if term:
                body = Term(NUMBER, body, origin_of_change(rule, replacement), term)
            cases[replacement] = _Case(check_condition(replacement.when, inner), body)
    if cases:
        with report.collecting():
            result = _choose_among(rule, cases, result, scope.env.rulebook)

    if when_dropped is None:
        return result
    for drop in rule.drops:
        with report.collecting():
            origin = origin_of_change(rule, drop)
            gone = Term(NUMBER, when_dropped, origin, term, dropped=True) if term else when_dropped
            applies = check_condition(drop.when, scope.seen_from(drop.visibility))
            result = builders.switched(applies, gone, result, "drop", origin)
    return result


def _scope_of_replacement(rule: Rule, original: Expr, scope: Scope) -> Scope:
    """In a formula, `usual` is what it replaces. It takes arguments if all variables are the rule's parameters."""
    if original.type == EFFECT:
        return scope
    inner = scope.bind(_USUAL, original)
    parameters = tuple(value for _, value in scope.variables.values() if isinstance(value, nodes.Local))
    if parameters and len(parameters) == len(scope.variables):
        return inner._replace(replaced=nodes.Routine(f"{rule.title}.usual", parameters, original))
    return inner


def _choose_among(rule: Rule, cases: dict[Change, _Case], result: Expr, rulebook: Rulebook) -> Expr:
    preferred = _preferences(rule, rulebook)

    def outranks(first: Change, second: Change) -> bool:
        return (first.module, second.module) in preferred

    standing = [case for case in cases if not any(outranks(other, case) and not other.when for other in cases)]
    applies = {}
    for case in standing:
        gives_way = (builders.negation(cases[other].condition) for other in standing if outranks(other, case))
        applies[case] = builders.all_of([cases[case].condition, *gives_way])
    for case in reversed(standing):
        result = builders.switched(applies[case], cases[case].body, result, "replace", origin_of_change(rule, case))
    may_be_settled = rule.is_dropped or rulebook.report.missing.has_line("prefer", "drop")
    for first, second in combinations(standing, 2):
        if outranks(first, second) or outranks(second, first) or may_be_settled:
            continue
        message = _conflict_message(rule, first, second)
        places = (second.node.place, first.node.place)
        # Each variant has its own names, so the same words can mean different things.
        is_repeated = repr(first.when) == repr(second.when) and are_equivalent(
            cases[first].condition, cases[second].condition
        )
        if is_repeated or YES in (applies[first], applies[second]):
            raise mistake(message, *places)
        both = builders.all_of([applies[first], applies[second]])
        result = nodes.If(result.type, both, nodes.Conflict(result.type, message, places), result)
    return result


def _preferences(rule: Rule, rulebook: Rulebook) -> set[tuple[str, str]]:
    """Return each pair of a module and one that it is preferred to, directly or not.

    A `prefer ... for` this rule outweighs a general `prefer`.
    """
    special = {(p.winner, p.loser) for p in rulebook.preferences if p.rule and p.rule in (rule, rule.parent)}
    general = {(p.winner, p.loser) for p in rulebook.preferences if not p.rule and (p.loser, p.winner) not in special}
    pairs = special | general
    while more := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs |= more
    if circle := {winner for winner, loser in pairs if winner == loser}:
        lines = (line.node for line in rulebook.composition.all_of(tree.Prefer))
        places = [line.place for line in lines if line.winner.text in circle]
        raise mistake(f"The `prefer` lines for `{rule.title}` go in a circle. Remove one of them.", *places)
    return pairs


def _conflict_message(rule: Rule, first: Change, second: Change) -> str:
    one, other = first.module, second.module
    if one == other:
        return (
            f"`{one}` replaces `{rule.title}` twice, and both lines apply. Give them `when`s that exclude each other."
        )
    return (
        f"`{one}` and `{other}` both replace `{rule.title}`. Settle it with `prefer {one} over {other}`, "
        "or the other way round, in either file or in a third one."
    )
