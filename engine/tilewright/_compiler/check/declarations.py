"""Enters a composition's kinds, state, facts and flows in its world."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from tilewright._compiler.check import forms
from tilewright._compiler.check.expressions import formula
from tilewright._compiler.check.flows import Definitions
from tilewright._compiler.check.parameters import declare_parameters
from tilewright._compiler.check.printed import declare_design, read_facts
from tilewright._compiler.check.routines import parameter_types
from tilewright._compiler.check.world import Fact, World
from tilewright._compiler.compose.modules import Declaration
from tilewright._compiler.compose.rulebook import FORMULAS, Rule
from tilewright._compiler.ir.nodes import Flow, Frame, Slot
from tilewright._compiler.syntax.node import Node
from tilewright._errors import mistake, suggestion
from tilewright._program import Origin, Parameter
from tilewright._program.types import DESIGN, FIGURE, FIGURE_KIND, NUMBER, PLAYER, SEGMENT, TILE, TRUTH, Type

T = TypeVar("T")
_HAVE_STATE = {kind.name: kind for kind in (PLAYER, TILE, SEGMENT, FIGURE)}
_SHOW_FACTS = {"tile": DESIGN, "segment": SEGMENT, "figure": FIGURE_KIND}


class Declarer:
    def __init__(self, world: World, definitions: Definitions) -> None:
        self.world = world
        self.definitions = definitions
        self.stated: list[tuple[Type, int, Node, Declaration | Rule]] = []  # facts, read once all are declared

    def run(self) -> list[Parameter]:
        world, lines, rules = self.world, self.world.composition.of_kind, self.world.book.of_kind
        parameters = declare_parameters(world)
        self.each(lines("segment"), world.declare_terrain)
        self.each(lines("board"), world.declare_board)
        self.each(lines("replace_board"), self.require_board)
        self.each(lines("zone"), world.declare_zone)
        self.each(lines("kinds"), self.kinds)
        self.each(lines("spelling"), world.declare_spelling)
        self.each(rules("figure"), self.figure)
        self.each(rules("tile"), lambda rule: declare_design(world, rule))
        self.each(rules(*FORMULAS, "effect"), lambda rule: world.values.add(rule.node[0], rule.home, rule))
        for line in lines("categories"):
            self.each(line.node[0], lambda name: world.category(name.text))
        self.each(rules("flow"), self.flow)
        self.each(lines("shows"), self.shows)
        self.each(lines("has"), self.has)
        self.each(self.stated, self.facts)
        return parameters

    def each(self, things: Iterable[T], declare: Callable[[T], object]) -> None:
        for thing in things:
            with self.world.book.report.going_on():
                declare(thing)

    def require_board(self, line: Declaration) -> None:
        name, boards = line.node[0], [board.node[0].text for board in self.world.composition.of_kind("board")]
        if name.text not in boards:
            raise mistake(f"There is no board `{name.text}`.{suggestion(name.text, boards)}", name.place)

    def kinds(self, line: Declaration) -> None:
        name, facts, values = line.node
        kind = self.world.declare_type(name, line.home)
        self.stated += [(kind, self.world.add_kind(kind, value, line.home), facts, line) for value in values]

    def figure(self, rule: Rule) -> None:
        self.stated.append((FIGURE_KIND, self.world.add_kind(FIGURE_KIND, rule.node[0], rule.home), rule.node[3], rule))

    def facts(self, stated: tuple[Type, int, Node, Declaration | Rule]) -> None:
        kind, number, written, line = stated
        for fact, value in read_facts(self.world, kind, written, line.home).items():
            fact.values[number] = value

    def flow(self, rule: Rule) -> None:
        frame = Frame(rule.name, rule.node.place)
        self.world.flows[rule] = Flow(frame)
        kinds = parameter_types(rule, self.definitions.scope(rule.home))
        for (name, _), kind in zip(rule.node[1], kinds, strict=True):
            origin = Origin(f"{rule.name}.{name.text}", rule.home.module, name.place)
            frame.parameters.append(Slot(name.text, kind, origin, frame=frame))
        self.world.slots += frame.parameters

    def field(self, field: Node, line: Declaration) -> tuple[Type, int]:
        """The type and the first value of `name: type = value`, either of which may be left out."""
        name, _, written, start = field
        if not start:
            return self.world.type_by_name(name, written, line.home), 0
        value = formula(start, self.definitions.scope(line.home))
        if written or not (value.type in (NUMBER, TRUTH) or value.type in self.world.kinds):
            value = forms.expect(value, self.world.type_by_name(name, written, line.home), start.place)
        if value.type.is_list:
            raise mistake("A list starts empty. Leave out the `=`.", start.place)
        return value.type, forms.fixed(value, start.place, "This")

    def has(self, line: Declaration) -> None:
        world, (thing, fields) = self.world, line.node
        owner = _HAVE_STATE.get(thing.text)
        rule = None if owner else world.book.names["flow"].find(thing, line.home)
        if owner is None and rule is None:
            hint = suggestion(thing.text, [*_HAVE_STATE, *world.book.names["flow"].visible(line.home)])
            raise mistake(f"Only a player, a tile, a segment, a figure or a flow can have state.{hint}", thing.place)
        # What the game has outlasts its flow: the setup comes before that, and the ending after.
        frame = world.flows[rule].frame if rule and rule.name != "game" else None
        for field in fields:
            kind, initial = self.field(field, line)
            if kind.is_list and owner not in (None, PLAYER):
                raise mistake("Only a player or a flow can have a list.", field.place)
            origin = Origin(f"{thing.text}.{field[0].text}", line.home.module, field.place)
            slot = Slot(field[0].text, kind, origin, owner, frame, initial)
            if field[1]:
                slot.index = world.type_of(field[1], line.home)
                if (
                    kind.is_list
                    or owner not in (None, PLAYER)
                    or not (slot.index == PLAYER or slot.index in world.kinds)
                ):
                    message = "A player or a flow can have a single value for each player, or for each of a kind."
                    raise mistake(message, field[1].place)
            if owner:
                world.members[owner].add(field[0], line.home, slot)
            else:
                world.values.add(field[0], line.home, slot)
            if frame:
                frame.state.append(slot)
            world.slots.append(slot)

    def shows(self, line: Declaration) -> None:
        world, (thing, fields) = self.world, line.node
        owner = _SHOW_FACTS.get(thing.text) or world.types.find(thing, line.home)
        if owner is None:
            hint = world.types.hint(thing.text, line.home, *_SHOW_FACTS)
            raise mistake(f"Only a tile, a segment, a figure or one of your `kinds of` shows facts.{hint}", thing.place)
        for field in fields:
            kind, default = self.field(field, line)
            if field[1]:
                raise mistake("What is printed has no brackets. Use a list.", field[1].place)
            if not (kind.element in (NUMBER, TRUTH) or kind.element.is_choice or kind.element in world.kinds):
                raise mistake(f"What is printed is a number, yes or no, or a kind; not {kind.phrase()}.", field.place)
            fact = Fact(
                field[0].text,
                kind,
                owner,
                () if kind.is_list else default,
                f"fact_{len(world.facts)}",
                line.home.module,
                field.place,
            )
            world.members[owner].add(field[0], line.home, fact)
            world.facts.append(fact)
