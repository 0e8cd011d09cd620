"""What a name means: on its own, or after a dot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tilewright._compiler.check import forms
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.check.world import Member, PerPlayer, Value
from tilewright._compiler.compose.names import AlreadyReported
from tilewright._compiler.compose.rulebook import FORMULAS, Rule
from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import Apply, Const, Expr, Read, Slot
from tilewright._compiler.ir.primitives import Primitive
from tilewright._compiler.ir.vocabulary import GLOBAL_WORDS, WORDS
from tilewright._compiler.syntax.node import Node
from tilewright._errors import Place, listing, mistake
from tilewright._program.types import DESIGN, FEATURE, FIGURE, FIGURE_KIND, NUMBER, SEGMENT, TILE, TRUTH, Type, list_of

# Stands for a variable whose own line had a mistake.
BROKEN = Const(Type("broken"), 0)
_FROM_ELSEWHERE = {
    "random": " Chance is a move: in a step, write `chance roll(pips in 1 to 6):`.",
    "max": " Write `greatest of [a, b]`.",
    "min": " Write `least of [a, b]`.",
    "len": " Write `count LIST`.",
    "true": " Write `yes`.",
    "false": " Write `no`.",
}
_PRINTED_ON = {TILE: WORDS[TILE]["design"], FIGURE: WORDS[FIGURE]["kind"]}


@dataclass(frozen=True, slots=True)
class Argument:
    value: Expr
    place: Place


def arguments_for(name: Node, wanted: Sequence[tuple[str, Type]], given: Sequence[Argument]) -> tuple[Expr, ...]:
    if len(given) != len(wanted):
        form = f"{name.text}({', '.join(label for label, _ in wanted)})" if wanted else name.text
        count = f"{len(wanted) or 'no'} argument{'s' * (len(wanted) != 1)}"
        raise mistake(f"`{name.text}` takes {count}, not {len(given)}. Write `{form}`.", name.place)
    return tuple(
        forms.expect(argument.value, kind, argument.place, f"The `{label}` of `{name.text}`")
        for (label, kind), argument in zip(wanted, given, strict=True)
    )


def call(rule: Rule, name: Node, given: Sequence[Argument], scope: Scope) -> Expr:
    routine = scope.definitions.routine(rule, name.place)
    wanted = [(written[0].text, local.type) for written, local in zip(rule.node[1], routine.parameters, strict=True)]
    return nodes.Call(routine.body.type, routine, arguments_for(name, wanted, given))


def lone_name(name: Node, given: Sequence[Argument], scope: Scope) -> Expr:
    world = scope.world
    local = scope.locals.get(name.text)
    if local is BROKEN:
        raise AlreadyReported
    if name.text == "usual" and given and (original := scope.original):
        wanted = [(parameter.type.name, parameter.type) for parameter in original.parameters]
        return nodes.Call(original.body.type, original, arguments_for(name, wanted, given))
    found = local if local is not None and not given else world.values.find(name, scope.home) or local
    if found is not None:
        return _use(found, name, given, scope)
    if word := GLOBAL_WORDS.get(name.text):
        return _word(word, name, (), given)
    if design := world.kind_names[DESIGN].find(name, scope.home):
        return _use(Const(DESIGN, design), name, given, scope)
    if world.book.names["event"].find(name, scope.home):
        raise mistake(f"`{name.text}` is an event. Write `announce {name.text}`.", name.place)
    if world.book.names["flow"].find(name, scope.home):
        raise mistake(f"`{name.text}` is a flow. Write `run {name.text}`.", name.place)
    hint = world.values.hint(name.text, scope.home, *scope.locals, *GLOBAL_WORDS)
    for kind, members in list(world.members.items()):
        if members.candidates(name.text, scope.home):
            hint = f" It belongs to {kind.phrase()}: write that, then `.{name.text}`."
    if name.text in _FROM_ELSEWHERE:
        hint = _FROM_ELSEWHERE[name.text]
    elif world.type_named(name, scope.home) and scope.locals:  # no misspelling, but not at hand
        hint = ""
    here = f" Here you can use {listing(f'`{known}`' for known in scope.locals)}." if scope.locals else ""
    raise mistake(f"`{name.text}` is not known here.{hint or here}", name.place)


def qualified_name(owner: Node, name: Node, given: Sequence[Argument], scope: Scope) -> Expr | None:
    """`variant.name` or `flow.name`, if that is what it is."""
    world = scope.world
    if owner.text in scope.locals:
        return None
    if (found := world.values.find(name, scope.home, owner.text)) is not None:
        return _use(found, name, given, scope)
    if world.values.candidates(owner.text, scope.home) and owner.text not in scope.home.visible:
        return None
    if rule := world.book.names["flow"].find(owner, scope.home):
        frame = world.flows[rule].frame
        slots = {
            slot.name: slot for slot in (*frame.parameters, *frame.state) if slot.origin.module in scope.home.visible
        }
        if name.text in slots:
            return _use(slots[name.text], name, given, scope)
    elif owner.text not in world.composition.modules:
        return None
    hint = world.values.hint(name.text, scope.home)
    raise mistake(f"`{owner.text}` has nothing called `{name.text}`.{hint}", name.place)


def _use(found: Value, name: Node, given: Sequence[Argument], scope: Scope) -> Expr:
    if isinstance(found, Rule):
        return call(found, name, given, scope)
    if isinstance(found, Path):
        raise mistake(f"`{name.text}` names a file. Only `include` can use it.", name.place)
    if isinstance(found, Slot):
        return _read(found, None, name, given)
    arguments_for(name, (), given)
    return found


def _read(slot: Slot, owner: Expr | None, name: Node, given: Sequence[Argument]) -> Expr:
    index = arguments_for(name, [(slot.index.name, slot.index)] if slot.index else (), given)
    return Read(slot.type, slot, owner, name.place, *index)


def _word(word: Primitive, name: Node, receiver: tuple[Expr, ...], given: Sequence[Argument]) -> Expr:
    args = arguments_for(name, [(kind.name, kind) for kind in word.parameters[len(receiver) :]], given)
    return forms.apply(word, *receiver, *args, place=name.place)


def member(thing: Expr, name: Node, given: Sequence[Argument], scope: Scope) -> Expr:
    """`thing.name`. Asked of a list, it is asked of each element."""
    found = _own_member(thing, name, given, scope)
    if found is not None:
        return found
    if forms.is_listable(thing):
        items = forms.as_list(thing, name.place)
        element = forms.element_of(items)
        answer = _own_member(element, name, given, scope)
        if answer is not None:
            return forms.each(element, items, answer if answer.type.is_choice else forms.as_list(answer, name.place))
    raise mistake(_why_no_member(thing, name, scope), name.place)


def _own_member(thing: Expr, name: Node, given: Sequence[Argument], scope: Scope) -> Expr | None:
    world, home = scope.world, scope.home
    declared = world.members[thing.type].find(name, home)
    if declared is None and thing.type in _PRINTED_ON:
        kind_of = _PRINTED_ON[thing.type]
        if declared := world.members[kind_of.result].find(name, home):
            thing = forms.apply(kind_of, thing)
    if isinstance(declared, Slot):
        return _read(declared, thing, name, given)
    if declared is not None:
        arguments_for(name, (), given)
        return _declared_member(declared, thing, name.place)
    for entry in world.values.candidates(name.text, home):
        if isinstance(rule := entry.thing, Rule) and _takes_first(rule, thing.type, scope):
            world.values.find(name, home)  # refuses a name that two variants share
            return call(rule, name, [Argument(thing, name.place), *given], scope)
    if word := WORDS.get(thing.type, {}).get(name.text):
        return _word(word, name, (thing,), given)
    return _feature_member(thing, name, given, scope) if thing.type == FEATURE else None


def _takes_first(rule: Rule, kind: Type, scope: Scope) -> bool:
    parameters = rule.node[1]
    return bool(parameters) and scope.world.type_by_name(parameters[0][0], parameters[0][1], rule.home) == kind


def _declared_member(declared: Member, thing: Expr, place: Place) -> Expr:
    if isinstance(declared, Slot):
        return Read(declared.type, declared, thing, place)
    if isinstance(declared, PerPlayer):
        zone_of = primitives.SECRET_ZONE_OF if declared.zone.seen_by == "owner" else primitives.ZONE_OF
        return Apply(declared.type, zone_of, (thing, forms.number(declared.zone.number)), place)
    return nodes.Printed(declared.type, declared.table, thing, place)


def _feature_member(feature: Expr, name: Node, given: Sequence[Argument], scope: Scope) -> Expr | None:
    """A feature has what its segments have: numbers add up, and one yes is enough."""
    segments = _word(WORDS[FEATURE]["segments"], name, (feature,), ())
    segment = forms.element_of(segments)
    if name.text == "borders":
        borders = _word(WORDS[SEGMENT]["borders"], name, (segment,), given)
        other = forms.element_of(borders)
        features = forms.each(other, borders, _word(WORDS[SEGMENT]["feature"], name, (other,), ()))
        return nodes.Distinct(list_of(FEATURE), forms.each(segment, segments, features), name.place)
    declared = scope.world.members[SEGMENT].find(name, scope.home)
    if declared is None:
        return None
    arguments_for(name, (), given)
    value = _declared_member(declared, segment, name.place)
    if value.type == TRUTH:
        return nodes.Reduce(TRUTH, "any", forms.each(segment, segments, segment, value), name.place)
    values = forms.each(segment, segments, value)
    return nodes.Reduce(NUMBER, "sum", values, name.place) if value.type == NUMBER else values


def _why_no_member(thing: Expr, name: Node, scope: Scope) -> str:
    world = scope.world
    kinds = [thing.type]
    if forms.is_listable(thing):
        kinds.append(forms.as_list(thing, name.place).type.element)
    related = {TILE: DESIGN, FIGURE: FIGURE_KIND, FEATURE: SEGMENT}
    tables = [world.members[kind] for own in kinds for kind in (own, related.get(own, own))]
    known = [word for kind in kinds for word in WORDS.get(kind, ())] + ["borders"] * (FEATURE in kinds)
    known += [word for table in tables for word in table.visible(scope.home)]
    formulas = [rule for rule in world.book.of_kind(*FORMULAS) if any(_takes_first(rule, k, scope) for k in kinds)]
    known += [rule.name for rule in formulas if rule.home.module in scope.home.visible]
    holder = next((table for table in tables if name.text in table.entries), None)
    names = world.values if any(rule.name == name.text for rule in formulas) else holder or tables[0]
    hint = names.hint(name.text, scope.home, *known)
    if name.text in ("count", "length", "size") and forms.is_listable(thing):
        hint = " Write `count` before the list."
    choices = f" It has {listing((f'`{word}`' for word in sorted(set(known))), most=30)}." if known else ""
    return f"{thing.type.phrase().capitalize()} has no `{name.text}`.{hint or choices}"
