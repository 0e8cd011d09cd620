"""Named conditions, and the sentences that tell a player why one failed."""

from __future__ import annotations

import re
from dataclasses import replace

from tilewright._compiler.check import forms
from tilewright._compiler.check.expressions import formula, truth, witnesses
from tilewright._compiler.check.overrides import origin_of_change, overridden
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.check.world import origin_of
from tilewright._compiler.compose.rulebook import Change, Rule
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import YES, Expr, Sentence
from tilewright._compiler.syntax.node import Node
from tilewright._compiler.syntax.parser import parse_within
from tilewright._errors import mistake
from tilewright._program import Origin
from tilewright._program.types import TRUTH


def sentence(written: Node, origin: Origin, scope: Scope, argument: str = "") -> Sentence:
    """A sentence with formulas in {braces}. The name `argument` stands for what the player wrote."""
    texts, values = [], []
    end = 0
    for hole in re.finditer(r"\{([^{}]*)\}", written.text):
        texts.append(written.text[end : hole.start()])
        place = replace(written.place, column=written.place.column + 1 + hole.start(1))
        values.append(None if hole[1].strip() == argument != "" else formula(parse_within(hole[1], place), scope))
        end = hole.end()
    texts.append(written.text[end:])
    if any(brace in text for text in texts for brace in "{}"):
        raise mistake("A brace in this sentence has no partner.", written.place)
    return Sentence(origin, tuple(texts), tuple(values))


def explained(body: Node, scope: Scope, written: Node, origin: Origin, fallback: Sentence | None) -> Expr:
    holds = truth(body, scope)
    if written:
        return nodes.Condition(TRUTH, holds, sentence(written, origin, witnesses(body, scope)))
    if isinstance(holds, nodes.Call) and holds.routine.is_test:
        return holds  # the part that fails in there has the better sentence
    unworded = Sentence(origin, (f"The condition `{origin.rule}` is not met.",))
    return nodes.Condition(TRUTH, holds, replace(fallback, origin=origin) if fallback else unworded)


def condition(rule: Rule, scope: Scope) -> Expr:
    """A `require` line or a part of a test, as the variants leave it."""
    own = scope.at(rule.home, rule.title)

    original = explained(rule.body, own, rule.sentence, origin_of(rule), None)

    def replacement(change: Change, inner: Scope) -> Expr:
        fallback = original.sentence if isinstance(original, nodes.Condition) else None
        return explained(change.body, inner, change.sentence, origin_of_change(rule, change), fallback)

    return forms.choose(truth(rule.when, own), overridden(rule, own, original, replacement, YES), YES)
