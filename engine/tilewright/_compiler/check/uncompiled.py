"""Records the names in the lines that no game runs: examples, and actions that a variant drops.

An editor needs these uses too. Mistakes in such lines are not mistakes of the rules, and are not reported.
"""

from __future__ import annotations

from tilewright._compiler.check.formulas.expressions import check_formula
from tilewright._compiler.check.rules.actions import check_action
from tilewright._compiler.check.rules.rule_checker import RuleChecker
from tilewright._compiler.compose.rulebook import Rulebook
from tilewright._compiler.syntax import tree


def resolve_uncompiled(checker: RuleChecker) -> None:
    """Call this only after the report's problems have been taken."""
    env = checker.env
    for step, (scope, player) in list(checker.asks.items()):
        for action in (action for action in checker.actions_at.get(step, ()) if action.is_dropped):
            with env.report.collecting():
                check_action(action, scope, player)
    for example in env.composition.all_of(tree.Example):
        scope = checker.scope(env.composition.full_visibility(example.module))
        for line in example.node.lines:
            with env.report.collecting():
                match line:
                    case tree.ExpectThat():
                        check_formula(line.claim, scope)
                    case tree.ExpectScores(category=tree.Name() as name) if name.text in env.category_symbols:
                        env.symbols.use(name, env.category_symbols[name.text])
                    case tree.ExpectRefusal():
                        _resolve_refusal(line.rule, env.rulebook)


def _resolve_refusal(path: tree.Path, rulebook: Rulebook) -> None:
    """An example may name a rule by just the end of its title."""
    rules = (rule for top in rulebook.rules for rule in (top, *top.part_names))
    for rule in (rule for rule in rules if f".{rule.title}".endswith(f".{path.text}")):
        rulebook.record_path(path, rule)
