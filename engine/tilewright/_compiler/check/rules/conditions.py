"""Checks named conditions, and the sentences that tell a player why one has failed."""

from __future__ import annotations

import re
from dataclasses import replace

from tilewright._compiler.check import builders
from tilewright._compiler.check.formulas.expressions import check_condition, check_formula, with_counterexample
from tilewright._compiler.check.rules.overrides import with_overrides
from tilewright._compiler.check.scope import Scope, origin_of, origin_of_change
from tilewright._compiler.compose.rules import GuardedFormula, Replacement
from tilewright._compiler.compose.symbols import Symbol
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import YES, Expr, Sentence
from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.parser import parse_formula
from tilewright._errors import mistake
from tilewright._program import Origin
from tilewright._program.types import TRUTH

_HOLE = re.compile(r"\{([^{}]*)\}")


def check_sentence(node: tree.String, origin: Origin, scope: Scope, argument: Symbol | None = None) -> Sentence:
    """Check a sentence with formulas in {braces}. The name of `argument` stands for what the player wrote."""
    values: list[Expr | None] = []
    for hole in node.holes(_HOLE):
        if argument and hole.text.strip() == argument.name:
            scope.env.symbols.use(hole, argument)
            values.append(None)
        else:
            values.append(check_formula(parse_formula(hole.text, hole.place), scope))
    texts = _HOLE.split(node.text)[::2]
    if any(brace in text for text in texts for brace in "{}"):
        raise mistake("A brace in this sentence has no partner.", node.place)
    return Sentence(origin, tuple(texts), tuple(values))


def check_with_sentence(
    node: tree.Expression, sentence: tree.String | None, origin: Origin, scope: Scope, fallback: Sentence | None = None
) -> Expr:
    """Check a condition, and mark it with the sentence that explains its failure."""
    holds = check_condition(node, scope)
    if sentence:
        return nodes.Condition(TRUTH, holds, check_sentence(sentence, origin, with_counterexample(node, scope)))
    if isinstance(holds, nodes.Call) and holds.routine.is_test:
        return holds  # The part that fails within that test has the better sentence.
    generic = Sentence(origin, (f"The condition `{origin.rule}` is not met.",))
    return nodes.Condition(TRUTH, holds, replace(fallback, origin=origin) if fallback else generic)


def check_named_condition(rule: GuardedFormula, scope: Scope) -> Expr:
    """Check a `require` line or a part of a test, as the variants leave it."""
    scope = scope.within(rule)
    original = check_with_sentence(rule.body, rule.sentence, origin_of(rule), scope)
    fallback = original.sentence if isinstance(original, nodes.Condition) else None

    def check_replacement(change: Replacement[tree.Expression], inner: Scope) -> Expr:
        return check_with_sentence(change.body, change.sentence, origin_of_change(rule, change), inner, fallback)

    applies = check_condition(rule.when, scope)
    return builders.if_else(
        applies, with_overrides(rule, original, scope, rule.replacements, check_replacement, YES), YES
    )
