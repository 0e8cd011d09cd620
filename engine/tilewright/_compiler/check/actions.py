"""Checks an action, in the scope of an `ask` that offers it."""

from __future__ import annotations

from dataclasses import replace

from tilewright._compiler.check import forms
from tilewright._compiler.check.conditions import condition, sentence
from tilewright._compiler.check.effects import let, scoring
from tilewright._compiler.check.expressions import formula, items, truth
from tilewright._compiler.check.overrides import origin_of_change, overridden
from tilewright._compiler.check.routines import replaceable, replaceable_effect
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.check.world import origin_of
from tilewright._compiler.compose.order import Order
from tilewright._compiler.compose.rulebook import Rule
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Action, Choose, Condition, Expr, Local, Sentence
from tilewright._compiler.ir.primitives import EFFECT
from tilewright._compiler.ir.vocabulary import GLOBAL_WORDS, WORDS
from tilewright._errors import mistake
from tilewright._program.types import BOARD, CELL, NUMBER, PLAYER, TRUTH

MAX_ARGUMENTS = 8


def word_of(rule: Rule) -> str:
    written = rule.node[3]
    return (written[0].text if written else rule.name).lower()


def check_action(rule: Rule, scope: Scope, player: Expr | None) -> Action:
    scope = replace(scope.at(rule.home, rule.title), in_action=True)
    report = scope.world.book.report
    clauses: list[Expr] = []
    payments: list[Expr] = []
    for part in Order(scope.world.book, rule, "choose", "let", "require", "price").parts:
        inner = scope.at(part.home, part.title)
        if part.kind == "choose":
            choice = _choice(part, inner, is_setup=scope.step is None)
            clauses.append(choice)
            scope = scope.having(part.name, choice.variable)
        elif part.kind == "let":
            binding, inner = let(part.node, inner)
            clauses.append(binding)
            scope = replace(scope, locals=inner.locals)
        elif part.kind == "require":
            with report.going_on():
                holds, is_added = condition(part, inner), part.home.module != rule.home.module
                clauses.append(nodes.Added(TRUTH, origin_of(part), holds, nodes.YES) if is_added else holds)
        else:
            if player is None:
                raise mistake("Only a player's move can have a price.", part.node.place)
            payer = forms.apply(GLOBAL_WORDS["mover"])
            price = replaceable(part, inner, NUMBER, forms.number(0))
            score = forms.apply(WORDS[PLAYER]["score"], payer)
            words = Sentence(origin_of(part), ("That costs ", ", and ", " has only ", "."), (price, payer, score))
            clauses.append(Condition(TRUTH, forms.compare(">=", score, price), words))
            payments.append(scoring(payer, forms.minus(price), part.node[1], inner, part.node))

    for drop in rule.drops:
        inner, origin = scope.at(drop.line.home), origin_of_change(rule, drop)
        unworded = Sentence(origin, (f"`{origin.module}` rules out this move here.",))
        words = sentence(drop.sentence, origin, inner) if drop.sentence else unworded
        applies = nodes.Applies(TRUTH, "drop", origin, truth(drop.when, inner))
        clauses.append(Condition(TRUTH, forms.negation(applies), words))

    (default,) = rule.parts_of("default")
    is_default = bool(forms.fixed(replaceable(default, scope, TRUTH), default.node.place, "The default"))
    count = sum(isinstance(clause, Choose) for clause in clauses)
    if is_default and (count or player is None):
        raise mistake("A default is a player's move with nothing to `choose`.", rule.node.place)
    if count > MAX_ARGUMENTS:
        raise mistake(f"An action has at most {MAX_ARGUMENTS} arguments.", rule.node.place)
    effect = forms.block([*payments, replaceable_effect(rule, scope)])
    return Action(word_of(rule), origin_of(rule), tuple(clauses), effect, is_default)


def _choice(part: Rule, scope: Scope, is_setup: bool) -> Choose:
    origin = origin_of(part)
    if part.node.kind == "free_choice":
        return _free_choice(part, scope, is_setup)
    original = items(part.body, scope)

    def replacement(change_body: Expr) -> Expr:
        return forms.expect(change_body, original.type, part.node.place, f"What replaces `{part.title}`")

    domain = overridden(part, scope, original, lambda change, inner: replacement(items(change.body, inner)))
    variable = forms.element_of(domain)
    forms.require_nameable(variable.type, scope.world.kinds, part.body.place)
    domain = forms.each(variable, domain, variable, truth(part.node[2], scope.having(part.name, variable)))

    words = Sentence(origin, ("`", f"` is not on offer as the {part.name}. On offer: ", "."), (None, domain))
    if part.sentence and not part.replacements:
        words = sentence(part.sentence, origin, scope, part.name)
    elif len(part.replacements) == 1 and (change := part.replacements[0]).sentence:
        words = sentence(change.sentence, origin_of_change(part, change), scope.at(change.line.home), part.name)
    return Choose(EFFECT, part.name, variable, domain, words)


def _free_choice(part: Rule, scope: Scope, is_setup: bool) -> Choose:
    if not is_setup:
        raise mistake("Only an action `at setup` can choose freely: other moves must be listed.", part.node.place)
    words = Sentence(origin_of(part), ("", " is not on the board."), (None,))
    if part.body.kind == "name" and part.body[0].text == "numbers":
        return Choose(EFFECT, part.name, Local(NUMBER), forms.number(0), words, free=True)
    board = formula(part.body, scope)
    if board.type != BOARD:
        raise mistake("A free choice is `from numbers`, or from a board for a cell.", part.body.place)
    return Choose(EFFECT, part.name, Local(CELL, present=True), board, words, free=True)
