"""Checks the types in a formula, and turns it into IR."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, cast

from tilewright._compiler.check import builders
from tilewright._compiler.check.conversions import converted, expect, unify
from tilewright._compiler.check.formulas import references
from tilewright._compiler.check.formulas.references import Argument
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import NO, YES, Apply, Const, Expr, Local
from tilewright._compiler.ir.primitives import EFFECT
from tilewright._compiler.syntax import tree
from tilewright._errors import listing, mistake
from tilewright._program.types import NONE, NUMBER, TRUTH, ZONE, Type, list_of


def check_expression(node: tree.Expression, scope: Scope) -> Expr:
    """Check a formula or the call of an effect."""
    return _CHECKERS[type(node)](node, scope)


def check_formula(node: tree.Expression, scope: Scope) -> Expr:
    value = check_expression(node, scope)
    if value.type == EFFECT:
        raise mistake("This does something, but a formula can only ask. Put it on a line of its own.", node.place)
    return value


def check_as(node: tree.Expression, scope: Scope, wanted: Type, subject: str = "This") -> Expr:
    """Check a formula that must have a certain type. If it has not, the message starts with `subject`."""
    return expect(check_formula(node, scope), wanted, node.place, subject)


def check_condition(node: tree.Expression | tree.When | None, scope: Scope) -> Expr:
    """Check a condition. One that was left out always holds."""
    if node is None:
        return YES
    return check_as(node.condition if isinstance(node, tree.When) else node, scope, TRUTH, "A condition")


def check_list(node: tree.Expression, scope: Scope) -> Expr:
    value = check_formula(node, scope)
    if not builders.is_listable(value):
        hint = " Before `for`, put a calculation in (brackets)." if value.type == NUMBER else ""
        raise mistake(f"This must be a list, but it is {value.type.phrase()}.{hint}", node.place)
    return builders.as_list(value, node.place)


def check_one_or_many(node: tree.Expression, scope: Scope) -> Expr:
    """Check a list, or one thing that stands for a list."""
    return builders.as_list(check_formula(node, scope), node.place)


def check_arguments(arguments: Iterable[tree.Expression], scope: Scope) -> list[Argument]:
    return [Argument(check_formula(argument, scope), argument.place) for argument in arguments]


class Loops(NamedTuple):
    """A checked generator. It has a variable and a list for each binding, and the last list is filtered already."""

    bindings: list[tuple[Local, Expr]]
    scope: Scope  # This scope has the variables.

    def collect(self, body: Expr, condition: Expr = YES) -> Expr:
        """Return the list of what `body` gives in each round that meets the condition."""
        for variable, domain in reversed(self.bindings):
            body, condition = builders.each(variable, domain, body, condition), YES
        return body

    @property
    def innermost(self) -> Local:
        return self.bindings[-1][0]


def check_generator(node: tree.Generator, scope: Scope) -> Loops:
    bindings = []
    for binding in node.bindings:
        domain = check_list(binding.domain, scope)
        variable = builders.element_of(domain)
        bindings.append((variable, domain))
        scope = scope.define(binding.name, variable)
    variable, domain = bindings.pop()
    domain = builders.each(variable, domain, variable, check_condition(node.where, scope))
    if best := node.best:
        if bindings:
            raise mistake(f"`with {best.extreme.text}` picks from one list, not from several.", best.place)
        key = check_as(best.key, scope, NUMBER)
        key = key if best.extreme.text == "greatest" else builders.minus(key)
        domain = nodes.Best(domain.type, variable, domain, key, best.place)
    return Loops([*bindings, (variable, domain)], scope)


def with_counterexample(node: tree.Expression, scope: Scope) -> Scope:
    """Return the scope for the sentence of a condition. Where `no x in ...` or `every x in ...` fails, it has x."""
    if not isinstance(node, tree.No | tree.Every):
        return scope
    loops = check_generator(node.generator, scope)
    is_to_blame = _sought(node, loops)
    for binding, (variable, _) in zip(node.generator.bindings, loops.bindings, strict=True):
        first = nodes.Reduce(variable.type, "first", loops.collect(variable, is_to_blame), node.place)
        scope = scope.define(binding.name, first)
    return scope


def is_of_kind(thing: Expr, name: tree.Name, scope: Scope) -> Expr:
    """Return the condition `thing is a NAME`."""
    its_kind = builders.apply(builders.KIND_OF[thing.type], thing) if thing.type in builders.KIND_OF else thing
    if its_kind.type not in scope.env.kinds:
        raise mistake(f"`is a` asks for a kind, and {thing.type.phrase()} has none.", name.place)
    kinds = scope.env.kind_numbers[its_kind.type]
    number = kinds.resolve(name, scope.visibility)
    if number is None:
        known = f" There are: {listing(kinds.visible_names(scope.visibility)) or 'none'}."
        hint = kinds.hint(name.text, scope.visibility) or known
        raise scope.env.report.unknown(name, f"No {thing.type} is a `{name.text}`.{hint}")
    return builders.compare("==", its_kind, Const(its_kind.type, number))


def _reference(node: tree.Reference, scope: Scope) -> Expr:
    return references.plain_name(node.name, check_arguments(node.arguments, scope), scope)


def _member(node: tree.Member, scope: Scope) -> Expr:
    owner, given = node.owner, check_arguments(node.arguments, scope)
    found = None
    if isinstance(owner, tree.Reference) and not owner.arguments:
        found = references.qualified_name(owner.name, node.name, given, scope)
    return found or references.member(check_formula(owner, scope), node.name, given, scope)


def _list_literal(node: tree.ListLiteral, scope: Scope) -> Expr:
    values = [check_formula(item, scope) for item in node.items]
    element_type = next((value.type for value in values if value.type != NONE), NONE)
    if element_type.is_list:
        raise mistake("A list cannot hold lists. Join them with `+`.", node.place)
    elements = (expect(value, element_type, item.place) for value, item in zip(values, node.items, strict=True))
    return nodes.Listed(list_of(element_type), tuple(elements))


def _all_kinds(node: tree.AllKinds, scope: Scope) -> Expr:
    enumeration = scope.env.resolve_type(node.type, scope.visibility)
    if enumeration not in scope.env.kinds:
        raise mistake(f"There are no `kinds of {enumeration}`.", node.type.place)
    count = builders.number(len(scope.env.kinds[enumeration]))
    return Apply(list_of(enumeration), primitives.ALL_OF_A_KIND, (count,), node.place)


def _range(node: tree.Range, scope: Scope) -> Expr:
    first, last = check_as(node.first, scope, NUMBER), check_as(node.last, scope, NUMBER)
    return builders.apply(primitives.NUMBERS_BETWEEN, first, last, place=node.place)


def _arithmetic(node: tree.Arithmetic, scope: Scope) -> Expr:
    left, right = check_formula(node.left, scope), check_formula(node.right, scope)
    sign, place = node.operator.text, node.operator.place
    if sign == "except" or (sign == "+" and NUMBER not in (left.type, right.type)):
        if left.type == list_of(right.type):  # A choice or a zone is then an element, and not a list.
            right = nodes.Listed(left.type, (right,))
        left, right = unify(builders.as_list(left, place), builders.as_list(right, place), place)
        if sign == "+":
            return nodes.Joined(left.type, (left, right))
        element = builders.element_of(left)
        return builders.each(element, left, element, builders.negation(builders.contains(right, element, place)))
    left = expect(left, NUMBER, node.left.place, f"What stands before `{sign}`")
    return builders.arithmetic(sign, left, expect(right, NUMBER, node.right.place, f"What follows `{sign}`"), place)


def _negative(node: tree.Negative, scope: Scope) -> Expr:
    value = check_as(node.operand, scope, NUMBER)
    return builders.number(-value.value) if isinstance(value, Const) else builders.minus(value)


def _comparison(node: tree.Comparison, scope: Scope) -> Expr:
    sign = node.operator.text
    if sign in ("==", "!="):
        return _equality(sign, node.left, node.right, node.operator, scope)
    return builders.compare(sign, check_as(node.left, scope, NUMBER), check_as(node.right, scope, NUMBER))


def _is_same(node: tree.IsSame, scope: Scope) -> Expr:
    return _equality("!=" if node.is_negated else "==", node.subject, node.other, node.operator, scope)


def _equality(sign: str, one: tree.Expression, other: tree.Expression, operator: tree.Keyword, scope: Scope) -> Expr:
    left, right = unify(check_formula(one, scope), check_formula(other, scope), operator.place)
    if left.type.is_list:
        raise mistake("Lists cannot be compared. Compare their `count`, or use `except`.", operator.place)
    return builders.compare(sign, left, right)


def _is_in(node: tree.IsIn, scope: Scope) -> Expr:
    thing, items = check_formula(node.subject, scope), check_list(node.items, scope)
    items = converted(items, list_of(thing.type), node.place) or items
    element = expect(thing, items.type.element, node.subject.place)
    return _unless_negated(node, builders.contains(items, element, node.place))


def _is_empty(node: tree.IsEmpty, scope: Scope) -> Expr:
    has_any = nodes.Reduce(TRUTH, "any", check_list(node.subject, scope), node.place)
    return _unless_negated(node, builders.negation(has_any))


def _is_a(node: tree.IsA, scope: Scope) -> Expr:
    return _unless_negated(node, is_of_kind(check_formula(node.subject, scope), node.kind_name, scope))


def _unless_negated(node: tree.IsTest, holds: Expr) -> Expr:
    return builders.negation(holds) if node.is_negated else holds


def _exists(node: tree.Exists, scope: Scope) -> Expr:
    thing = check_formula(node.subject, scope)
    if not thing.type.may_be_none:
        hint = " Ask whether it `is not empty`." if thing.type.is_list else ""
        raise mistake(f"This is {thing.type.phrase()}, which always exists.{hint}", node.place)
    return builders.compare("!=", thing, Const(thing.type, 0))


def _not(node: tree.Not, scope: Scope) -> Expr:
    return builders.negation(check_condition(node.operand, scope))


def _and_or(node: tree.And | tree.Or, scope: Scope) -> Expr:
    sides = check_condition(node.left, scope), check_condition(node.right, scope)
    return builders.all_of(sides) if isinstance(node, tree.And) else builders.any_of(sides)


def _conditional(node: tree.Conditional, scope: Scope) -> Expr:
    then, otherwise = unify(check_formula(node.then, scope), check_formula(node.otherwise, scope), node.otherwise.place)
    return builders.if_else(check_condition(node.condition, scope), then, otherwise)


def _comprehension(node: tree.Comprehension, scope: Scope) -> Expr:
    return _mapped(node.element, node.generator, scope)


def _mapped(element: tree.Expression, generator: tree.Generator, scope: Scope) -> Expr:
    loops = check_generator(generator, scope)
    value = check_formula(element, loops.scope)
    return loops.collect(value if value.type.is_choice else builders.as_list(value, element.place))


def _reduction(node: tree.Reduction, scope: Scope) -> Expr:
    how = node.reducer.text
    values = _mapped(node.operand, node.generator, scope) if node.generator else check_list(node.operand, scope)
    if how in ("first", "last"):
        _warn_if_unshuffled(values, node, scope)
    if how == "distinct":
        return nodes.Distinct(values.type, values, node.place)
    if how in ("sum", "least", "greatest") and values.type.element != NUMBER:
        hint = "Use `count`." if how == "sum" else f"To pick from it, write `x in LIST with {how} NUMBER`."
        raise mistake(f"`{how} of` takes a list of numbers, not {values.type.phrase()}. {hint}", node.operand.place)
    result_type = NUMBER if how == "count" else values.type.element
    return nodes.Reduce(result_type, cast(nodes.Reduction, how), values, node.place)


def _index(node: tree.Index, scope: Scope) -> Expr:
    values = check_list(node.items, scope)
    _warn_if_unshuffled(values, node, scope)
    return nodes.Reduce(values.type.element, "item", values, node.place, check_as(node.index, scope, NUMBER))


def _warn_if_unshuffled(values: Expr, node: tree.Expression, scope: Scope) -> None:
    match values:
        case Apply(args=[Const(value=number) as zone]) if zone.type == ZONE:
            if any(other.number == number and other.seen_by == "nobody" for other in scope.env.zones):
                message = "A zone is never shuffled. For a random tile, write `chance WORD(tile in ZONE):`."
                scope.env.report.warn(message, node.place)


def _quantifier(node: tree.Some | tree.No | tree.Every, scope: Scope) -> Expr:
    loops = check_generator(node.generator, scope)
    exists = nodes.Reduce(TRUTH, "any", loops.collect(loops.innermost, _sought(node, loops)), node.place)
    return exists if isinstance(node, tree.Some) else builders.negation(exists)


def _sought(node: tree.Some | tree.No | tree.Every, loops: Loops) -> Expr:
    """Return the condition on an element that settles a quantifier. `every` looks for one that fails."""
    return builders.negation(check_condition(node.condition, loops.scope)) if isinstance(node, tree.Every) else YES


def _filter(node: tree.Filter, scope: Scope) -> Expr:
    ((_, domain),) = check_generator(node.generator, scope).bindings
    return domain


def _reached(node: tree.Reached, scope: Scope) -> Expr:
    start = check_one_or_many(node.start, scope)
    variable = builders.element_of(start)
    step = expect(check_one_or_many(node.step, scope.define(node.name, variable)), start.type, node.step.place)
    return nodes.Reach(start.type, variable, start, step, node.place)


def _suppose(node: tree.Suppose, scope: Scope) -> Expr:
    effect, question = check_expression(node.effect, scope), check_formula(node.question, scope)
    if effect.type != EFFECT:
        raise mistake("What is supposed must be an effect, declared with `to`.", node.effect.place)
    if question.type not in (TRUTH, NUMBER):
        raise mistake(f"The answer must be yes or no or a number, not {question.type.phrase()}.", node.question.place)
    return nodes.Suppose(question.type, effect, question, node.place)


# Each function takes a node of its class, and the scope.
_CHECKERS: dict[type[tree.Expression], Callable[..., Expr]] = {
    tree.NumberLiteral: lambda node, _: builders.number(node.value),
    tree.TruthLiteral: lambda node, _: YES if node.value else NO,
    tree.NoneLiteral: lambda *_: Const(NONE, 0),
    tree.ListLiteral: _list_literal,
    tree.Reference: _reference,
    tree.Member: _member,
    tree.Index: _index,
    tree.AllKinds: _all_kinds,
    tree.Range: _range,
    tree.Arithmetic: _arithmetic,
    tree.Negative: _negative,
    tree.Comparison: _comparison,
    tree.IsSame: _is_same,
    tree.IsIn: _is_in,
    tree.IsEmpty: _is_empty,
    tree.IsA: _is_a,
    tree.Exists: _exists,
    tree.Not: _not,
    tree.And: _and_or,
    tree.Or: _and_or,
    tree.Conditional: _conditional,
    tree.Comprehension: _comprehension,
    tree.Reduction: _reduction,
    tree.Some: _quantifier,
    tree.No: _quantifier,
    tree.Every: _quantifier,
    tree.Filter: _filter,
    tree.Reached: _reached,
    tree.Suppose: _suppose,
}
