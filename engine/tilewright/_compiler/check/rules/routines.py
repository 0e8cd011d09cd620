"""Checks the rules that can be called: defines, functions, values, sets, tests, effects and events."""

from __future__ import annotations

from tilewright._compiler.check import builders
from tilewright._compiler.check.conversions import as_list_of
from tilewright._compiler.check.environment import Environment
from tilewright._compiler.check.formulas.expressions import check_as, check_condition, check_formula, is_of_kind
from tilewright._compiler.check.rules.conditions import check_named_condition, check_with_sentence
from tilewright._compiler.check.rules.overrides import with_overrides
from tilewright._compiler.check.rules.statements import check_block
from tilewright._compiler.check.scope import Scope, origin_of, origin_of_change
from tilewright._compiler.compose import rules
from tilewright._compiler.compose.order import PartOrder
from tilewright._compiler.compose.symbols import Role
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import PASS, YES, Expr, Local, Routine
from tilewright._compiler.syntax import tree
from tilewright._errors import mistake, suggestion
from tilewright._program.types import FEATURE, NONE, NUMBER, TERRAIN, TILE, TRUTH, Type, list_of


def check_routine(rule: rules.CallableRule, scope: Scope) -> Routine:
    parameters = tuple(map(Local, parameter_types(rule, scope.env)))
    for node, local in zip(rule.parameters, parameters, strict=True):
        scope = scope.define(node.name, local, Role.RULE_PARAMETER)
    match rule:
        case rules.DefineRule():
            body = check_formula_rule(rule, scope)
        case rules.EffectRule():
            body = check_block_rule(rule, scope)
        case rules.CompositeRule():
            body = _check_composite(rule, scope)
        case rules.FunctionRule():
            result = scope.env.resolve_type(rule.node.result, rule.visibility)
            if result not in (NUMBER, TRUTH):
                raise mistake("A function gives a `number` or a `truth`.", rule.node.result.place)
            body = nodes.HostCall(result, origin_of(rule), parameters)
        case _:
            body = _check_event(rule, parameters, scope._replace(event=rule))
    return Routine(rule.title, parameters, body, rule.place, is_test=isinstance(rule, rules.TestRule))


def parameter_types(rule: rules.CallableRule, env: Environment) -> list[Type]:
    types = []
    names = [node.name.text for node in rule.parameters]
    for node in rule.parameters:
        name = node.name
        types.append(env.declared_type(node, rule.visibility))
        if names.count(name.text) > 1:
            raise mistake(f"Two parameters are called `{name.text}`. Rename one, as in `other: ...`.", name.place)
        if types[-1].is_list and not isinstance(rule, rules.FORMULAS):
            raise mistake("Only a formula can take a list. Call this once for each element.", name.place)
    return types


def check_formula_rule(
    rule: rules.SingleFormula, scope: Scope, wanted: Type | None = None, when_dropped: Expr | None = None
) -> Expr:
    """Check a rule that is one formula, as the variants leave it."""
    scope = scope.within(rule)
    original = _check_body(rule.body, scope, wanted) if wanted else check_formula(rule.body, scope)
    if original.type.element == NONE:
        raise mistake("It is not clear what this is none of. An empty list to add to is a `set`.", rule.body.place)

    def check_replacement(change: rules.Replacement[tree.Expression], inner: Scope) -> Expr:
        return _check_body(change.body, inner, original.type)

    return with_overrides(rule, original, scope, rule.replacements, check_replacement, when_dropped)


def check_block_rule(rule: rules.BlockRule, scope: Scope) -> Expr:
    """Check a rule that does something, as the variants leave it."""
    scope = scope.within(rule)

    def check_replacement(change: rules.Replacement[tree.Block], inner: Scope) -> Expr:
        return check_block(change.body, inner)

    # A dropped action is not offered at all, rather than doing nothing.
    when_dropped = None if isinstance(rule, rules.ActionRule) else PASS
    body = with_overrides(
        rule, check_block(rule.body, scope), scope, rule.replacements, check_replacement, when_dropped
    )
    applies = check_condition(rule.when, scope)
    if isinstance(rule, rules.StepRule | rules.HandlerRule) and rule.module != scope.env.composition.game.name:
        return builders.switched(
            applies, body, PASS, "step" if isinstance(rule, rules.StepRule) else "handler", origin_of(rule)
        )
    return builders.if_else(applies, body, PASS)


def _check_body(node: tree.Expression, scope: Scope, wanted: Type) -> Expr:
    if wanted.is_list:
        return as_list_of(check_formula(node, scope), wanted, node.place)
    return check_as(node, scope, wanted)


def _check_composite(rule: rules.CompositeRule, scope: Scope) -> Expr:
    """A value is the sum of its parts, a set is their union, and a test holds if they all do."""
    if isinstance(rule, rules.SetRule):
        neutral = builders.empty(list_of(scope.env.resolve_type(rule.node.element_type, rule.visibility)))
        joined = nodes.Joined(neutral.type, _check_parts(rule, neutral, scope))
        whole: Expr = nodes.Distinct(neutral.type, joined, rule.place)
    elif isinstance(rule, rules.TestRule):
        neutral = YES
        whole = builders.all_of(_check_parts(rule, neutral, scope))
    else:
        neutral = builders.number(0)
        whole = nodes.Sum(NUMBER, _check_parts(rule, neutral, scope), rule.place)

    def check_replacement(change: rules.Replacement[tree.Expression], inner: Scope) -> Expr:
        if isinstance(rule, rules.TestRule):
            return check_with_sentence(change.body, change.sentence, origin_of_change(rule, change), inner)
        return _check_body(change.body, inner, whole.type)

    return with_overrides(rule, whole, scope, rule.replacements, check_replacement, neutral)


def _check_parts(rule: rules.CompositeRule, neutral: Expr, scope: Scope) -> tuple[Expr, ...]:
    """Check the parts of a rule. A part that does not apply comes to `neutral`."""
    parts = rule.parts_of(rules.FormulaPart)
    if any(part.positions for part in parts):
        parts = PartOrder(scope.env.rulebook, rule, rules.FormulaPart).parts
    values = []
    for part in parts:
        with scope.env.report.collecting():
            own = scope.seen_from(part.visibility)
            if isinstance(rule, rules.TestRule):
                value = check_named_condition(part, _with_lets(part, own))
            else:
                value = check_formula_rule(part, scope, neutral.type, neutral)
                value = builders.if_else(check_condition(part.when, own), value, neutral)
            value = builders.if_else(_is_about_its_tile(part, own), value, neutral)
            is_foreign = part.module != rule.module
            values.append(nodes.Added(value.type, origin_of(part), value, neutral) if is_foreign else value)
    return tuple(values)


def _with_lets(part: rules.FormulaPart, scope: Scope) -> Scope:
    """A `let` in a `check positions` is like a `define` that only the lines below it can see."""
    for let in part.lets:
        value = check_formula(let.value, scope)
        scope = scope.define(let.name, nodes.Call(value.type, Routine(let.name.text, (), value, let.name.place), ()))
    return scope


def _is_about_its_tile(part: rules.FormulaPart, scope: Scope) -> Expr:
    """A part that stands in a tile's block counts only when the rule's first tile is of that design."""
    if part.tile is None:
        return YES
    tile = next(value for _, value in scope.variables.values() if value and value.type == TILE)
    return is_of_kind(tile, part.tile, scope)


def _check_event(event: rules.CallableRule, parameters: tuple[Local, ...], scope: Scope) -> Expr:
    effects = []
    for handler in PartOrder(scope.env.rulebook, event, rules.HandlerRule).parts:
        with scope.env.report.collecting():
            effects.append(_check_handler(handler, event, parameters, scope))
    return builders.block(effects)


def _check_handler(
    handler: rules.HandlerRule, event: rules.CallableRule, parameters: tuple[Local, ...], scope: Scope
) -> Expr:
    """A handler may rename the event's parameters. One named after a kind of segment lets only that kind through."""
    env, visibility, written = scope.env, handler.visibility, handler.node.parameters
    signature = f"{event.name}({', '.join(node.name.text for node in event.parameters)})"
    if written and len(written.items) > len(parameters):
        raise mistake(f"The event has fewer parameters: it is `{signature}`.", written.place)
    inner, filters = scope.seen_from(visibility), []
    for node, local in zip(written.items if written else (), parameters, strict=False):
        name = node.name
        stated = env.resolve_type(node.type, visibility) if node.type else env.type_named(name, visibility)
        if stated not in (None, local.type):
            raise mistake(f"In this place the event has {local.type.phrase()}: it is `{signature}`.", name.place)
        if stated is None and name.text not in scope.variables and not _mentions(handler, name.text):
            hint = suggestion(name.text, env.kinds[TERRAIN])
            message = f"`{name.text}` is no kind and is never used, so this counts for every {local.type}.{hint}"
            env.report.warn(message, name.place)
        inner = inner.define(name, local, Role.RULE_PARAMETER)
        kind = node.type if isinstance(node.type, tree.Name) else name
        if local.type == FEATURE and env.kind_numbers[TERRAIN].lookup(kind, visibility):
            filters.append(is_of_kind(local, kind, inner))
    return builders.if_else(builders.all_of(filters), check_block_rule(handler, inner), PASS)


def _mentions(handler: rules.HandlerRule, name: str) -> bool:
    lines: list[tree.Node] = [*handler.body, *([handler.when] if handler.when else [])]
    return any(isinstance(node, tree.Name) and node.text == name for line in lines for node in line.walk())
