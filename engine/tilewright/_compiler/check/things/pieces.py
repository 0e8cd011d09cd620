"""Checks the tiles and the figures, with the counts and the facts that the variants leave them."""

from __future__ import annotations

from tilewright._compiler.check.checked import CheckedDesign, CheckedFigure
from tilewright._compiler.check.facts import Fact
from tilewright._compiler.check.formulas.expressions import check_as, check_condition
from tilewright._compiler.check.rules.overrides import with_overrides
from tilewright._compiler.check.rules.routines import check_formula_rule
from tilewright._compiler.check.rules.rule_checker import RuleChecker
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.check.things.faces import read_face
from tilewright._compiler.compose import rules
from tilewright._compiler.compose.symbols import Role, Symbol
from tilewright._compiler.ir.nodes import Const, Expr
from tilewright._errors import mistake
from tilewright._program import FactValue
from tilewright._program.types import DESIGN, FIGURE_KIND, NUMBER, ZONE, Type

MAX_TILES = 2000
MAX_FIGURES = 200
_DESIGN = Symbol(Role.BUILT_IN, "design")


def check_designs(checker: RuleChecker) -> list[CheckedDesign]:
    env, designs = checker.env, []
    tiles = env.rulebook.all_of(rules.TileRule)
    for number, rule in enumerate(tiles, 1):
        with env.report.collecting():
            node = rule.node
            shape, facts = read_face(env, node, rule.visibility)
            facts |= _replaced_facts(rule, DESIGN, facts, checker)
            count = _count(rule, number, checker, MAX_TILES)
            title, effects = node.title.text if node.title else "", tuple(part.text for part in node.parts)
            designs.append(CheckedDesign(rule.name, title, count, shape, facts, effects, rule.place))
    total = sum(design.count for design in designs)
    if total > MAX_TILES:
        raise mistake(f"A game has at most {MAX_TILES} tiles, and this one has {total}.", tiles[-1].place)
    has_zone = any(zone.type == ZONE and not zone.per_player for zone in env.zones)
    if tiles and not has_zone and not env.report.missing.has_line("zone"):
        raise mistake("Tiles start in the game's first zone. Declare one: `zone bag, seen by nobody`.", tiles[0].place)
    return designs


def check_figures(checker: RuleChecker) -> list[CheckedFigure]:
    env, figures = checker.env, []
    for number, rule in enumerate(env.rulebook.all_of(rules.FigureRule), 1):
        stated = {
            fact: fact.values[number] for fact in env.facts if fact.owner == FIGURE_KIND and number in fact.values
        }
        for fact, value in _replaced_facts(rule, FIGURE_KIND, stated, checker).items():
            fact.values[number] = value
        figures.append(CheckedFigure(_count(rule, number, checker, MAX_FIGURES), rule.node.is_shared))
    return figures


def _count(rule: rules.TileRule | rules.FigureRule, number: int, checker: RuleChecker, most: int) -> int:
    constants, scope = checker.env.constants, checker.scope(rule.visibility)
    (part,) = rule.parts_of(rules.CountPart)
    amount, replacements = check_formula_rule(part, scope, NUMBER), part.replacements
    if isinstance(rule, rules.TileRule):  # `replace tile.count` aims at the count of every design.
        (shared,) = checker.env.rulebook.every_tile.parts_of(rules.CountPart)
        amount = _replaced(shared, amount, scope.bind(_DESIGN, Const(DESIGN, number)))
        replacements = replacements + shared.replacements
    place = replacements[-1].node.place if replacements else part.body.place
    count = constants.value_of(amount, place, "A count")
    if not 0 <= count <= most:
        raise mistake(f"`{part.title}` is {count}. It must be from 0 to {most}.", place)
    for drop in rule.drops:
        if constants.value_of(check_condition(drop.when, checker.scope(drop.visibility)), drop.node.place, "A count"):
            return 0
    return count


def _replaced(part: rules.FormulaRule, original: Expr, scope: Scope) -> Expr:
    return with_overrides(
        part, original, scope, part.replacements, lambda change, inner: check_as(change.body, inner, original.type)
    )


def _replaced_facts(
    rule: rules.Rule, owner: Type, stated: dict[Fact, FactValue], checker: RuleChecker
) -> dict[Fact, FactValue]:
    """Return the facts of a tile or a figure that variants replace, given those that it states itself."""
    env, replaced = checker.env, dict[Fact, FactValue]()
    for part in (part for part in rule.parts_of(rules.FactPart) if part.replacements):
        mentions = zip(part.mentions, part.replacements, strict=True)
        fact, *_ = (env.members[owner].resolve(name, change.visibility) for name, change in mentions)
        place = part.replacements[0].node.place
        if fact is None and env.report.missing.has_name(part.name):
            continue
        original = stated.get(fact, fact.default) if isinstance(fact, Fact) else None
        if not isinstance(fact, Fact) or not isinstance(original, int):
            advice = f"Drop the {rule.label}, and add one of your own."
            raise mistake(f"Only a single value that the whole {rule.label} shows can be replaced. {advice}", place)
        value = _replaced(part, Const(fact.type, original), checker.scope(rule.visibility))
        replaced[fact] = env.constants.value_of(value, place, "What is printed")
    return replaced
