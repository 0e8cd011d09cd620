"""Declares the state that things have, and the facts that they show."""

from __future__ import annotations

from tilewright._compiler.check.conversions import expect
from tilewright._compiler.check.facts import Fact
from tilewright._compiler.check.formulas.expressions import check_formula
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.compose.report import AlreadyReported
from tilewright._compiler.compose.symbols import Role
from tilewright._compiler.ir.nodes import Frame, Slot
from tilewright._compiler.syntax import tree
from tilewright._errors import mistake, suggestion
from tilewright._program import Origin
from tilewright._program.types import DESIGN, FIGURE, FIGURE_KIND, NUMBER, PLAYER, SEGMENT, TILE, TRUTH, Type

_STATE_OWNERS = {owner.name: owner for owner in (PLAYER, TILE, SEGMENT, FIGURE)}
_OWNERS_BY_WORD = {"tile": DESIGN, "segment": SEGMENT, "figure": FIGURE_KIND}


def declare_state(node: tree.Has, scope: Scope) -> None:
    env, owner = scope.env, _STATE_OWNERS.get(node.owner.text)
    frame = None if owner else _frame_named(node.owner, scope)
    if owner:
        env.symbols.use_built_in(node.owner)
    for field in node.fields:
        value_type, initial = _type_and_value(field, scope)
        if value_type.is_list and owner not in (None, PLAYER):
            raise mistake("Only a player or a flow can have a list.", field.place)
        origin = Origin(f"{node.owner.text}.{field.name.text}", scope.module, field.place)
        slot = Slot(field.name.text, value_type, origin, owner, frame, initial)
        if field.index:
            slot.index = env.resolve_type(field.index, scope.visibility)
            if value_type.is_list or owner not in (None, PLAYER) or slot.index not in (PLAYER, *env.kinds):
                message = "A player or a flow can have a single value for each player, or for each of a kind."
                raise mistake(message, field.index.place)
        symbol = env.symbols.define(Role.STATE, field.name, scope.module)
        if owner:
            env.members[owner].add(symbol, slot)
        else:
            env.values.add(symbol, slot)
        if frame:
            frame.state.append(slot)
        env.slots[slot] = symbol


def _frame_named(name: tree.Name, scope: Scope) -> Frame | None:
    """Return the frame of a flow. The game's state needs none: it is there before its flow starts, and after it."""
    env = scope.env
    rule = env.rulebook.flows.resolve(name, scope.visibility)
    if rule is None:
        hint = suggestion(name.text, [*_STATE_OWNERS, *env.rulebook.flows.visible_names(scope.visibility)])
        raise env.report.unknown(name, f"Only a player, a tile, a segment, a figure or a flow can have state.{hint}")
    if rule not in env.flows:
        raise AlreadyReported
    return None if rule.name == "game" else env.flows[rule].frame


def declare_facts(node: tree.Shows, scope: Scope) -> None:
    env, name = scope.env, node.owner
    if owner := _OWNERS_BY_WORD.get(name.text):
        env.symbols.use_built_in(name)
    elif not (owner := env.types.resolve(name, scope.visibility)):
        hint = env.types.hint(name.text, scope.visibility, *_OWNERS_BY_WORD)
        raise env.report.unknown(name, f"Only a tile, a segment, a figure or one of your `kinds of` shows facts.{hint}")
    for field in node.fields:
        value_type, value = _type_and_value(field, scope)
        if field.index:
            raise mistake("What is printed has no brackets. Use a list.", field.index.place)
        element = value_type.element
        if not (element in (NUMBER, TRUTH) or element.is_choice or element in env.kinds):
            raise mistake(f"What is printed is a number, yes or no, or a kind; not {value_type.phrase()}.", field.place)
        default = () if value_type.is_list else value
        fact = Fact(field.name.text, value_type, owner, default, f"fact_{len(env.facts)}", scope.module, field.place)
        env.members[owner].add(env.symbols.define(Role.FACT, field.name, scope.module), fact)
        env.facts.append(fact)


def _type_and_value(field: tree.Field, scope: Scope) -> tuple[Type, int]:
    """Return the type and the first value of `name: type = value`. Either of them may be left out."""
    env = scope.env
    if field.value is None:
        return env.declared_type(field, scope.visibility), 0
    value, place = check_formula(field.value, scope), field.value.place
    if field.type or not (value.type in (NUMBER, TRUTH) or value.type in env.kinds):
        value = expect(value, env.declared_type(field, scope.visibility), place)
    if value.type.is_list:
        raise mistake("A list starts empty. Leave out the `=`.", place)
    return value.type, env.constants.value_of(value, place, "This")
