"""Checks an action, in the scope of an `ask` that offers it."""

from __future__ import annotations

from tilewright._compiler.check import builders
from tilewright._compiler.check.conversions import expect, require_nameable
from tilewright._compiler.check.formulas.expressions import check_condition, check_formula, check_list
from tilewright._compiler.check.rules.conditions import check_named_condition, check_sentence
from tilewright._compiler.check.rules.overrides import with_overrides
from tilewright._compiler.check.rules.routines import check_block_rule, check_formula_rule
from tilewright._compiler.check.rules.statements import check_let, payment
from tilewright._compiler.check.scope import Scope, origin_of, origin_of_change
from tilewright._compiler.compose import rules
from tilewright._compiler.compose.order import PartOrder
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Action, Choose, Condition, Expr, Local, Sentence
from tilewright._compiler.ir.primitives import EFFECT
from tilewright._compiler.ir.vocabulary import GLOBAL_WORDS, WORDS
from tilewright._compiler.syntax import tree
from tilewright._errors import mistake
from tilewright._program.types import BOARD, CELL, NUMBER, PLAYER, TRUTH

MAX_ARGUMENTS = 8


def check_action(rule: rules.ActionRule, scope: Scope, player: Expr | None) -> Action:
    """Check an action that is offered to a player, or to chance or the setup if `player` is None."""
    scope = scope.within(rule)._replace(in_action=True)
    clauses: list[Expr] = []
    payments: list[Expr] = []
    for part in PartOrder[rules.Rule](scope.env.rulebook, rule, *rules.CLAUSES).parts:
        inner = scope.within(part)
        match part:
            case rules.ChooseClause():
                choice = _free_choice(part, inner) if part.choice.is_free else _listed_choice(part, inner)
                clauses.append(choice)
                scope = scope.bind(part.symbol, choice.variable)
            case rules.LetClause():
                binding, inner = check_let(part.node, inner)
                clauses.append(binding)
                scope = scope._replace(variables=inner.variables)
            case rules.RequireClause():
                with scope.env.report.collecting():
                    holds, is_foreign = check_named_condition(part, inner), part.module != rule.module
                    clauses.append(nodes.Added(TRUTH, origin_of(part), holds, nodes.YES) if is_foreign else holds)
            case rules.PriceClause():
                if player is None:
                    raise mistake("Only a player's move can have a price.", part.place)
                can_pay, pays = _price(part, inner)
                clauses.append(can_pay)
                payments.append(pays)
    clauses += [_unless_dropped(rule, drop, scope) for drop in rule.drops]

    (default,) = rule.parts_of(rules.DefaultPart)
    is_default = scope.env.constants.value_of(check_formula_rule(default, scope, TRUTH), default.place, "The default")
    argument_count = sum(isinstance(clause, Choose) for clause in clauses)
    if is_default and (argument_count or player is None):
        raise mistake("A default is a player's move with nothing to `choose`.", rule.place)
    if argument_count > MAX_ARGUMENTS:
        raise mistake(f"An action has at most {MAX_ARGUMENTS} arguments.", rule.place)
    effect = builders.block([*payments, check_block_rule(rule, scope)])
    return Action(rule.word, origin_of(rule), tuple(clauses), effect, bool(is_default))


def _price(part: rules.PriceClause, scope: Scope) -> tuple[Expr, Expr]:
    """Return the condition that the mover can pay a price, and the payment."""
    payer = builders.apply(GLOBAL_WORDS["mover"])
    price = check_formula_rule(part, scope, NUMBER, builders.number(0))
    score = builders.apply(WORDS[PLAYER]["score"], payer)
    sentence = Sentence(origin_of(part), ("That costs ", ", and ", " has only ", "."), (price, payer, score))
    can_pay = Condition(TRUTH, builders.compare(">=", score, price), sentence)
    return can_pay, payment(payer, builders.minus(price), part.node, scope)


def _unless_dropped(rule: rules.ActionRule, drop: rules.Change, scope: Scope) -> Expr:
    """A `drop ... when` of an action is one more condition on it."""
    scope, origin = scope.seen_from(drop.visibility), origin_of_change(rule, drop)
    generic = Sentence(origin, (f"`{origin.module}` rules out this move here.",))
    sentence = check_sentence(drop.sentence, origin, scope) if drop.sentence else generic
    applies = nodes.Applies(TRUTH, "drop", origin, check_condition(drop.when, scope))
    return Condition(TRUTH, builders.negation(applies), sentence)


def _listed_choice(part: rules.ChooseClause, scope: Scope) -> Choose:
    original = check_list(part.choice.domain, scope)

    def check_replacement(change: rules.Replacement[tree.Expression], inner: Scope) -> Expr:
        return expect(check_list(change.body, inner), original.type, part.place, f"What replaces `{part.title}`")

    domain = with_overrides(part, original, scope, part.replacements, check_replacement)
    variable = builders.element_of(domain)
    require_nameable(variable.type, scope.env.kinds, part.choice.domain.place)
    condition = check_condition(part.choice.where, scope.bind(part.symbol, variable))
    domain = builders.each(variable, domain, variable, condition)

    origin = origin_of(part)
    sentence = Sentence(origin, ("`", f"` is not on offer as the {part.name}. On offer: ", "."), (None, domain))
    if part.sentence and not part.replacements:
        sentence = check_sentence(part.sentence, origin, scope, part.symbol)
    elif len(part.replacements) == 1 and (change := part.replacements[0]).sentence:
        inner = scope.seen_from(change.visibility)
        sentence = check_sentence(change.sentence, origin_of_change(part, change), inner, part.symbol)
    return Choose(EFFECT, part.name, variable, domain, sentence)


def _free_choice(part: rules.ChooseClause, scope: Scope) -> Choose:
    if scope.step is not None:
        raise mistake("Only an action `at setup` can choose freely: other moves must be listed.", part.place)
    sentence, source = Sentence(origin_of(part), ("", " is not on the board."), (None,)), part.choice.domain
    if isinstance(source, tree.Reference) and source.name.text == "numbers":
        scope.env.symbols.use_built_in(source.name)
        return Choose(EFFECT, part.name, Local(NUMBER), builders.number(0), sentence, free=True)
    board = check_formula(source, scope)
    if board.type != BOARD:
        raise mistake("A free choice is `from numbers`, or from a board for a cell.", source.place)
    return Choose(EFFECT, part.name, Local(CELL, present=True), board, sentence, free=True)
