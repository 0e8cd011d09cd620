"""Checks the lines that tell a player who has just moved why he may not go on."""

from __future__ import annotations

from tilewright._compiler.check import builders
from tilewright._compiler.check.checked import OutOfTurn
from tilewright._compiler.check.formulas.expressions import check_condition
from tilewright._compiler.check.rules.conditions import check_sentence
from tilewright._compiler.check.rules.rule_checker import RuleChecker
from tilewright._compiler.compose.modules import Declared
from tilewright._compiler.compose.rules import StepRule
from tilewright._compiler.ir import nodes
from tilewright._compiler.syntax import tree
from tilewright._program import Origin
from tilewright._program.types import TRUTH


def check_out_of_turn(line: Declared[tree.OutOfTurn], checker: RuleChecker) -> OutOfTurn:
    node = line.node
    steps = [checker.env.rulebook.resolve_part(path, line.visibility, StepRule) for path in node.steps]
    words = frozenset(action.word for step in steps for action in checker.actions_at.get(step, ()))
    scope, origin = checker.scope(line.visibility), Origin("turn", line.module, node.place)
    does_not_apply = builders.negation(check_condition(node.when, scope))
    return OutOfTurn(words, nodes.Condition(TRUTH, does_not_apply, check_sentence(node.sentence, origin, scope)))
