"""The things that a game is made of: boards, zones, kinds, parameters, state and printed facts."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from tilewright._compiler.check.forms import fixed
from tilewright._compiler.check.shapes import HALVES, SIDES, FactValue, Terrain
from tilewright._compiler.compose.modules import Declaration, Visibility
from tilewright._compiler.compose.names import Names
from tilewright._compiler.compose.rulebook import Rule, Rulebook
from tilewright._compiler.ir.nodes import Const, Expr, Flow, Setting, Slot
from tilewright._compiler.ir.vocabulary import MAX_PLAYERS
from tilewright._compiler.syntax.node import Node
from tilewright._errors import Place, listing, mistake, suggestion
from tilewright._kernel.board.cells import EDGE_MASK, FARTHEST
from tilewright._program import Origin, Zone
from tilewright._program.types import (
    BOARD,
    BUILT_IN,
    DESIGN,
    FEATURE,
    FIGURE_KIND,
    FIGURE_ZONE,
    NUMBER,
    SIDE,
    SIDE_NAMES,
    TERRAIN,
    ZONE,
    Type,
    choice_of,
    list_of,
)
from tilewright._spreadsheets.cells import folded

_MAX_BOARDS = 127
_MAX_ZONES = 511
_MAX_CATEGORIES = 200
_MAX_OF_A_KIND = 4000
_TRAITS = ("on sides", "on halves", "inside", "wide", "fills the rest")


@dataclass(slots=True, eq=False)
class Fact:
    """Something printed on every tile, segment or figure of a kind, or attached to a kind of something."""

    name: str
    type: Type
    owner: Type
    default: FactValue
    table: str
    module: str
    place: Place
    values: dict[int, FactValue] = field(default_factory=dict)  # by design or kind; segments carry their own


@dataclass(frozen=True, slots=True)
class PerPlayer:
    """A board or zone that each player has."""

    type: Type
    zone: Zone


Value = Expr | Slot | Rule | Path
Member = Slot | Fact | PerPlayer


def origin_of(rule: Rule) -> Origin:
    return Origin(rule.title, rule.home.module, rule.node.place)


class World:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.composition = book.composition
        self.values: Names[Value] = Names()
        self.members: defaultdict[Type, Names[Member]] = defaultdict(Names)
        self.types: Names[Type] = Names()
        self.kinds: dict[Type, list[str]] = {SIDE: list(SIDE_NAMES), TERRAIN: [], FIGURE_KIND: [], DESIGN: []}
        self.kind_names: defaultdict[Type, Names[int]] = defaultdict(Names)
        self.kinds_in_small: dict[tuple[Type, str], str] = {}
        self.spellings: dict[tuple[Type, int], list[str]] = {}
        self.spelt_kinds: dict[Type, dict[str, int]] = {}
        self.terrains: list[Terrain] = []
        self.zones: list[Zone] = []
        self.zone_count = 0
        self.slots: list[Slot] = []
        self.facts: list[Fact] = []
        self.choices: list[tuple[int, ...]] = []
        self.settings: list[int] = []
        self.categories: list[str] = []
        self.flows: dict[Rule, Flow] = {}

        _, fewest, most = self.composition.game.header
        self.players = (fewest.integer(), (most or fewest).integer())
        if not 1 <= self.players[0] <= self.players[1] <= MAX_PLAYERS:
            raise mistake(f"A game is for 1 to {MAX_PLAYERS} players, the smaller number first.", fewest.place)

    def add_kind(self, kind: Type, name: Node, home: Visibility) -> int:
        names = self.kinds.setdefault(kind, [])
        if len(names) == _MAX_OF_A_KIND:
            raise mistake(f"A game has at most {_MAX_OF_A_KIND:,} different {kind}s.", name.place)
        if twin := self.kinds_in_small.get((kind, name.text.lower())):
            first = self.kind_names[kind].entries[twin][0].place
            raise mistake(f"There is {kind.phrase()} called `{twin}` already. Rename one of them.", name.place, first)
        names.append(name.text)
        self.kinds_in_small[kind, name.text.lower()] = name.text
        self.kind_names[kind].add(name, home, len(names))
        if kind != DESIGN:  # a tile's id yields to every other name
            self.values.add(name, home, Const(kind, len(names)))
        return len(names)

    def declare_spelling(self, line: Declaration) -> None:
        name, *spellings = line.node
        value = self.values.get(name, line.home, "kind")
        if not isinstance(value, Const) or value.type not in self.kinds:
            raise mistake(f"`{name.text}` is not one of your `kinds of`.", name.place)
        self.spellings.setdefault((value.type, value.value), []).extend(spelling.text for spelling in spellings)

    def spelling(self, kind: Type, number: int) -> str:
        """How a sheet writes a kind."""
        return self.spellings.get((kind, number), [self.kinds[kind][number - 1]])[0]

    def spelt(self, kind: Type) -> dict[str, int]:
        """Each way to write a kind: folded, and in small letters for the words that folding makes alike."""
        if kind not in self.spelt_kinds:
            self.spelt_kinds[kind] = {
                simplified(text): number
                for simplified in (folded, str.lower)
                for number, name in enumerate(self.kinds[kind], 1)
                for text in (name, *self.spellings.get((kind, number), ()))
            }
        return self.spelt_kinds[kind]

    def declare_type(self, name: Node, home: Visibility) -> Type:
        if name.text in BUILT_IN:
            raise mistake(f"`{name.text}` is a type of the language. Choose another name.", name.place)
        return self.types.find(name, home) or self.types.add(name, home, Type(name.text, module=home.module))

    def type_named(self, name: Node, home: Visibility) -> Type | None:
        if self.kind_names[TERRAIN].find(name, home):
            return FEATURE
        return self.types.find(name, home) or BUILT_IN.get(name.text)

    def type_of(self, node: Node, home: Visibility) -> Type:
        if node.kind == "type_of":
            item = self.type_of(node[1], home)
            if node[0].text == "list" and not item.is_list:
                return list_of(item)
            if node[0].text == "choice" and item in self.kinds:
                return choice_of(item)
            raise mistake("A type is a name, `list of` something that is no list, or `choice of` a kind.", node.place)
        found = self.type_named(node, home)
        if found is None:
            hint = self.types.hint(node.text, home, *BUILT_IN, *self.kinds[TERRAIN])
            raise mistake(f"There is no type called `{node.text}`.{hint}", node.place)
        return found

    def type_by_name(self, name: Node, written: Node, home: Visibility) -> Type:
        """A parameter or variable that is named after a type needs no other."""
        found = self.type_of(written, home) if written else self.type_named(name, home)
        if found is None:
            hint = suggestion(name.text, [*BUILT_IN, *self.types.visible(home), *self.kinds[TERRAIN]])
            advice = f"Name it after its type, or add the type, as in `{name.text}: number`."
            raise mistake(f"What is `{name.text}`? {advice}{hint}", name.place)
        return found

    def category(self, name: str) -> int:
        if name not in self.categories:
            if len(self.categories) == _MAX_CATEGORIES:
                raise mistake(f"A game has at most {_MAX_CATEGORIES} score categories, and `{name}` is one more.")
            self.categories.append(name)
        return self.categories.index(name)

    def setting(self, kind: Type, value: int) -> Expr:
        """A parameter is data, so that another value needs no new code."""
        self.settings.append(value)
        return Setting(kind, len(self.settings) - 1, value)

    def choice(self, options: tuple[int, ...]) -> int:
        if options not in self.choices:
            self.choices.append(options)
        return self.choices.index(options) + 1

    def declare_terrain(self, line: Declaration) -> None:
        name, written = line.node
        traits = [" ".join(word.text for word in trait) for trait in written]
        for trait, node in zip(traits, written, strict=True):
            if trait not in _TRAITS:
                hint = suggestion(trait, _TRAITS) or f" It can be {listing((f'`{t}`' for t in _TRAITS), 'or')}."
                raise mistake(f"A segment cannot be `{trait}`.{hint}", node.place)
        where = [trait for trait in traits if trait in _TRAITS[:3]]
        if len(where) != 1:
            raise mistake("A segment lies either `on sides`, `on halves` or `inside`.", written.place)
        ports = {"on sides": SIDES, "on halves": HALVES, "inside": ()}[where[0]]
        wide, fills = "wide" in traits, "fills the rest" in traits
        if (wide and ports != SIDES) or (fills and (ports != HALVES or self.filler)):
            raise mistake("`wide` goes with `on sides`; one segment `on halves` can fill the rest.", written.place)
        if len(self.terrains) == EDGE_MASK:
            raise mistake(f"A game has at most {EDGE_MASK} kinds of segment.", name.place)
        self.terrains.append(Terrain(name.text, self.add_kind(TERRAIN, name, line.home), ports, wide, fills))

    @property
    def filler(self) -> Terrain | None:
        return next((terrain for terrain in self.terrains if terrain.fills), None)

    def declare_board(self, line: Declaration) -> None:
        name, per_player, extent, rotating = line.node
        changes = [change for change in self.composition.of_kind("replace_board") if change.node[0].text == name.text]
        if len(changes) > 1:
            raise mistake(f"The board `{name.text}` is replaced twice. Keep one.", *(c.node.place for c in changes))
        extent, home = (changes[0].node[1], changes[0].home) if changes else (extent, line.home)
        west, north, east, south = [self.rim(edge, home) for edge in extent] or (
            -FARTHEST,
            -FARTHEST,
            FARTHEST,
            FARTHEST,
        )
        if not (-FARTHEST <= west <= east <= FARTHEST and -FARTHEST <= north <= south <= FARTHEST):
            message = f"A board runs from its north-west cell to its south-east cell, within {FARTHEST} of 0,0."
            raise mistake(message, extent.place)
        bounds = (west, north, east, south)
        self.add_zone(
            line, Zone(name.text, self.zone_count + 1, BOARD, bool(per_player), "all", bounds, bool(rotating))
        )

    def rim(self, edge: Node, home: Visibility) -> int:
        minus, size = edge
        value = Const(NUMBER, size.integer()) if size.kind == "INT" else self.values.get(size, home, "parameter")
        if not isinstance(value, Expr) or value.type != NUMBER:
            raise mistake("A board's rim is a number, or a parameter that is one.", size.place)
        return fixed(value, size.place, "A board's rim") * (-1 if minus else 1)

    def declare_zone(self, line: Declaration) -> None:
        name, of_figures, per_player, seen_by = line.node
        viewers = ("all",) if of_figures else ("all", "nobody", "owner") if per_player else ("all", "nobody")
        if seen_by.text not in viewers:
            raise mistake(f"This zone can be seen by {listing((f'`{v}`' for v in viewers), 'or')}.", seen_by.place)
        kind = FIGURE_ZONE if of_figures else ZONE
        self.add_zone(line, Zone(name.text, self.zone_count + 1, kind, bool(per_player), seen_by.text))

    def add_zone(self, line: Declaration, zone: Zone) -> None:
        name = line.node[0]
        for entry in self.values.candidates(name.text, line.home) if zone.type == BOARD else ():
            advice = f"To give it a rim, write `replace board {name.text}: from X,Y to X,Y`."
            raise mistake(f"`{entry.module}` has a `{name.text}` already. {advice}", name.place)
        self.zone_count += self.players[1] if zone.per_player else 1
        if self.zone_count > (most := _MAX_BOARDS if zone.type == BOARD else _MAX_ZONES):
            raise mistake(f"A game has at most {most} {zone.type}s, counting each player's.", name.place)
        is_own = line.home.module == self.composition.game.name
        self.zones.append(zone if is_own else replace(zone, name=f"{line.home.module}.{zone.name}"))
        if zone.per_player:
            self.members[BUILT_IN["player"]].add(name, line.home, PerPlayer(zone.type, zone))
        else:
            self.values.add(name, line.home, Const(zone.type, zone.number))
