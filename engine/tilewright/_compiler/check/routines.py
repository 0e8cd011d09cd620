"""Checks defines, values, sets, tests, effects and events."""

from __future__ import annotations

from tilewright._compiler.check import forms
from tilewright._compiler.check.conditions import condition, explained
from tilewright._compiler.check.effects import suite
from tilewright._compiler.check.expressions import formula, is_of_kind, truth, typed
from tilewright._compiler.check.overrides import origin_of_change, overridden
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.check.world import origin_of
from tilewright._compiler.compose.order import Order
from tilewright._compiler.compose.rulebook import Change, Rule
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import PASS, YES, Expr, Local, Routine
from tilewright._compiler.syntax.node import Node
from tilewright._errors import Problem, mistake, suggestion
from tilewright._program.types import FEATURE, NONE, NUMBER, TERRAIN, TILE, TRUTH, Type, list_of


def check_routine(rule: Rule, scope: Scope) -> Routine:
    parameters = [Local(kind) for kind in parameter_types(rule, scope)]
    for written, local in zip(rule.node[1], parameters, strict=True):
        scope = scope.having(written[0].text, local)
    match rule.kind:
        case "define":
            body = replaceable(rule, scope)
        case "function":
            gives = scope.world.type_of(rule.node[2], rule.home)
            if gives not in (NUMBER, TRUTH):
                raise mistake("A function gives a `number` or a `truth`.", rule.node[2].place)
            body = nodes.HostCall(gives, origin_of(rule), tuple(parameters))
        case "effect":
            body = replaceable_effect(rule, scope)
        case "event":
            body = _event(rule, parameters, scope)
        case _:
            body = _whole(rule, _combine(rule, scope), scope)
    return Routine(rule.title, tuple(parameters), body, rule.node.place, is_test=rule.kind == "test")


def parameter_types(rule: Rule, scope: Scope) -> list[Type]:
    kinds = []
    names = [written[0].text for written in rule.node[1]]
    for name, written in rule.node[1]:
        kinds.append(scope.world.type_by_name(name, written, rule.home))
        if names.count(name.text) > 1:
            raise mistake(f"Two parameters are called `{name.text}`. Rename one, as in `other: ...`.", name.place)
        if kinds[-1].is_list and rule.kind in ("effect", "event", "flow"):
            raise mistake("Only a formula can take a list. Call this once for each element.", name.place)
    return kinds


def replaceable(rule: Rule, scope: Scope, wanted: Type | None = None, neutral: Expr | None = None) -> Expr:
    """The formula of a rule, as the variants leave it."""
    scope = scope.at(rule.home, rule.title)
    original = _read(rule.body, scope, wanted) if wanted else formula(rule.body, scope)
    if original.type.element == NONE:
        raise mistake("It is not clear what this is none of. An empty list to add to is a `set`.", rule.body.place)
    return overridden(rule, scope, original, lambda change, inner: _read(change.body, inner, original.type), neutral)


def replaceable_effect(rule: Rule, scope: Scope) -> Expr:
    scope = scope.at(rule.home, rule.title)
    neutral = None if rule.kind == "action" else PASS
    body = overridden(rule, scope, suite(rule.body, scope), lambda change, inner: suite(change.body, inner), neutral)
    if rule.kind in ("step", "handler") and rule.home.module != scope.world.composition.game.name:
        return forms.switched(truth(rule.when, scope), body, PASS, rule.kind, origin_of(rule))
    return forms.choose(truth(rule.when, scope), body, PASS)


def _combine(rule: Rule, scope: Scope) -> Expr:
    """A value is the sum of its parts, a set their union, and a test holds if they all do."""
    world = scope.world
    neutral: Expr = YES if rule.kind == "test" else forms.number(0)
    if rule.kind == "set":
        neutral = forms.empty(list_of(world.type_of(rule.node[2], rule.home)))
    parts = []
    for part in Order(world.book, rule, "part").parts if any(p.positions for p in rule.parts) else rule.parts:
        with world.book.report.going_on():
            if rule.kind == "test":
                value = condition(part, _with_lets(part, scope))
            else:
                value = replaceable(part, scope, neutral.type, neutral)
                value = forms.choose(truth(part.when, scope.at(part.home)), value, neutral)
            value = forms.choose(_concerns_its_tile(part, scope), value, neutral)
            is_added = part.home.module != rule.home.module
            parts.append(nodes.Added(value.type, origin_of(part), value, neutral) if is_added else value)
    if rule.kind == "test":
        return forms.all_of(parts)
    if rule.kind == "set":
        return nodes.Distinct(neutral.type, nodes.Joined(neutral.type, tuple(parts)), rule.node.place)
    return nodes.Sum(NUMBER, tuple(parts), rule.node.place)


def _with_lets(part: Rule, scope: Scope) -> Scope:
    """Each is like a `define` that only the lines below it can see."""
    for name, written in part.lets:
        value = formula(written, scope.at(part.home))
        scope = scope.having(name.text, nodes.Call(value.type, Routine(name.text, (), value, name.place), ()))
    return scope


def _whole(rule: Rule, parts: Expr, scope: Scope) -> Expr:
    """A value, set or test can be replaced or dropped as a whole too."""

    def replacement(change: Change, inner: Scope) -> Expr:
        if rule.kind == "test":
            return explained(change.body, inner, change.sentence, origin_of_change(rule, change), None)
        return _read(change.body, inner, parts.type)

    neutral = YES if rule.kind == "test" else forms.empty(parts.type) if rule.kind == "set" else forms.number(0)
    return overridden(rule, scope, parts, replacement, neutral)


def _concerns_its_tile(part: Rule, scope: Scope) -> Expr:
    """A part that stands in a tile's block counts only when the rule's first tile is of that design."""
    if part.design is None:
        return YES
    tile = next(local for local in scope.locals.values() if local.type == TILE)
    return is_of_kind(tile, part.design.node[0], scope.at(part.home))


def _event(rule: Rule, parameters: list[Local], scope: Scope) -> Expr:
    world = scope.world
    effects = []
    signature = f"{rule.name}({', '.join(written[0].text for written in rule.node[1])})"
    for handler in Order(world.book, rule, "handler").parts:
        with world.book.report.going_on():
            inner, filters = scope.at(handler.home), []
            if len(handler.node[1]) > len(parameters):
                raise mistake(f"The event has fewer parameters: it is `{signature}`.", handler.node[1].place)
            for (name, written), local in zip(handler.node[1], parameters, strict=False):
                named = world.type_of(written, handler.home) if written else world.type_named(name, handler.home)
                if named not in (None, local.type):
                    raise mistake(
                        f"In this place the event has {local.type.phrase()}: it is `{signature}`.", name.place
                    )
                if named is None and name.text not in scope.locals and not _mentions(handler, name.text):
                    hint = suggestion(name.text, world.kinds[TERRAIN])
                    message = (
                        f"`{name.text}` is no kind and is never used, so this counts for every {local.type}.{hint}"
                    )
                    world.book.report.warnings.append(Problem(message, name.place))
                inner = inner.having(name.text, local)
                # A parameter that is named after a kind of feature lets only that kind through.
                if local.type == FEATURE and world.kind_names[TERRAIN].find(written or name, handler.home):
                    filters.append(is_of_kind(local, written or name, inner))
            effects.append(forms.choose(forms.all_of(filters), replaceable_effect(handler, inner), PASS))
    return forms.block(effects)


def _read(node: Node, scope: Scope, kind: Type) -> Expr:
    return forms.as_list_of(formula(node, scope), kind, node.place) if kind.is_list else typed(node, scope, kind)


def _mentions(handler: Rule, name: str) -> bool:
    return f"NAME:{name}(" in handler.body.spelling() + handler.when.spelling()
