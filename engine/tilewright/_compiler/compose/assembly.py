"""Fills a rulebook: first with the rules that modules declare, then with what they add to each other's, and change."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import TypeVar

from tilewright._compiler.compose import rules
from tilewright._compiler.compose.modules import Declared, Visibility
from tilewright._compiler.compose.report import AlreadyReported
from tilewright._compiler.compose.rulebook import Preference, Rulebook
from tilewright._compiler.compose.rules import Change, Replacement, Rule
from tilewright._compiler.compose.symbols import Role, Symbol
from tilewright._compiler.syntax import tree
from tilewright._errors import listing, mistake, suggestion

_NodeType = TypeVar("_NodeType", bound=tree.Declaration)
_MAX_ACTIONS = 200
_MAX_CHANGES = 50
_CLAUSES = (tree.Choose, tree.Require, tree.Price, tree.Let, tree.BrokenLine)
_COMPOSITES: dict[type[tree.Declaration], type[rules.CompositeRule]] = {
    tree.Value: rules.ValueRule,
    tree.Set: rules.SetRule,
    tree.Test: rules.TestRule,
}


def assemble(rulebook: Rulebook) -> None:
    """Fill a new rulebook from its composition. Mistakes go to the report."""
    assembler, all_of = _Assembler(rulebook), rulebook.composition.all_of
    assembler.record_module_names()
    assembler.each(all_of(tree.Signature, tree.Action, tree.Tile, tree.Figure), assembler.declare)
    assembler.each(all_of(tree.Step, tree.Handler, tree.Add, tree.Tile), assembler.add)
    assembler.each(all_of(tree.PositionChecks), assembler.add_position_checks)
    assembler.each(all_of(tree.ReplaceFormula, tree.ReplaceBlock, tree.Drop), assembler.change)
    assembler.each(all_of(tree.Tie), assembler.tie)
    assembler.each(all_of(tree.Prefer), assembler.prefer)
    assembler.each(all_of(tree.Order), assembler.order)


class _Assembler:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.composition = rulebook.composition
        self.report = rulebook.report

    def each(self, lines: Iterable[Declared[_NodeType]], enter: Callable[[_NodeType, Visibility], None]) -> None:
        for line in lines:
            with self.report.collecting(line.node, line.module):
                enter(line.node, line.visibility)

    def record_module_names(self) -> None:
        names = [module.game for module in self.composition.modules.values()]
        names += [name for line in self.composition.all_of(tree.Relation) for name in line.node.modules]
        for line in self.composition.splices:
            names += line.node.modules if isinstance(line.node, tree.With) else ()
        for name in names:
            self.rulebook.use_module(name)

    def define(self, role: Role, name: tree.Name, visibility: Visibility) -> Symbol:
        return self.rulebook.symbols.define(role, name, visibility.module)

    # These methods enter the top-level rules.

    def declare(self, node: tree.Declaration, visibility: Visibility) -> None:
        rulebook = self.rulebook
        match node:
            case tree.Tile():
                tile = rules.TileRule(self.define(Role.TILE, node.name, visibility), node, visibility)
                rulebook.add_count(rulebook.add(rulebook.tiles, tile), node.count)
            case tree.Figure():
                figure = rules.FigureRule(self.define(Role.FIGURE, node.name, visibility), node, visibility)
                rulebook.add_count(rulebook.add(rulebook.figures, figure), node.count)
            case tree.Action():
                self.declare_action(node, visibility)
            case tree.Signature():
                self.declare_callable(self.define(Role.RULE, node.name, visibility), node, visibility)

    def declare_callable(self, symbol: Symbol, node: tree.Signature, visibility: Visibility) -> None:
        rulebook = self.rulebook
        match node:
            case tree.Define():
                rulebook.add(rulebook.routines, rules.DefineRule(symbol, node, visibility, node.body))
            case tree.Function():
                rulebook.add(rulebook.routines, rules.FunctionRule(symbol, node, visibility))
            case tree.Effect():
                rulebook.add(rulebook.routines, rules.EffectRule(symbol, node, visibility, node.body))
            case tree.Value() | tree.Set() | tree.Test():
                rule = rulebook.add(rulebook.routines, _COMPOSITES[type(node)](symbol, node, visibility))
                for part in (part for part in node.parts if isinstance(part, tree.Part)):
                    rulebook.attach(rule, self.formula_part(part.name, part, visibility))
            case tree.Event():
                rulebook.add(rulebook.events, rules.EventRule(symbol, node, visibility))
            case tree.Flow():
                flow = rulebook.add(rulebook.flows, rules.FlowRule(symbol, node, visibility))
                for step in (step for step in node.steps if isinstance(step, tree.Step)):
                    if step.flow:
                        raise mistake("A step within a flow's block needs no `in`.", step.flow.place)
                    self.attach_step(flow, step, visibility)

    def declare_action(self, node: tree.Action, visibility: Visibility) -> None:
        rulebook = self.rulebook
        if len(rulebook.actions.entries) == _MAX_ACTIONS:
            raise mistake(f"A game has at most {_MAX_ACTIONS} actions. Give one action an argument.", node.place)
        clauses = list(takewhile(lambda line: isinstance(line, _CLAUSES), node.body))
        symbol = self.define(Role.RULE, node.name, visibility)
        action = rulebook.add(rulebook.actions, rules.ActionRule(symbol, node, visibility, node.body[len(clauses) :]))
        symbol = rulebook.implied(Role.PART, "default", node, visibility)
        is_default = tree.TruthLiteral(node.span, node.is_default)
        rulebook.attach(action, rules.DefaultPart(symbol, node, visibility, is_default))
        for line in clauses:
            match line:
                case tree.Choose():
                    symbol = self.define(Role.PART, line.choice.name, visibility)
                    rulebook.attach(action, rules.ChooseClause(symbol, line, visibility, line.choice, line.sentence))
                case tree.Require():
                    name = line.name
                    symbol = self.define(Role.PART, name, visibility) if name else Symbol(Role.PART, "require")
                    clause = rules.RequireClause(symbol, line, visibility, line.condition, line.when, line.sentence)
                    rulebook.attach(action, clause, is_named=name is not None)
                case tree.Price():
                    symbol = rulebook.implied(Role.PART, "price", line, visibility)
                    rulebook.attach(action, rules.PriceClause(symbol, line, visibility, line.points))
                case tree.Let() | tree.BrokenLine():
                    rulebook.attach(action, rules.LetClause(Symbol(Role.PART, "let"), line, visibility), is_named=False)

    def formula_part(
        self, name: tree.Name, node: tree.Part | tree.TilePart, visibility: Visibility
    ) -> rules.FormulaPart:
        symbol = self.define(Role.PART, name, visibility)
        return rules.FormulaPart(symbol, node, visibility, node.value, node.when, node.sentence)

    def attach_step(self, flow: Rule, node: tree.Step, visibility: Visibility) -> None:
        step = rules.StepRule(self.define(Role.PART, node.name, visibility), node, visibility, node.body, node.when)
        step.positions, step.is_added = node.positions, node.flow is not None
        self.rulebook.attach(flow, step)

    # These methods enter the parts that are written outside the block of their rule.

    def add(self, node: tree.Declaration, visibility: Visibility) -> None:
        match node:
            case tree.Step(flow=None):
                raise mistake(f"Say which flow this step is in: `step {node.name.text} in FLOW`.", node.place)
            case tree.Step(flow=tree.Path() as flow):
                self.attach_step(self.rulebook.resolve(flow, visibility, rules.FlowRule), node, visibility)
            case tree.Handler():
                self.add_handler(node, visibility)
            case tree.Tile():
                for part in node.parts:
                    self.add_tile_part(node.name, part, visibility)
            case tree.Add():
                owner, added = self.added_part(node, visibility)
                added.positions, added.is_added = node.positions, True
                self.rulebook.attach(owner, added)

    def add_handler(self, node: tree.Handler, visibility: Visibility) -> None:
        """A handler without a name goes by that of its module. If there are several, that name means the first."""
        event = self.rulebook.resolve(node.event, visibility, rules.EventRule)
        symbol = self.define(Role.PART, node.name or tree.implied_name(visibility.module, node), visibility)
        handler = rules.HandlerRule(symbol, node, visibility, node.body, node.when, positions=node.positions)
        handler.is_added = True
        self.rulebook.attach(event, handler, is_named=node.name is not None or _is_name_free(event, handler))

    def add_tile_part(self, tile: tree.Name, node: tree.TilePart, visibility: Visibility) -> None:
        """A part in a tile's block goes by the tile's id. If there are several, that name means the first."""
        owner = self.rulebook.resolve(node.rule, visibility, *_COMPOSITES.values())
        types = (parameter.type or parameter.name for parameter in owner.parameters)
        if not any(isinstance(written, tree.Name) and written.text == "tile" for written in types):
            about = [rule.name for rule in self.rulebook.all_of(type(owner)) if rule.name.endswith(f"_{owner.name}")]
            hint = f" Did you mean `{about[0]}`?" if about else ""
            raise mistake(f"`{owner.name}` is not about a tile, so a tile cannot add to it.{hint}", node.place)
        part = self.formula_part(tile, node, visibility)
        part.tile, part.is_added = tile, True
        self.rulebook.attach(owner, part, is_named=_is_name_free(owner, part))

    def added_part(self, node: tree.Add, visibility: Visibility) -> tuple[Rule, Rule]:
        """Return the rule that an `add` line adds to, and the new part."""
        path, value = node.path, node.value
        if isinstance(value, tree.Choice):
            if node.when:
                raise mistake("An argument cannot have a `when`: a move is always written alike.", node.when.place)
            action = self.rulebook.resolve(path, visibility, rules.ActionRule)
            symbol = self.define(Role.PART, value.name, visibility)
            return action, rules.ChooseClause(symbol, node, visibility, value, node.sentence)
        if len(path.names) < 2:
            raise mistake(f"Give the new part a name: `add {path.text}.NAME: ...`.", path.place)
        owner: Rule = self.rulebook.resolve(path.without_last(), visibility, *_COMPOSITES.values(), rules.ActionRule)
        if twins := owner.part_names.candidates(path.last.text, visibility):
            message = f"`{path.text}` exists already. Use `replace` to change it, or choose another name."
            self.report.warn(message, path.last.place, twins[0].place)
        cls = rules.RequireClause if isinstance(owner, rules.ActionRule) else rules.FormulaPart
        symbol = self.define(Role.PART, path.last, visibility)
        return owner, cls(symbol, node, visibility, value, node.when, node.sentence)

    def consistency_test(self, needed_by: tree.Node) -> rules.TestRule:
        test = self.rulebook.of_game(self.rulebook.routines, "consistent")
        if isinstance(test, rules.TestRule):
            return test
        message = f"This needs a `test consistent` in {self.composition.game.name}. It can be without parts."
        raise self.report.unknown(tree.implied_name("consistent", needed_by), message)

    def add_position_checks(self, node: tree.PositionChecks, visibility: Visibility) -> None:
        test, lets = self.consistency_test(node), list[tree.Let]()
        for line in node.lines:
            if isinstance(line, tree.Let):
                lets.append(line)
            elif isinstance(line, tree.Part):
                part = self.formula_part(line.name, line, visibility)
                part.lets, part.is_added = tuple(lets), True
                self.rulebook.attach(test, part)

    # These methods enter the lines that change rules, or that settle their order.

    def change(self, node: tree.Declaration, visibility: Visibility) -> None:
        assert isinstance(node, tree.ReplaceFormula | tree.ReplaceBlock | tree.Drop)
        self.add_fact_part(node.path, visibility)
        rule = self.rulebook.resolve_any(node.path, visibility)
        if len(rule.drops) + len(rule.replacements) == _MAX_CHANGES:
            message = f"`{rule.title}` is replaced or dropped more than {_MAX_CHANGES} times. Join some of the lines."
            raise mistake(message, node.place)
        if isinstance(node, tree.Drop):
            if not rule.can_be_dropped:
                advice = "Drop its parts" if rule.parts else "Use `replace`"
                raise mistake(f"`{rule.title}` cannot be dropped as a whole. {advice} instead.", node.path.place)
            rule.drops.append(Change(node, visibility, node.when, node.sentence))
        elif isinstance(rule, rules.BlockRule):
            if not isinstance(node, tree.ReplaceBlock):
                raise mistake(f"To replace this, write `replace {rule.title}:`, then what to do.", node.place)
            rule.replacements.append(Replacement(node, visibility, node.when, body=node.body))
        elif isinstance(rule, rules.FormulaRule):
            if not isinstance(node, tree.ReplaceFormula):
                raise mistake(f"To replace this, write `replace {rule.title} with FORMULA`.", node.place)
            rule.replacements.append(Replacement(node, visibility, node.when, node.sentence, body=node.body))
            if isinstance(rule, rules.FactPart):
                rule.mentions.append(node.path.last)
        else:
            parts = listing((f"`{part.title}`" for part in rule.parts), "or") or "none"
            raise mistake(f"`{rule.title}` cannot be replaced as a whole. Its parts: {parts}.", node.path.place)

    def add_fact_part(self, path: tree.Path, visibility: Visibility) -> None:
        """`TILE.fact` or `FIGURE.fact` becomes a part when it is first aimed at. The checker looks at the fact."""
        rulebook = self.rulebook
        if len(path.names) != 2 or any(rulebook.matches(path, visibility)):
            return
        owner_name, fact = path.names
        owner = rulebook.tiles.resolve(owner_name, visibility) or rulebook.figures.resolve(owner_name, visibility)
        shown = {field.name.text for line in self.composition.all_of(tree.Shows) for field in line.node.fields}
        if owner and fact.text in shown:
            symbol = rulebook.implied(Role.PART, fact.text, fact, owner.visibility)
            rulebook.attach(owner, rules.FactPart(symbol, owner.node, owner.visibility))

    def tie(self, node: tree.Tie, visibility: Visibility) -> None:
        """A check of finished positions is dropped when a variant changes a rule of play that it follows from."""
        checks = [self.rulebook.resolve_any(path, visibility) for path in node.checks]
        tied_to = [self.rulebook.resolve_any(path, visibility) for path in node.rules]
        for check, path in zip(checks, node.checks, strict=True):
            if check.parent is not self.consistency_test(path):
                raise mistake(f"`{check.title}` is no part of `consistent`. Only those can be tied.", path.place)
            if not check.is_dropped and any(self.modules_changing(rule) - visibility.visible for rule in tied_to):
                check.drops.append(Change(node, visibility))

    def modules_changing(self, rule: Rule) -> set[str]:
        """Return the modules that add to a rule, or that replace or drop it, a part of it, or what it is part of."""
        related = [rule, *rule.parts, *([rule.parent] if rule.parent else [])]
        modules = {change.module for other in related for change in (*other.replacements, *other.drops)}
        modules |= {part.module for part in rule.parts}
        for action in self.rulebook.all_of(rules.ActionRule) if isinstance(rule, rules.StepRule) else ():
            if rule in [self.rulebook.step_at(path, action) for path in action.node.steps]:
                modules.add(action.module)
        return modules

    def prefer(self, node: tree.Prefer, visibility: Visibility) -> None:
        for name in (node.winner, node.loser):
            if name.text not in self.composition.modules:
                if self.report.missing.lacks_files:
                    raise AlreadyReported
                hint = suggestion(name.text, self.composition.modules) or f" Put this line under `with {name.text}:`."
                raise mistake(f"No variant `{name.text}` is in play.{hint}", name.place)
            self.rulebook.use_module(name)
        wider = Visibility(visibility.module, visibility.visible | {node.winner.text, node.loser.text})
        rule = self.rulebook.resolve_any(node.path, wider) if node.path else None
        self.rulebook.preferences.append(Preference(node.winner.text, node.loser.text, rule))

    def order(self, node: tree.Order, visibility: Visibility) -> None:
        first, second = (
            self.rulebook.resolve_part(path, visibility, rules.StepRule, rules.HandlerRule)
            for path in (node.first, node.second)
        )
        if first.parent is not second.parent:
            raise mistake(f"`{first.title}` and `{second.title}` are not in one flow or event.", node.place)
        self.rulebook.orders.append((first, second))


def _is_name_free(parent: Rule, part: Rule) -> bool:
    return not parent.part_names.candidates(part.name, part.visibility, part.module)
