"""Enters all declarations in the environment, in an order in which each finds what it builds on."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from tilewright._compiler.check.environment import Environment
from tilewright._compiler.check.rules.routines import parameter_types
from tilewright._compiler.check.rules.rule_checker import RuleChecker
from tilewright._compiler.check.things import boards, fields
from tilewright._compiler.check.things.fact_values import FactReader
from tilewright._compiler.check.things.parameters import declare_parameters
from tilewright._compiler.compose import rules
from tilewright._compiler.compose.modules import Declared, Visibility
from tilewright._compiler.compose.symbols import Role
from tilewright._compiler.ir.nodes import Const, Flow, Frame, Slot
from tilewright._compiler.syntax import tree
from tilewright._data.records import MAX_PLAYERS
from tilewright._errors import mistake
from tilewright._program import Origin, Parameter
from tilewright._program.types import BUILT_IN, DESIGN, FIGURE_KIND, Type

_Line = TypeVar("_Line", bound=Declared[tree.Declaration] | rules.Rule)


class _StatedFacts(NamedTuple):
    """The facts after the `with` of a kind or a figure. They are read once all facts are declared."""

    enumeration: Type
    number: int
    facts: tuple[tree.Fact, ...]
    visibility: Visibility


def declare_all(checker: RuleChecker) -> list[Parameter]:
    """Fill the checker's environment, and return the parameters with their values."""
    return _Declarer(checker).run()


class _Declarer:
    def __init__(self, checker: RuleChecker) -> None:
        self.env = checker.env
        self.checker = checker
        self.stated: list[_StatedFacts] = []

    def run(self) -> list[Parameter]:
        env, scope = self.env, self.checker.scope
        lines_of, rules_of = env.composition.all_of, env.rulebook.all_of
        with env.report.collecting():
            _check_players(env)
        parameters = declare_parameters(env)
        self.each(lines_of(tree.Segment), boards.declare_terrain)
        self.each(lines_of(tree.Board), boards.declare_board)
        self.each(lines_of(tree.ReplaceBoard), boards.require_board)
        self.each(lines_of(tree.Zone), boards.declare_zone)
        self.each(lines_of(tree.Kinds), self.declare_kinds)
        self.each(lines_of(tree.Spelling), _declare_spelling)
        self.each(rules_of(rules.FigureRule), self.declare_figure)
        self.each(rules_of(rules.TileRule), _declare_design)
        self.each(rules_of(*rules.FORMULAS, rules.EffectRule), lambda _, rule: env.values.add(rule.symbol, rule))
        self.each(lines_of(tree.Categories), _declare_categories)
        self.each(rules_of(rules.FlowRule), _declare_flow)
        self.each(lines_of(tree.Shows), lambda _, line: fields.declare_facts(line.node, scope(line.visibility)))
        self.each(lines_of(tree.Has), lambda _, line: fields.declare_state(line.node, scope(line.visibility)))
        for stated in self.stated:
            with env.report.collecting():
                for fact, value in FactReader(env, stated.visibility).facts(stated.enumeration, stated.facts).items():
                    fact.values[stated.number] = value
        return parameters

    def each(self, lines: Iterable[_Line], declare: Callable[[Environment, _Line], object]) -> None:
        for line in lines:
            with self.env.report.collecting(line.node, line.module):
                declare(self.env, line)

    def declare_kinds(self, env: Environment, line: Declared[tree.Kinds]) -> None:
        """Declare some kinds. Several lines, in several modules, may add to one type."""
        name = line.node.type
        if name.text in BUILT_IN:
            raise mistake(f"`{name.text}` is a type of the language. Choose another name.", name.place)
        enumeration = env.types.resolve(name, line.visibility) or env.types.add(
            env.symbols.define(Role.TYPE, name, line.module), Type(name.text, module=line.module)
        )
        for kind in line.node.names:
            number = env.add_kind(enumeration, env.symbols.define(Role.KIND, kind, line.module))
            self.stated.append(_StatedFacts(enumeration, number, line.node.facts, line.visibility))

    def declare_figure(self, env: Environment, rule: rules.FigureRule) -> None:
        number = env.add_kind(FIGURE_KIND, rule.symbol)
        self.stated.append(_StatedFacts(FIGURE_KIND, number, rule.node.facts, rule.visibility))


def _check_players(env: Environment) -> None:
    fewest, most = env.players
    if not 1 <= fewest <= most <= MAX_PLAYERS:
        env.players = (1, 1)  # The zones can then still be declared.
        place = env.composition.game_header.fewest.place
        raise mistake(f"A game is for 1 to {MAX_PLAYERS} players, the smaller number first.", place)


def _declare_spelling(env: Environment, line: Declared[tree.Spelling]) -> None:
    name = line.node.name
    kind = env.value_named(name, line.visibility, "kind")
    if not isinstance(kind, Const) or kind.type not in env.kinds:
        raise mistake(f"`{name.text}` is not one of your `kinds of`.", name.place)
    env.spellings.setdefault((kind.type, kind.value), []).extend(spelling.text for spelling in line.node.spellings)


def _declare_design(env: Environment, rule: rules.TileRule) -> None:
    if not re.fullmatch(r"[^\s,+/]+", rule.name) or not rule.name.isprintable():
        message = f"`{rule.name}` cannot be a tile's id: an id holds no space, comma, `+` or `/`."
        raise mistake(message, rule.node.name.place)
    env.add_kind(DESIGN, rule.symbol)


def _declare_categories(env: Environment, line: Declared[tree.Categories]) -> None:
    for name in line.node.names:
        with env.report.collecting():
            env.category(name, line.module)


def _declare_flow(env: Environment, rule: rules.FlowRule) -> None:
    frame = Frame(rule.name, rule.place)
    for node, parameter_type in zip(rule.parameters, parameter_types(rule, env), strict=True):
        origin = Origin(f"{rule.name}.{node.name.text}", rule.module, node.name.place)
        slot = Slot(node.name.text, parameter_type, origin, frame=frame)
        frame.parameters.append(slot)
        env.slots[slot] = env.symbols.define(Role.RULE_PARAMETER, node.name, rule.module)
    env.flows[rule] = Flow(frame)
