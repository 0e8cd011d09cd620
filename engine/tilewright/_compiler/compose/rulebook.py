"""The rulebook holds every named rule of a composition, and finds the rule that a path means."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilewright._compiler.compose.modules import Composition, Visibility
from tilewright._compiler.compose.namespace import Namespace, hint_for_hidden
from tilewright._compiler.compose.report import AlreadyReported
from tilewright._compiler.compose.rules import (
    ActionRule,
    CallableRule,
    CountPart,
    EffectRule,
    EventRule,
    EveryTileRule,
    FigureRule,
    FlowRule,
    HandlerRule,
    Rule,
    RuleType,
    StepRule,
    TileRule,
)
from tilewright._compiler.compose.symbols import Role, Symbol, SymbolTable
from tilewright._compiler.syntax import tree
from tilewright._errors import listing, mistake, suggestion

SETUP = "setup"  # An action `at setup` is a line that builds a position, and belongs to no step.


class Preference(NamedTuple):
    """A `prefer` line. Without a rule, it holds for all."""

    winner: str
    loser: str
    rule: Rule | None


class Rulebook:
    """The rules of a composition, with what the variants add to them, replace and drop. `assemble` fills it."""

    def __init__(self, composition: Composition, symbols: SymbolTable) -> None:
        self.composition = composition
        self.report = composition.report
        self.symbols = symbols
        self.modules = {
            name: symbols.define(Role.MODULE, module.header.name, name) for name, module in composition.modules.items()
        }
        self.rules: list[Rule] = []  # These are the top-level rules.
        self.routines: Namespace[CallableRule] = Namespace(symbols)  # These are the formulas and the effects.
        self.events: Namespace[EventRule] = Namespace(symbols)
        self.flows: Namespace[FlowRule] = Namespace(symbols)
        self.actions: Namespace[ActionRule] = Namespace(symbols)
        self.tiles: Namespace[TileRule] = Namespace(symbols)
        self.figures: Namespace[FigureRule] = Namespace(symbols)
        self.groups: Namespace[EveryTileRule] = Namespace(symbols)
        self.preferences: list[Preference] = []
        self.orders: list[tuple[Rule, Rule]] = []  # Each pair is from an `order` line, with the earlier part first.

        header, game = composition.game_header, composition.game_visibility
        self.upkeep = self._built_in_event("upkeep")
        self.scored = self._built_in_event("scored", player="player", points="number")
        every_tile = EveryTileRule(self.implied(Role.RULE, "tile", header, game), header, game)
        self.every_tile = self.add(self.groups, every_tile)
        self.add_count(self.every_tile, None)

    def _built_in_event(self, name: str, **types: str) -> EventRule:
        header, game = self.composition.game_header, self.composition.game_visibility
        parameters = tuple(
            tree.RuleParameter(header.span, tree.implied_name(parameter, header), tree.implied_name(type_name, header))
            for parameter, type_name in types.items()
        )
        node = tree.Event(header.span, tree.implied_name(name, header), tree.ParameterList(header.span, parameters))
        return self.add(self.events, EventRule(self.implied(Role.RULE, name, header, game), node, game))

    def implied(self, role: Role, name: str, node: tree.Node, visibility: Visibility) -> Symbol:
        """Define a name that a line implies without writing it."""
        return self.symbols.define(role, tree.implied_name(name, node), visibility.module)

    def add(self, namespace: Namespace[RuleType], rule: RuleType) -> RuleType:
        rule.part_names = Namespace(self.symbols)
        self.rules.append(namespace.add(rule.symbol, rule))
        return rule

    def attach(self, parent: Rule, part: Rule, is_named: bool = True) -> None:
        """Make one rule a part of another. No path can reach a part that is not named."""
        if len(parent.parts) == parent.max_parts:
            message = f"`{parent.title}` has more than {parent.max_parts:,} parts. Split it into several rules."
            raise mistake(message, part.place)
        part.parent, part.part_names = parent, Namespace(self.symbols)
        if is_named:
            parent.part_names.add(part.symbol, part)
        parent.parts.append(part)

    def add_count(self, rule: Rule, count: tree.Integer | None) -> None:
        amount = tree.NumberLiteral(count.span, count.value) if count else tree.NumberLiteral(rule.node.span, 1)
        symbol = self.implied(Role.PART, "count", rule.node, rule.visibility)
        self.attach(rule, CountPart(symbol, rule.node, rule.visibility, amount))

    def all_of(self, *classes: type[RuleType]) -> list[RuleType]:
        """Return the top-level rules of these classes, by module and then by line."""
        return [rule for rule in self.rules if isinstance(rule, classes)]

    def of_game(self, namespace: Namespace[RuleType], name: str) -> RuleType | None:
        """Return a rule of the game's own that the engine asks for by its name, such as `flow game`."""
        return next((entry.meaning for entry in namespace.candidates(name, self.composition.game_visibility)), None)

    def use_module(self, name: tree.Name) -> None:
        """Record the use of a module's name, if that module is in play."""
        if name.text in self.modules:
            self.symbols.use(name, self.modules[name.text])

    def matches(self, path: tree.Path, visibility: Visibility) -> Iterator[Rule]:
        """Yield all that a path of the form `[module.]rule[.part]` can mean."""
        names = [name.text for name in path.names]
        readings: list[tuple[str | None, list[str]]] = [(None, names)]
        if len(names) > 1 and names[0] in visibility.visible:
            readings.append((names[0], names[1:]))
        for module, (name, *below) in readings:
            for namespace in (
                self.routines,
                self.events,
                self.flows,
                self.actions,
                self.tiles,
                self.figures,
                self.groups,
            ):
                for entry in namespace.candidates(name, visibility, module):
                    if not below:
                        yield entry.meaning
                    elif len(below) == 1:
                        yield from (part.meaning for part in entry.meaning.part_names.candidates(below[0], visibility))

    def resolve_any(self, path: tree.Path, visibility: Visibility) -> Rule:
        """Return the rule or the part that a path means, whatever its class, and record the use."""
        found = list(dict.fromkeys(self.matches(path, visibility)))
        if len(found) > 1:  # A figure often shares its name with the action that deploys it.
            found = [rule for rule in found if not isinstance(rule, FigureRule)]
        return self._only_one(found, path, visibility, ())

    def resolve(self, path: tree.Path, visibility: Visibility, *classes: type[RuleType]) -> RuleType:
        """Return the rule of one of these classes that a path means, and record the use."""
        matching = list(dict.fromkeys(self.matches(path, visibility)))
        found = [rule for rule in matching if isinstance(rule, classes)]
        if matching and not found and not self.report.missing.has_name(path.last.text):
            if list(classes) == [EventRule]:
                events = listing(f"`{name}`" for name in self.events.visible_names(visibility))
                raise mistake(f"`{path.text}` is no event. There are {events}.", path.place)
            keyword = {EffectRule.label: "to", HandlerRule.label: "on"}.get(matching[0].label, matching[0].label)
            wanted = listing((f"`{cls.label}`" for cls in classes), "or")
            raise mistake(f"`{path.text}` is declared with `{keyword}`; here it takes {wanted}.", path.place)
        return self._only_one(found, path, visibility, classes)

    def _only_one(
        self, found: list[RuleType], path: tree.Path, visibility: Visibility, classes: tuple[type[Rule], ...]
    ) -> RuleType:
        if self.report.missing.has_value(path.names[0].text, visibility.visible):
            raise AlreadyReported
        if len(found) == 1:
            self.record_path(path, found[0])
            return found[0]
        if found:
            message = f"`{path.text}` can mean several things. Put the name of its game or variant before it."
            raise mistake(message, path.place, *(rule.place for rule in found))
        owners = list(self.matches(path.without_last(), visibility)) if len(path.names) > 1 else []
        if self.report.missing.has_name(*(name.text for name in (path.names[-1:] if owners else path.names))):
            raise AlreadyReported
        raise mistake(self._why_unknown(path, visibility, classes, owners), path.place)

    def _why_unknown(
        self, path: tree.Path, visibility: Visibility, classes: tuple[type[Rule], ...], owners: Sequence[Rule]
    ) -> str:
        message = f"There is no {classes[0].label if len(classes) == 1 else 'rule'} called `{path.text}`."
        if hidden := next(self.matches(path, self.composition.full_visibility(visibility.module)), None):
            return message + hint_for_hidden(hidden.module)
        for line in self.composition.all_of(tree.Parameter):
            if line.node.name.text == path.last.text and line.module in visibility.visible:
                return f"`{path.text}` is a parameter. Write `parameter {line.module}.{path.last.text} = ...`."
        if owners:
            parts = [part.title for owner in owners for part in owner.part_names]
            listed = listing(f"`{title}`" for title in parts) or "none"
            return message + (suggestion(path.text, parts) or f" Its parts: {listed}.")
        rules = [rule for top in self.rules for rule in (top, *top.part_names) if rule.module in visibility.visible]
        return message + suggestion(path.text, (rule.title for rule in rules if isinstance(rule, classes or Rule)))

    def resolve_part(
        self, path: tree.Path, visibility: Visibility, *classes: type[RuleType], within: Rule | None = None
    ) -> RuleType:
        """Return a step or another part, for which `flow.` may be left out or `module.` put in its place."""
        parts = [
            part
            for rule in ([within] if within else self.rules)
            for part in rule.parts
            if isinstance(part, classes) and part.module in visibility.visible
        ]
        written = path.text
        found = [part for part in parts if written in (part.name, part.title, f"{part.module}.{part.name}")]
        found = [part for part in found if part.module == visibility.module] or found
        if len(found) == 1:
            self.record_path(path, found[0])
            return found[0]
        if self.report.missing.has_name(path.last.text):
            raise AlreadyReported
        if found:
            titles_differ = len({part.title for part in found}) == len(found)
            names = (f"`{part.title}`" if titles_differ else f"`{part.module}.{part.name}`" for part in found)
            raise mistake(f"`{written}` can mean several things. Write {listing(names, 'or')}.", path.place)
        known = [part.name for part in parts]
        hint = suggestion(path.last.text, known) or f" There are: {listing(f'`{name}`' for name in known) or 'none'}."
        what, where = classes[0].label if len(classes) == 1 else "part", f" in `{within.title}`" if within else ""
        raise mistake(f"There is no {what} `{written}`{where}.{hint}", path.place)

    def step_at(self, path: tree.Path, action: ActionRule) -> StepRule | None:
        """Return the step that one of an action's `at` paths means, or None for the setup."""
        if path.text == SETUP:
            self.symbols.use_built_in(path.last)
            return None
        return self.resolve_part(path, action.visibility, StepRule)

    def record_path(self, path: tree.Path, rule: Rule) -> None:
        """Record what each name in the path of a rule stands for."""
        current: Rule | None = rule
        for name in reversed(path.names):
            if current is not None and current.name == name.text:
                self.symbols.use(name, current.symbol)
                current = current.parent
            else:
                self.use_module(name)
