"""Finds what a name means, on its own or after a dot."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tilewright._compiler.check import builders
from tilewright._compiler.check.conversions import expect
from tilewright._compiler.check.environment import Member, PlayerZone, Value
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.compose.report import AlreadyReported
from tilewright._compiler.compose.rules import FORMULAS, CallableRule
from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import Apply, Const, Expr, Read, Slot
from tilewright._compiler.ir.primitives import Primitive
from tilewright._compiler.ir.vocabulary import GLOBAL_WORDS, WORDS
from tilewright._compiler.syntax import tree
from tilewright._errors import Place, listing, mistake
from tilewright._program.types import (
    BUILT_IN,
    DESIGN,
    FEATURE,
    FIGURE,
    NUMBER,
    SEGMENT,
    TERRAIN,
    TILE,
    TRUTH,
    Type,
    list_of,
)

_HINTS_FOR_OTHER_LANGUAGES = {
    "random": " Chance is a move: in a step, write `chance roll(pips in 1 to 6):`.",
    "max": " Write `greatest of [a, b]`.",
    "min": " Write `least of [a, b]`.",
    "len": " Write `count LIST`.",
    "true": " Write `yes`.",
    "false": " Write `no`.",
}
# A tile shows the facts of its design, and a figure those of its kind.
_FACT_OWNERS = {thing: builders.KIND_OF[thing] for thing in (TILE, FIGURE)}


class Argument(NamedTuple):
    value: Expr
    place: Place


def match_arguments(name: tree.Name, wanted: Sequence[tuple[str, Type]], given: Sequence[Argument]) -> tuple[Expr, ...]:
    """Return the arguments of a call in the types of its parameters, each of which is a name and a type."""
    if len(given) != len(wanted):
        form = f"{name.text}({', '.join(label for label, _ in wanted)})" if wanted else name.text
        count = f"{len(wanted) or 'no'} argument{'s' * (len(wanted) != 1)}"
        raise mistake(f"`{name.text}` takes {count}, not {len(given)}. Write `{form}`.", name.place)
    return tuple(
        expect(argument.value, wanted_type, argument.place, f"The `{label}` of `{name.text}`")
        for (label, wanted_type), argument in zip(wanted, given, strict=True)
    )


def call(rule: CallableRule, name: tree.Name, given: Sequence[Argument], scope: Scope) -> Expr:
    routine = scope.rule_checker.routine(rule, name.place)
    wanted = [(node.name.text, local.type) for node, local in zip(rule.parameters, routine.parameters, strict=True)]
    return nodes.Call(routine.body.type, routine, match_arguments(name, wanted, given))


def plain_name(name: tree.Name, given: Sequence[Argument], scope: Scope) -> Expr:
    """Return the value of a name with no dot before it. With arguments, a rule comes before a variable of its name."""
    env = scope.env
    variable = scope.variables.get(name.text)
    if variable is None or given:
        if name.text == "usual" and (replaced := scope.replaced) and given:
            env.symbols.use_built_in(name)
            wanted = [(parameter.type.name, parameter.type) for parameter in replaced.parameters]
            return nodes.Call(replaced.body.type, replaced, match_arguments(name, wanted, given))
        _skip_if_broken(name, scope)
        if (found := env.values.resolve(name, scope.visibility)) is not None:
            return _use(found, name, given, scope)
    if variable is not None:
        env.symbols.use(name, variable.symbol)
        if variable.value is None:
            raise AlreadyReported
        return _use(variable.value, name, given, scope)
    if word := GLOBAL_WORDS.get(name.text):
        env.symbols.use_built_in(name)
        return _apply_word(word, name, (), given)
    if design := env.kind_numbers[DESIGN].resolve(name, scope.visibility):
        return _use(Const(DESIGN, design), name, given, scope)
    raise env.report.unknown(name, _why_unknown(name, scope))


def _skip_if_broken(name: tree.Name, scope: Scope) -> None:
    """The name may mean a broken declaration. Another of that name may have another type."""
    if scope.env.report.missing.has_value(name.text, scope.visibility.visible):
        raise AlreadyReported


def _why_unknown(name: tree.Name, scope: Scope) -> str:
    env, visibility = scope.env, scope.visibility
    if env.rulebook.events.resolve(name, visibility):
        return f"`{name.text}` is an event. Write `announce {name.text}`."
    if env.rulebook.flows.resolve(name, visibility):
        return f"`{name.text}` is a flow. Write `run {name.text}`."
    hint = env.values.hint(name.text, visibility, *scope.variables, *GLOBAL_WORDS)
    for owner, members in env.members.items():
        if members.candidates(name.text, visibility):
            hint = f" It belongs to {owner.phrase()}: write that, then `.{name.text}`."
    is_type = name.text in BUILT_IN or any(
        namespace.candidates(name.text, visibility) for namespace in (env.types, env.kind_numbers[TERRAIN])
    )
    if name.text in _HINTS_FOR_OTHER_LANGUAGES:
        hint = _HINTS_FOR_OTHER_LANGUAGES[name.text]
    elif is_type and scope.variables:  # It is not misspelt, but no such parameter is at hand.
        hint = ""
    return f"`{name.text}` is not known here.{hint or _variables_at_hand(scope)}"


def _variables_at_hand(scope: Scope) -> str:
    return f" Here you can use {listing(f'`{known}`' for known in scope.variables)}." if scope.variables else ""


def qualified_name(owner: tree.Name, name: tree.Name, given: Sequence[Argument], scope: Scope) -> Expr | None:
    """Return the value of `module.name` or `flow.name`, or None if `owner` is neither a module nor a flow."""
    env, visibility = scope.env, scope.visibility
    if owner.text in scope.variables:
        return None
    if (found := env.values.resolve(name, visibility, owner.text)) is not None:
        env.rulebook.use_module(owner)
        return _use(found, name, given, scope)
    if env.values.candidates(owner.text, visibility) and owner.text not in visibility.visible:
        return None
    if rule := env.rulebook.flows.resolve(owner, visibility):
        if rule not in env.flows:
            raise AlreadyReported
        frame = env.flows[rule].frame
        for slot in reversed((*frame.parameters, *frame.state)):
            if slot.name == name.text and slot.origin.module in visibility.visible:
                env.symbols.use(name, env.slots[slot])
                return _use(slot, name, given, scope)
    elif owner.text not in env.composition.modules:
        return None
    hint = env.values.hint(name.text, visibility)
    raise env.report.unknown(name, f"`{owner.text}` has nothing called `{name.text}`.{hint}")


def _use(found: Value, name: tree.Name, given: Sequence[Argument], scope: Scope) -> Expr:
    if isinstance(found, CallableRule):
        return call(found, name, given, scope)
    if isinstance(found, Path):
        raise mistake(f"`{name.text}` names a file. Only `include` can use it.", name.place)
    if isinstance(found, Slot):
        return _read(found, None, name, given)
    match_arguments(name, (), given)
    return found


def _read(slot: Slot, owner: Expr | None, name: tree.Name, given: Sequence[Argument]) -> Expr:
    index = match_arguments(name, [(slot.index.name, slot.index)] if slot.index else (), given)
    return Read(slot.type, slot, owner, name.place, *index)


def _apply_word(word: Primitive, name: tree.Name, receiver: tuple[Expr, ...], given: Sequence[Argument]) -> Expr:
    wanted = [(parameter.name, parameter) for parameter in word.parameters[len(receiver) :]]
    return builders.apply(word, *receiver, *match_arguments(name, wanted, given), place=name.place)


def member(thing: Expr, name: tree.Name, given: Sequence[Argument], scope: Scope) -> Expr:
    """Return the value of `thing.name`. What a list does not have itself is asked of each element."""
    found = _own_member(thing, name, given, scope)
    if found is not None:
        return found
    if builders.is_listable(thing):
        items = builders.as_list(thing, name.place)
        element = builders.element_of(items)
        answer = _own_member(element, name, given, scope)
        if answer is not None:
            answers = answer if answer.type.is_choice else builders.as_list(answer, name.place)
            return builders.each(element, items, answers)
    raise scope.env.report.unknown(name, _why_no_member(thing, name, scope))


def _own_member(thing: Expr, name: tree.Name, given: Sequence[Argument], scope: Scope) -> Expr | None:
    """Declared state and facts come first, then a rule whose first parameter fits, then the language's own words."""
    env, visibility = scope.env, scope.visibility
    declared = env.members[thing.type].resolve(name, visibility)
    if declared is None and thing.type in _FACT_OWNERS:
        fact_owner = _FACT_OWNERS[thing.type]
        if declared := env.members[fact_owner.result].resolve(name, visibility):
            thing = builders.apply(fact_owner, thing)
    if isinstance(declared, Slot):
        return _read(declared, thing, name, given)
    if declared is not None:
        match_arguments(name, (), given)
        return _declared_member(declared, thing, name.place)
    _skip_if_broken(name, scope)
    for entry in env.values.candidates(name.text, visibility):
        if isinstance(rule := entry.meaning, CallableRule) and _takes_first(rule, thing.type, scope):
            env.values.resolve(name, visibility)  # This also refuses a name that two variants share.
            return call(rule, name, [Argument(thing, name.place), *given], scope)
    if word := WORDS.get(thing.type, {}).get(name.text):
        env.symbols.use_built_in(name, thing.type.name)
        return _apply_word(word, name, (thing,), given)
    return _feature_member(thing, name, given, scope) if thing.type == FEATURE else None


def _takes_first(rule: CallableRule, first: Type, scope: Scope) -> bool:
    return bool(rule.parameters) and scope.env.declared_type(rule.parameters[0], rule.visibility) == first


def _declared_member(declared: Member, thing: Expr, place: Place) -> Expr:
    if isinstance(declared, Slot):
        return Read(declared.type, declared, thing, place)
    if isinstance(declared, PlayerZone):
        zone_of = primitives.SECRET_ZONE_OF if declared.zone.seen_by == "owner" else primitives.ZONE_OF
        return Apply(declared.zone.type, zone_of, (thing, builders.number(declared.zone.number)), place)
    return nodes.FactOf(declared.type, declared.table, thing, place)


def _feature_member(feature: Expr, name: tree.Name, given: Sequence[Argument], scope: Scope) -> Expr | None:
    """A feature has what its segments have: numbers add up, and one yes is enough."""
    segments = _apply_word(WORDS[FEATURE]["segments"], name, (feature,), ())
    segment = builders.element_of(segments)
    if name.text == "borders":
        scope.env.symbols.use_built_in(name, FEATURE.name)
        borders = _apply_word(WORDS[SEGMENT]["borders"], name, (segment,), given)
        other = builders.element_of(borders)
        features = builders.each(other, borders, _apply_word(WORDS[SEGMENT]["feature"], name, (other,), ()))
        return nodes.Distinct(list_of(FEATURE), builders.each(segment, segments, features), name.place)
    declared = scope.env.members[SEGMENT].resolve(name, scope.visibility)
    if declared is None:
        return None
    match_arguments(name, (), given)
    value = _declared_member(declared, segment, name.place)
    if value.type == TRUTH:
        return nodes.Reduce(TRUTH, "any", builders.each(segment, segments, segment, value), name.place)
    values = builders.each(segment, segments, value)
    return nodes.Reduce(NUMBER, "sum", values, name.place) if value.type == NUMBER else values


def _why_no_member(thing: Expr, name: tree.Name, scope: Scope) -> str:
    env, visibility = scope.env, scope.visibility
    owners = [thing.type]
    if builders.is_listable(thing):
        owners.append(builders.as_list(thing, name.place).type.element)
    related = {FEATURE: SEGMENT} | {thing: kind_of.result for thing, kind_of in _FACT_OWNERS.items()}
    namespaces = [env.members[owner] for own in owners for owner in (own, related.get(own, own))]
    known = [word for owner in owners for word in WORDS.get(owner, ())] + ["borders"] * (FEATURE in owners)
    known += [word for namespace in namespaces for word in namespace.visible_names(visibility)]
    formulas = []
    for rule in env.rulebook.all_of(*FORMULAS):
        with env.report.collecting():  # Another rule's parameter may have a mistake of its own.
            formulas += [rule] if any(_takes_first(rule, owner, scope) for owner in owners) else []
    known += [rule.name for rule in formulas if rule.module in visibility.visible]
    holder = next((namespace for namespace in namespaces if name.text in namespace.entries), namespaces[0])
    hint = (env.values if any(rule.name == name.text for rule in formulas) else holder).hint(
        name.text, visibility, *known
    )
    if name.text in ("count", "length", "size") and builders.is_listable(thing):
        hint = " Write `count` before the list."
    elif isinstance(thing, Const) and thing.type == TERRAIN and not hint and scope.variables:
        # The name of a kind of segment is often meant as a parameter that another rule has.
        hint = f" The name before the dot is only a kind of segment.{_variables_at_hand(scope)}"
    choices = f" It has {listing((f'`{word}`' for word in sorted(set(known))), most=30)}." if known else ""
    return f"{thing.type.phrase().capitalize()} has no `{name.text}`.{hint or choices}"
