"""Checks formulas."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from tilewright._compiler.check import forms, references
from tilewright._compiler.check.references import Argument
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import NO, YES, Apply, Const, Expr, Local
from tilewright._compiler.ir.primitives import EFFECT
from tilewright._compiler.ir.vocabulary import WORDS
from tilewright._compiler.syntax.node import Node
from tilewright._errors import Problem, listing, mistake
from tilewright._program.types import (
    FEATURE,
    FIGURE,
    NONE,
    NUMBER,
    SEGMENT,
    TILE,
    TRUTH,
    ZONE,
    Type,
    list_of,
)

_KIND_OF = {
    SEGMENT: WORDS[SEGMENT]["kind"],
    FEATURE: WORDS[FEATURE]["kind"],
    FIGURE: WORDS[FIGURE]["kind"],
    TILE: WORDS[TILE]["design"],
}


def formula(node: Node, scope: Scope) -> Expr:
    value = anything(node, scope)
    if value.type == EFFECT:
        raise mistake("This does something, but a formula can only ask. Put it on a line of its own.", node.place)
    return value


def anything(node: Node, scope: Scope) -> Expr:
    """A formula, or the call of an effect."""
    return _CHECKERS[node.kind](node, scope)


def typed(node: Node, scope: Scope, wanted: Type, role: str = "This") -> Expr:
    return forms.expect(formula(node, scope), wanted, node.place, role)


def truth(node: Node, scope: Scope) -> Expr:
    """A condition, which may be a `when` or may have been left out."""
    return typed(node[0] if node.kind == "when" else node, scope, TRUTH, "A condition") if node else YES


def items(node: Node, scope: Scope) -> Expr:
    value = formula(node, scope)
    if not forms.is_listable(value):
        hint = " Before `for`, put a calculation in (brackets)." if value.type == NUMBER else ""
        raise mistake(f"This must be a list, but it is {value.type.phrase()}.{hint}", node.place)
    return forms.as_list(value, node.place)


def some_of(node: Node, scope: Scope) -> Expr:
    """A list, or one thing in place of a list."""
    return forms.as_list(formula(node, scope), node.place)


def arguments(node: Node, scope: Scope) -> list[Argument]:
    return [Argument(formula(argument, scope), argument.place) for argument in node]


@dataclass(frozen=True, slots=True)
class Generator:
    """`a in A, b in B where C with greatest K`. The last list holds only the elements that count."""

    loops: list[tuple[Local, Expr]]
    scope: Scope

    def giving(self, body: Expr, condition: Expr = YES) -> Expr:
        for variable, domain in reversed(self.loops):
            body, condition = forms.each(variable, domain, body, condition), YES
        return body

    @property
    def last(self) -> Local:
        return self.loops[-1][0]


def generator(node: Node, scope: Scope) -> Generator:
    bindings, where, best = node
    loops = []
    for name, written in bindings:
        domain = items(written, scope)
        loops.append((forms.element_of(domain), domain))
        scope = scope.having(name.text, loops[-1][0])
    variable, domain = loops.pop()
    domain = forms.each(variable, domain, variable, truth(where, scope))
    if best:
        if loops:
            raise mistake(f"`with {best[1].text}` picks from one list, not from several.", best.place)
        key = typed(best[2], scope, NUMBER)
        key = key if best[1].text == "greatest" else forms.minus(key)
        domain = nodes.Best(domain.type, variable, domain, key, best.place)
    return Generator([*loops, (variable, domain)], scope)


def witnesses(node: Node, scope: Scope) -> Scope:
    """Where `no x in ...` or `every x in ...` fails, x is the first that is to blame."""
    if node.kind not in ("nothing", "every"):
        return scope
    found = generator(node[0], scope)
    blamed = forms.negation(truth(node[1], found.scope)) if node.kind == "every" else YES
    for (name, _), (variable, _) in zip(node[0][0], found.loops, strict=True):
        scope = scope.having(
            name.text, nodes.Reduce(variable.type, "first", found.giving(variable, blamed), node.place)
        )
    return scope


def is_of_kind(thing: Expr, name: Node, scope: Scope) -> Expr:
    its_kind = forms.apply(_KIND_OF[thing.type], thing) if thing.type in _KIND_OF else thing
    kind = its_kind.type
    if kind not in scope.world.kinds:
        raise mistake(f"`is a` asks for a kind, and {thing.type.phrase()} has none.", name.place)
    names = scope.world.kind_names[kind]
    number = names.find(name, scope.home)
    if number is None:
        known = f" There are: {listing(names.visible(scope.home)) or 'none'}."
        raise mistake(f"No {thing.type} is a `{name.text}`.{names.hint(name.text, scope.home) or known}", name.place)
    return forms.compare("==", its_kind, Const(kind, number))


def _member(node: Node, scope: Scope) -> Expr:
    owner, name, written = node
    given = arguments(written, scope)
    is_plain_name = owner.kind == "name" and not owner[1]
    found = references.qualified_name(owner[0], name, given, scope) if is_plain_name else None
    return found or references.member(formula(owner, scope), name, given, scope)


def _list(node: Node, scope: Scope) -> Expr:
    values = [formula(item, scope) for item in node]
    kind = next((value.type for value in values if value.type != NONE), NONE)
    if kind.is_list:
        raise mistake("A list cannot hold lists. Join them with `+`.", node.place)
    checked = (forms.expect(value, kind, item.place) for value, item in zip(values, node, strict=True))
    return nodes.Listed(list_of(kind), tuple(checked))


def _all_kinds(node: Node, scope: Scope) -> Expr:
    kind = scope.world.type_of(node[0], scope.home)
    if kind not in scope.world.kinds:
        raise mistake(f"There are no `kinds of {kind}`.", node[0].place)
    return Apply(list_of(kind), primitives.ALL_OF_A_KIND, (forms.number(len(scope.world.kinds[kind])),), node.place)


def _arithmetic(node: Node, scope: Scope) -> Expr:
    left, right = formula(node[0], scope), formula(node[2], scope)
    sign, place = node[1][0].text, node[1].place
    if sign == "except" or (sign == "+" and NUMBER not in (left.type, right.type)):
        if left.type == list_of(right.type):  # a choice or a zone is then an element, not a list
            right = nodes.Listed(left.type, (right,))
        left, right = forms.unify(forms.as_list(left, place), forms.as_list(right, place), place)
        if sign == "+":
            return nodes.Joined(left.type, (left, right))
        element = forms.element_of(left)
        return forms.each(element, left, element, forms.negation(forms.contains(right, element, place)))
    left = forms.expect(left, NUMBER, node[0].place, f"What stands before `{sign}`")
    return forms.arithmetic(sign, left, forms.expect(right, NUMBER, node[2].place, f"What follows `{sign}`"), place)


def _negative(node: Node, scope: Scope) -> Expr:
    value = typed(node[1], scope, NUMBER)
    return forms.number(-value.value) if isinstance(value, Const) else forms.minus(value)


def _compare(node: Node, scope: Scope) -> Expr:
    sign = ("==", "!=")[len(node[1]) - 1] if node.kind == "is_same" else node[1][0].text
    if sign not in ("==", "!="):
        return forms.compare(sign, typed(node[0], scope, NUMBER), typed(node[2], scope, NUMBER))
    left, right = forms.unify(formula(node[0], scope), formula(node[2], scope), node[1].place)
    if left.type.is_list:
        raise mistake("Lists cannot be compared. Compare their `count`, or use `except`.", node[1].place)
    return forms.compare(sign, left, right)


def _is(node: Node, scope: Scope) -> Expr:
    if node.kind == "is_empty":
        holds = forms.negation(nodes.Reduce(TRUTH, "any", items(node[0], scope), node.place))
    elif node.kind == "is_a":
        holds = is_of_kind(formula(node[0], scope), node[2], scope)
    else:
        thing, among = formula(node[0], scope), items(node[2], scope)
        among = forms.converted(among, list_of(thing.type), node.place) or among
        holds = forms.contains(among, forms.expect(thing, among.type.element, node[0].place), node.place)
    return forms.negation(holds) if len(node[1]) > 1 else holds


def _exists(node: Node, scope: Scope) -> Expr:
    thing = formula(node[0], scope)
    if not thing.type.may_be_none:
        hint = " Ask whether it `is not empty`." if thing.type.is_list else ""
        raise mistake(f"This is {thing.type.phrase()}, which always exists.{hint}", node.place)
    return forms.compare("!=", thing, Const(thing.type, 0))


def _choice_of_two(node: Node, scope: Scope) -> Expr:
    then, otherwise = forms.unify(formula(node[0], scope), formula(node[2], scope), node[2].place)
    return forms.choose(truth(node[1], scope), then, otherwise)


def _mapping(body: Node, written: Node, scope: Scope) -> Expr:
    found = generator(written, scope)
    value = formula(body, found.scope)
    return found.giving(value if value.type.is_choice else forms.as_list(value, body.place))


def _reduce(node: Node, scope: Scope) -> Expr:
    how = node[0][0].text
    values = _mapping(node[1], node[2], scope) if node.kind == "reduce" and node[2] else items(node[1], scope)
    if how in ("first", "last"):
        _warn_if_unshuffled(values, node, scope)
    if how == "distinct":
        return nodes.Distinct(values.type, values, node.place)
    if how in ("sum", "least", "greatest") and values.type.element != NUMBER:
        hint = "Use `count`." if how == "sum" else f"To pick from it, write `x in LIST with {how} NUMBER`."
        raise mistake(f"`{how} of` takes a list of numbers, not {values.type.phrase()}. {hint}", node[1].place)
    return nodes.Reduce(
        NUMBER if how == "count" else values.type.element, cast(nodes.Reduction, how), values, node.place
    )


def _item(node: Node, scope: Scope) -> Expr:
    values = items(node[0], scope)
    _warn_if_unshuffled(values, node, scope)
    return nodes.Reduce(values.type.element, "item", values, node.place, typed(node[1], scope, NUMBER))


def _warn_if_unshuffled(values: Expr, node: Node, scope: Scope) -> None:
    match values:
        case Apply(args=[Const(type=kind, value=number)]) if kind == ZONE:
            if any(zone.number == number and zone.seen_by == "nobody" for zone in scope.world.zones):
                message = "A zone is never shuffled. For a random tile, write `chance WORD(tile in ZONE):`."
                scope.world.book.report.warnings.append(Problem(message, node.place))


def _quantifier(node: Node, scope: Scope) -> Expr:
    found = generator(node[0], scope)
    wanted = forms.negation(truth(node[1], found.scope)) if node.kind == "every" else YES
    exists = nodes.Reduce(TRUTH, "any", found.giving(found.last, wanted), node.place)
    return exists if node.kind == "some" else forms.negation(exists)


def _selection(node: Node, scope: Scope) -> Expr:
    return generator(node, scope).loops[0][1]


def _reached(node: Node, scope: Scope) -> Expr:
    start = some_of(node[1], scope)
    variable = forms.element_of(start)
    step = forms.expect(some_of(node[2], scope.having(node[0].text, variable)), start.type, node[2].place)
    return nodes.Reach(start.type, variable, start, step, node.place)


def _suppose(node: Node, scope: Scope) -> Expr:
    effect, question = anything(node[0], scope), formula(node[1], scope)
    if effect.type != EFFECT:
        raise mistake("What is supposed must be an effect, declared with `to`.", node[0].place)
    if question.type not in (TRUTH, NUMBER):
        raise mistake(f"The answer must be yes or no or a number, not {question.type.phrase()}.", node[1].place)
    return nodes.Suppose(question.type, effect, question, node.place)


def _range(node: Node, scope: Scope) -> Expr:
    return forms.apply(primitives.NUMBERS_BETWEEN, *(typed(end, scope, NUMBER) for end in node), place=node.place)


_CHECKERS: dict[str, Callable[[Node, Scope], Expr]] = {
    "number": lambda node, _: forms.number(node[0].integer()),
    "yes": lambda *_: YES,
    "no": lambda *_: NO,
    "none": lambda *_: Const(NONE, 0),
    "name": lambda node, scope: references.lone_name(node[0], arguments(node[1], scope), scope),
    "member": _member,
    "list": _list,
    "all_kinds": _all_kinds,
    "range": _range,
    "arithmetic": _arithmetic,
    "negative": _negative,
    "compare": _compare,
    "is_same": _compare,
    **dict.fromkeys(("is_in", "is_empty", "is_a"), _is),
    "exists": _exists,
    "not": lambda node, scope: forms.negation(truth(node[0], scope)),
    "and": lambda node, scope: forms.all_of(truth(side, scope) for side in node),
    "or": lambda node, scope: forms.any_of(truth(side, scope) for side in node),
    "choice_of_two": _choice_of_two,
    "mapping": lambda node, scope: _mapping(node[0], node[1], scope),
    "reduce": _reduce,
    "pick": _reduce,
    "item": _item,
    **dict.fromkeys(("some", "nothing", "every"), _quantifier),
    "selection": _selection,
    "reached": _reached,
    "suppose": _suppose,
}
