"""Settles what `replace`, `drop` and `prefer` make of a rule.

Dropping beats replacing. Two replacements that both apply are a mistake, unless a `prefer` ranks them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

from tilewright._compiler.check import forms
from tilewright._compiler.check.expressions import truth
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.check.world import World, origin_of
from tilewright._compiler.compose.rulebook import Change, Rule, Rulebook
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import YES, Expr, Term
from tilewright._compiler.ir.primitives import EFFECT
from tilewright._errors import mistake
from tilewright._program import Origin
from tilewright._program.types import NUMBER


def origin_of_change(rule: Rule, change: Change) -> Origin:
    return Origin(rule.title, change.line.home.module, change.line.node.place)


def overridden(
    rule: Rule, scope: Scope, original: Expr, check: Callable[[Change, Scope], Expr], neutral: Expr | None = None
) -> Expr:
    """The rule as the variants leave it. `check` reads a replacement; `neutral` is what a dropped rule comes to."""
    report = scope.world.book.report
    term = Term(NUMBER, original, origin_of(rule)) if original.type == NUMBER else None
    result = term if term and rule.kind == "part" else original

    cases: dict[Change, tuple[Expr, Expr]] = {}
    for change in rule.replacements:
        with report.going_on():
            inner = scope.at(change.line.home)
            if original.type != EFFECT:
                inner = inner.having("usual", original)
                parameters = tuple(local for local in scope.locals.values() if isinstance(local, nodes.Local))
                if parameters and len(parameters) == len(scope.locals):
                    inner = replace(inner, original=nodes.Routine(f"{rule.title}.usual", parameters, original))
            body = check(change, inner)
            if term:
                body = Term(NUMBER, body, origin_of_change(rule, change), term)
            cases[change] = (truth(change.when, inner), body)
    if cases:
        with report.going_on():
            result = _choose_among(rule, cases, result, scope.world)

    for drop in rule.drops if neutral is not None else ():
        with report.going_on():
            assert neutral is not None
            gone = Term(NUMBER, neutral, origin_of_change(rule, drop), term, dropped=True) if term else neutral
            applies = truth(drop.when, scope.at(drop.line.home))
            result = forms.switched(applies, gone, result, "drop", origin_of_change(rule, drop))
    return result


def _choose_among(rule: Rule, cases: dict[Change, tuple[Expr, Expr]], result: Expr, world: World) -> Expr:
    beats = _preferences(rule, world.book)

    def outranks(first: Change, second: Change) -> bool:
        return (first.line.home.module, second.line.home.module) in beats

    standing = [c for c in cases if not any(outranks(other, c) and not other.when for other in cases)]
    applies = {
        case: forms.all_of([cases[case][0], *(forms.negation(cases[o][0]) for o in standing if outranks(o, case))])
        for case in standing
    }
    for case in reversed(standing):
        result = forms.switched(applies[case], cases[case][1], result, "replace", origin_of_change(rule, case))
    for first, second in combinations(standing, 2):
        if outranks(first, second) or outranks(second, first) or rule.is_dropped:
            continue
        message = _conflict(rule, first, second)
        places = (second.line.node.place, first.line.node.place)
        if YES in (applies[first], applies[second]) or first.when.spelling() == second.when.spelling():
            raise mistake(message, *places)
        both = forms.all_of([applies[first], applies[second]])
        result = nodes.If(result.type, both, nodes.Conflict(result.type, message, places), result)
    return result


def _preferences(rule: Rule, book: Rulebook) -> set[tuple[str, str]]:
    """Each pair of a variant and one that it is preferred to, directly or not. A `for` outweighs a general `prefer`."""
    special = {(a, b) for a, b, target in book.preferences if target is not None and target in (rule, rule.parent)}
    beats = special | {(a, b) for a, b, target in book.preferences if target is None and (b, a) not in special}
    while more := {(a, d) for a, b in beats for c, d in beats if b == c} - beats:
        beats |= more
    if circle := sorted(a for a, b in beats if a == b):
        places = [line.node.place for line in book.composition.of_kind("prefer") if line.node[0].text in circle]
        raise mistake(f"The `prefer` lines for `{rule.title}` go in a circle. Remove one of them.", *places)
    return beats


def _conflict(rule: Rule, first: Change, second: Change) -> str:
    one, other = first.line.home.module, second.line.home.module
    if one == other:
        return (
            f"`{one}` replaces `{rule.title}` twice, and both lines apply. Give them `when`s that exclude each other."
        )
    return (
        f"`{one}` and `{other}` both replace `{rule.title}`. Settle it with `prefer {one} over {other}`, "
        "or the other way round, in either file or in a third one."
    )
