"""The environment holds what the rules have declared: types, kinds, zones, parameters, state and facts."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from tilewright._compiler.check.constants import ConstantFolder
from tilewright._compiler.check.facts import Fact
from tilewright._compiler.compose.modules import Visibility
from tilewright._compiler.compose.namespace import Namespace
from tilewright._compiler.compose.rulebook import Rulebook
from tilewright._compiler.compose.rules import CallableRule, FlowRule
from tilewright._compiler.compose.symbols import Role, Symbol
from tilewright._compiler.ir.nodes import Const, Expr, Flow, ParameterValue, Slot
from tilewright._compiler.syntax import tree
from tilewright._errors import mistake, suggestion
from tilewright._program import Terrain, Zone
from tilewright._program.grid import SQUARE
from tilewright._program.types import BUILT_IN, DESIGN, FEATURE, FIGURE_KIND, SIDE, TERRAIN, Type, choice_of, list_of
from tilewright._spreadsheets.cells import folded

_MAX_CATEGORIES = 200
_MAX_OF_A_KIND = 4000


@dataclass(frozen=True, slots=True)
class PlayerZone:
    """A board or a zone that each player has."""

    zone: Zone


Value = Expr | Slot | CallableRule | Path  # A name on its own means one of these. A Path is a parameter's file.
Member = Slot | Fact | PlayerZone  # A name after a dot means one of these.


class Environment:
    """Everything that is declared outside the rules' bodies. It grows while the declarations are checked."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.composition = rulebook.composition
        self.report = rulebook.report
        self.symbols = symbols = rulebook.symbols
        self.constants = ConstantFolder()
        self.grid = SQUARE
        self.players = self.composition.game_header.players

        self.values: Namespace[Value] = Namespace(symbols)
        self.members: defaultdict[Type, Namespace[Member]] = defaultdict(lambda: Namespace(symbols))
        self.types: Namespace[Type] = Namespace(symbols)

        # An enumerated type has named values, which are its kinds. They are numbered from 1.
        self.kinds: dict[Type, list[str]] = {SIDE: list(self.grid.side_names), TERRAIN: [], FIGURE_KIND: [], DESIGN: []}
        self.kind_numbers: defaultdict[Type, Namespace[int]] = defaultdict(lambda: Namespace(symbols))
        self.kind_symbols: dict[tuple[Type, int], Symbol] = {}
        self.spellings: dict[tuple[Type, int], list[str]] = {}
        self._kinds_in_lower_case: dict[tuple[Type, str], str] = {}
        self._kinds_by_spelling: dict[Type, dict[str, int]] = {}

        self.terrains: list[Terrain] = []
        self.zones: list[Zone] = []
        self.zone_count = 0
        self.slots: dict[Slot, Symbol] = {}
        self.facts: list[Fact] = []
        self.choices: list[tuple[int, ...]] = []
        self.settings: list[int] = []
        self.categories: list[str] = []
        self.category_symbols: dict[str, Symbol] = {}
        self.flows: dict[FlowRule, Flow] = {}  # A flow whose parameters have a mistake is not listed.

    @property
    def filler(self) -> Terrain | None:
        """The kind of segment that fills the rest of each tile, if there is one."""
        return next((terrain for terrain in self.terrains if terrain.fills), None)

    def value_named(self, name: tree.Word, visibility: Visibility, what: str) -> Value:
        """Return what a name means. If it is unknown, the mistake says that there is no such `what`."""
        value = self.values.resolve(name, visibility)
        if value is None:
            hint = self.values.hint(name.text, visibility)
            raise self.report.unknown(name, f"There is no {what} called `{name.text}`.{hint}")
        return value

    def add_kind(self, enumeration: Type, symbol: Symbol) -> int:
        """Add a value to an enumerated type, and return its number."""
        assert symbol.definition is not None
        names, place = self.kinds.setdefault(enumeration, []), symbol.definition.start
        if len(names) == _MAX_OF_A_KIND:
            raise mistake(f"A game has at most {_MAX_OF_A_KIND:,} different {enumeration}s.", place)
        if twin := self._kinds_in_lower_case.get((enumeration, symbol.name.lower())):
            first = self.kind_numbers[enumeration].entries[twin][0].place
            raise mistake(f"There is {enumeration.phrase()} called `{twin}` already. Rename one of them.", place, first)
        names.append(symbol.name)
        number = self.kind_numbers[enumeration].add(symbol, len(names))
        self._kinds_in_lower_case[enumeration, symbol.name.lower()] = symbol.name
        self.kind_symbols[enumeration, number] = symbol
        if enumeration != DESIGN:  # A tile's id yields to every other name.
            self.values.add(symbol, Const(enumeration, number))
        return number

    def spelling(self, enumeration: Type, number: int) -> str:
        """Return how a sheet writes a kind."""
        return self.spellings.get((enumeration, number), [self.kinds[enumeration][number - 1]])[0]

    def kind_spelt(self, enumeration: Type, text: str) -> int | None:
        """Return the number of the kind that a text spells. Where folding makes two words alike, lower case decides."""
        if enumeration not in self._kinds_by_spelling:
            self._kinds_by_spelling[enumeration] = {
                simplified(spelling): number
                for simplified in (folded, str.lower)
                for number, name in enumerate(self.kinds[enumeration], 1)
                for spelling in (name, *self.spellings.get((enumeration, number), ()))
            }
        numbers = self._kinds_by_spelling[enumeration]
        return numbers.get(text.lower()) or numbers.get(folded(text))

    def type_named(self, name: tree.Name, visibility: Visibility) -> Type | None:
        """Return the type that a name stands for. A kind of segment stands for a feature."""
        if self.kind_numbers[TERRAIN].resolve(name, visibility):
            return FEATURE
        if declared := self.types.resolve(name, visibility):
            return declared
        if name.text in BUILT_IN:
            self.symbols.use_built_in(name)
        return BUILT_IN.get(name.text)

    def resolve_type(self, node: tree.TypeExpression, visibility: Visibility) -> Type:
        if isinstance(node, tree.CompoundType):
            item = self.resolve_type(node.item, visibility)
            self.symbols.use_built_in(node.container)
            if node.container.text == "list" and not item.is_list:
                return list_of(item)
            if node.container.text == "choice" and item in self.kinds:
                return choice_of(item)
            raise mistake("A type is a name, `list of` something that is no list, or `choice of` a kind.", node.place)
        found = self.type_named(node, visibility)
        if found is None:
            hint = self.types.hint(node.text, visibility, *BUILT_IN, *self.kinds[TERRAIN])
            raise self.report.unknown(node, f"There is no type called `{node.text}`.{hint}")
        return found

    def declared_type(self, node: tree.RuleParameter | tree.Field, visibility: Visibility) -> Type:
        """Return the type of a parameter or a field. One that is named after a type needs no other."""
        name = node.name
        found = self.resolve_type(node.type, visibility) if node.type else self.type_named(name, visibility)
        if found is None:
            hint = suggestion(name.text, [*BUILT_IN, *self.types.visible_names(visibility), *self.kinds[TERRAIN]])
            advice = f"Name it after its type, or add the type, as in `{name.text}: number`."
            raise self.report.unknown(name, f"What is `{name.text}`? {advice}{hint}")
        return found

    def category(self, name: tree.Name, module: str) -> int:
        """Return the index of a score category. The first line that names one defines it."""
        if name.text in self.category_symbols:
            self.symbols.use(name, self.category_symbols[name.text])
        elif len(self.categories) == _MAX_CATEGORIES:
            raise mistake(f"A game has at most {_MAX_CATEGORIES} score categories, and `{name.text}` is one more.")
        else:
            self.category_symbols[name.text] = self.symbols.define(Role.CATEGORY, name, module)
            self.categories.append(name.text)
        return self.categories.index(name.text)

    def add_setting(self, value_type: Type, value: int) -> Expr:
        """A parameter's value is data, so that another value needs no new code."""
        self.settings.append(value)
        return ParameterValue(value_type, len(self.settings) - 1, value)
