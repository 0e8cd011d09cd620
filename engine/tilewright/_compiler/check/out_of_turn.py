"""Checks the lines that tell a player who has just moved why he may not go on."""

from __future__ import annotations

from dataclasses import dataclass

from tilewright._compiler.check import forms
from tilewright._compiler.check.actions import word_of
from tilewright._compiler.check.conditions import sentence
from tilewright._compiler.check.expressions import truth
from tilewright._compiler.check.flows import Definitions
from tilewright._compiler.compose.modules import Declaration
from tilewright._compiler.ir import nodes
from tilewright._program import Origin
from tilewright._program.types import TRUTH


@dataclass(frozen=True, slots=True)
class OutOfTurn:
    words: frozenset[str]  # of the moves whose refusal it explains
    condition: nodes.Condition  # it fails, with the sentence, where the line applies


def out_of_turn(line: Declaration, definitions: Definitions) -> OutOfTurn:
    paths, when, written = line.node
    steps = [definitions.book.find_member(path, line.home, "step") for path in paths]
    words = frozenset(word_of(action) for step in steps for action in definitions.actions_at.get(step, ()))
    scope, origin = definitions.scope(line.home), Origin("turn", line.home.module, line.node.place)
    return OutOfTurn(
        words, nodes.Condition(TRUTH, forms.negation(truth(when, scope)), sentence(written, origin, scope))
    )
