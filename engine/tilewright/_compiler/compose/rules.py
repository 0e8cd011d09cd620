"""A rule is something with a name and a source line, at which a variant can aim. Each sort of rule has a class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar, dataclass_transform

from tilewright._compiler.compose.modules import Visibility
from tilewright._compiler.compose.namespace import Namespace
from tilewright._compiler.compose.symbols import Symbol
from tilewright._compiler.syntax import tree
from tilewright._errors import Place

Body_co = TypeVar("Body_co", covariant=True)
RuleType = TypeVar("RuleType", bound="Rule")
_Class = TypeVar("_Class")


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def _rule_class(cls: type[_Class]) -> type[_Class]:
    return dataclass(eq=False, repr=False)(cls)


@_rule_class
class Change:
    """A line that drops a rule or replaces it."""

    node: tree.Declaration
    visibility: Visibility
    when: tree.When | None = None
    sentence: tree.String | None = None

    @property
    def module(self) -> str:
        return self.visibility.module


@_rule_class
class Replacement(Change, Generic[Body_co]):
    """A `replace` line. Its body is a formula or a block."""

    body: Body_co = field(kw_only=True)


@_rule_class
class Rule:
    """The base class of the top-level rules and of their parts."""

    label: ClassVar[str]  # Messages and `describe` call the class by this word.
    can_be_dropped: ClassVar[bool] = False
    max_parts: ClassVar[int] = 200

    symbol: Symbol
    node: tree.Node
    visibility: Visibility
    parent: Rule | None = field(default=None, kw_only=True)
    is_added: bool = field(default=False, kw_only=True)  # An added part is written outside its parent's block.
    positions: tuple[tree.Position, ...] = field(default=(), kw_only=True)
    parts: list[Rule] = field(default_factory=list, init=False)
    part_names: Namespace[Rule] = field(init=False)  # The rulebook sets this when it takes the rule in.
    replacements: Sequence[Change] = field(default=(), init=False)
    drops: list[Change] = field(default_factory=list, init=False)

    @property
    def name(self) -> str:
        return self.symbol.name

    @property
    def title(self) -> str:
        """The full name, such as `wood_value.tiles`."""
        return f"{self.parent.title}.{self.name}" if self.parent else self.name

    @property
    def module(self) -> str:
        return self.visibility.module

    @property
    def place(self) -> Place:
        return self.node.place

    @property
    def is_dropped(self) -> bool:
        """Whether it is dropped always, and not just under a condition."""
        return any(drop.when is None for drop in self.drops)

    def parts_of(self, *classes: type[RuleType]) -> list[RuleType]:
        return [part for part in self.parts if isinstance(part, classes)]


@_rule_class
class FormulaRule(Rule):
    """Any rule that `replace ... with FORMULA` can replace."""

    replacements: list[Replacement[tree.Expression]] = field(default_factory=list, init=False)


@_rule_class
class SingleFormula(FormulaRule):
    """Any rule that is one formula."""

    body: tree.Expression


@_rule_class
class BlockRule(Rule):
    """Any rule that does something. `replace ...:` with a block can replace it."""

    can_be_dropped = True

    body: tree.Block
    when: tree.When | None = None
    replacements: list[Replacement[tree.Block]] = field(default_factory=list, init=False)


class CallableRule(Rule):
    """Any top-level rule that can have parameters."""

    node: tree.Signature

    @property
    def parameters(self) -> tuple[tree.RuleParameter, ...]:
        return self.node.parameters.items if self.node.parameters else ()


class DefineRule(SingleFormula, CallableRule):
    """A `define`."""

    label = "define"


class FunctionRule(CallableRule):
    """A `function`, which a plugin has written in Python."""

    label = "function"
    node: tree.Function


class CompositeRule(FormulaRule, CallableRule):
    """Any formula that is made of parts, to which variants can add."""

    can_be_dropped = True
    max_parts = 2500


class ValueRule(CompositeRule):
    """A `value` is the sum of its parts."""

    label = "value"


class SetRule(CompositeRule):
    """A `set` is the union of its parts."""

    label = "set"
    node: tree.Set


class TestRule(CompositeRule):
    """A `test` holds if all its parts do."""

    label = "test"


@_rule_class
class GuardedFormula(SingleFormula):
    """Any part whose formula can have a `when`, and a sentence that says why it is not met."""

    can_be_dropped = True

    when: tree.When | None
    sentence: tree.String | None


@_rule_class
class FormulaPart(GuardedFormula):
    """A part of a value, a set or a test."""

    label = "part"

    tile: tree.Name | None = None  # This is the id of the tile in whose block the part stands.
    lets: tuple[tree.Let, ...] = ()  # These stand above the part in its `check positions`.


class EffectRule(BlockRule, CallableRule):
    """An effect, which is declared with `to`."""

    label = "effect"


class EventRule(CallableRule):
    """An `event`. Its parts are its handlers."""

    label = "event"


class HandlerRule(BlockRule):
    """An `on` block."""

    label = "handler"
    node: tree.Handler


class FlowRule(CallableRule):
    """A `flow`. Its parts are its steps."""

    label = "flow"


class StepRule(BlockRule):
    """A `step`."""

    label = "step"


class ActionRule(BlockRule):
    """An `action`. Its parts are its clauses and its `default`, and its body is what follows the clauses."""

    label = "action"
    node: tree.Action

    @property
    def word(self) -> str:
        """The word with which its moves start."""
        return (self.node.word or self.node.name).text.lower()


@_rule_class
class ChooseClause(FormulaRule):
    """An argument of an action. A replacement stands for the list that it is chosen from."""

    label = "choose"

    choice: tree.Choice
    sentence: tree.String | None

    @property
    def place(self) -> Place:
        return self.choice.place


class RequireClause(GuardedFormula):
    """A condition of an action."""

    label = "require"


class PriceClause(SingleFormula):
    """The price of an action."""

    label = "price"
    can_be_dropped = True
    node: tree.Price


class LetClause(Rule):
    """A `let` among the clauses of an action, or a broken line there, which may bind a name too."""

    label = "let"
    node: tree.Let | tree.BrokenLine


class DefaultPart(SingleFormula):
    """Says whether an action is its step's default."""

    label = "default"


class TileRule(Rule):
    """A design of tile. Its parts are its count, and the facts that variants replace."""

    label = "tile"
    can_be_dropped = True
    node: tree.Tile


class FigureRule(Rule):
    """A kind of figure. Its parts are its count, and the facts that variants replace."""

    label = "figure"
    can_be_dropped = True
    node: tree.Figure


class EveryTileRule(Rule):
    """The built-in rule `tile`, by which `replace tile.count` changes the count of every design."""

    label = "every"


class CountPart(SingleFormula):
    """The number of copies of a tile or a figure."""

    label = "count"


@_rule_class
class FactPart(FormulaRule):
    """A fact of a tile or a figure. It becomes a part when a line first aims at it."""

    label = "fact"

    mentions: list[tree.Name] = field(default_factory=list, init=False)  # Each `replace` line names the fact.


CLAUSES = (ChooseClause, LetClause, RequireClause, PriceClause)
FORMULAS = (DefineRule, FunctionRule, CompositeRule)
