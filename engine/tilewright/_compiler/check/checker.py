"""Checks a whole composition, and collects all its mistakes in one run."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tilewright._compiler.check.checked import Checked
from tilewright._compiler.check.environment import Environment
from tilewright._compiler.check.formulas.expressions import check_condition, check_formula
from tilewright._compiler.check.lints import lint
from tilewright._compiler.check.rules.out_of_turn import check_out_of_turn
from tilewright._compiler.check.rules.root import check_root
from tilewright._compiler.check.rules.rule_checker import RuleChecker
from tilewright._compiler.check.rules.together import check_ends, check_together
from tilewright._compiler.check.things.declarations import declare_all
from tilewright._compiler.check.things.pieces import check_designs, check_figures
from tilewright._compiler.check.things.position_sheet import check_position_columns, check_position_lines
from tilewright._compiler.check.uncompiled import resolve_uncompiled
from tilewright._compiler.compose import rules
from tilewright._compiler.compose.assembly import assemble
from tilewright._compiler.compose.modules import Composition
from tilewright._compiler.compose.report import TooManyMistakes
from tilewright._compiler.compose.rulebook import Rulebook
from tilewright._compiler.compose.rules_hash import rules_hash
from tilewright._compiler.compose.symbols import SymbolTable
from tilewright._compiler.syntax import tree
from tilewright._errors import Problem, RulesError, in_line_order, within_depth


class Question(NamedTuple):
    """A further formula to compile with the rules. It sees the names of every module."""

    formula: tree.Expression
    is_condition: bool = False


@dataclass(slots=True)
class CheckResult:
    """All that the checker has found out. The rulebook and the symbols are there even if the rules have mistakes."""

    env: Environment
    problems: tuple[Problem, ...] = ()  # These are the syntax errors and all other mistakes.
    checked: Checked | None = None  # This is None if there are any problems.
    inapplicable_readings: list[tree.Reading] = field(default_factory=list)  # The `when` of these does not hold.

    @property
    def rulebook(self) -> Rulebook:
        return self.env.rulebook

    @property
    def symbols(self) -> SymbolTable:
        return self.env.symbols

    def require_checked(self) -> Checked:
        """Return the checked rules, or raise all their mistakes."""
        if self.checked is None:
            raise RulesError(*self.problems)
        return self.checked


def check(composition: Composition, questions: Sequence[Question] = (), all_symbols: bool = False) -> CheckResult:
    """Check a composition, which can be done only once. With `all_symbols`, lines that never run are resolved too."""
    report = composition.report
    result = CheckResult(Environment(Rulebook(composition, SymbolTable())))
    checker = None
    with suppress(TooManyMistakes), report.collecting(), within_depth():
        assemble(result.rulebook)
        checker = RuleChecker(result.env)
        result.checked = _check_all(checker, questions, result)
    result.problems = in_line_order(report.problems)
    if all_symbols and checker:
        with suppress(RulesError), within_depth():
            resolve_uncompiled(checker)
    return result


def _check_all(checker: RuleChecker, questions: Sequence[Question], result: CheckResult) -> Checked | None:
    env = checker.env
    composition, report = env.composition, env.report
    parameters = declare_all(checker)
    declared_categories = len(env.categories)
    for rule in env.rulebook.all_of(*rules.FORMULAS, rules.EffectRule, rules.EventRule):
        with report.collecting():
            checker.routine(rule, rule.place)
    for flow in env.rulebook.all_of(rules.FlowRule):
        with report.collecting():
            checker.flow(flow, flow.place)
    with report.collecting():
        root = check_root(checker)
    with report.collecting():
        designs = check_designs(checker)
    with report.collecting():
        figures = check_figures(checker)
    for reading in composition.all_of(tree.Reading):
        with report.collecting():
            applies = check_condition(reading.node.when, checker.scope(reading.visibility))
            if not env.constants.value_of(applies, reading.node.place, "A reading"):
                result.inapplicable_readings.append(reading.node)
    out_of_turn = []
    for line in composition.all_of(tree.OutOfTurn):
        with report.collecting():
            out_of_turn.append(check_out_of_turn(line, checker))
    asked, everywhere = [], checker.scope(composition.full_visibility(""))
    for question in questions:
        with report.collecting():
            asked.append((check_condition if question.is_condition else check_formula)(question.formula, everywhere))
    with report.collecting():
        checker.refuse_unoffered_actions()
    with report.collecting():
        position_lines = check_position_lines(env, checker.actions_at.get(None, []))
        position_columns = check_position_columns(env, position_lines)
    if report.problems:
        return None

    check_together(root.flow)
    check_ends(root.flow)
    return Checked(
        game=composition.game.name,
        players=env.players,
        modules=list(composition.modules),
        files=composition.files,
        parameters=parameters,
        settings=env.settings,
        rules_hash=rules_hash(composition, parameters),
        warnings=list(dict.fromkeys([*report.warnings, *lint(env)])),
        grid=env.grid,
        zones=env.zones,
        zone_count=env.zone_count,
        terrains=env.terrains,
        kinds=env.kinds,
        choices=env.choices,
        facts=env.facts,
        designs=designs,
        figures=figures,
        categories=list(env.categories),
        declared_categories=declared_categories,
        slots=list(env.slots),
        root=root.flow,
        ending=root.ending,
        has_playable=root.has_playable,
        consistent=root.consistent,
        out_of_turn=out_of_turn,
        questions=asked,
        spellings={kind: env.spelling(*kind) for kind in env.spellings},
        headings=composition.headings(),
        position_lines=position_lines,
        position_columns=position_columns,
    )
