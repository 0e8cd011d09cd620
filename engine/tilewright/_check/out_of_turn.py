"""Checks the lines that tell a player who has just moved why he may not go on."""

from __future__ import annotations

from dataclasses import dataclass

from tilewright._check import core, forms
from tilewright._check.actions import word_of
from tilewright._check.conditions import sentence
from tilewright._check.expressions import truth
from tilewright._check.flows import Definitions
from tilewright._compose.modules import Declaration
from tilewright._program import Origin
from tilewright._types import TRUTH


@dataclass(frozen=True, slots=True)
class OutOfTurn:
    words: frozenset[str]  # of the moves whose refusal it explains
    condition: core.Condition  # it fails, with the sentence, where the line applies


def out_of_turn(line: Declaration, definitions: Definitions) -> OutOfTurn:
    paths, when, written = line.node
    steps = [definitions.book.find_member(path, line.home, "step") for path in paths]
    words = frozenset(word_of(action) for step in steps for action in definitions.actions_at.get(step, ()))
    scope, origin = definitions.scope(line.home), Origin("turn", line.home.module, line.node.place)
    return OutOfTurn(words, core.Condition(TRUTH, forms.negation(truth(when, scope)), sentence(written, origin, scope)))
