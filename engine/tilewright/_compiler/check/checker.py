"""Checks a whole composition, and reports all its mistakes at once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from tilewright._compiler.check import forms
from tilewright._compiler.check.declarations import Declarer
from tilewright._compiler.check.expressions import formula, truth, typed
from tilewright._compiler.check.flows import Definitions
from tilewright._compiler.check.out_of_turn import OutOfTurn, out_of_turn
from tilewright._compiler.check.overrides import overridden
from tilewright._compiler.check.parameters import unknown_holes
from tilewright._compiler.check.position_sheet import position_columns, position_lines
from tilewright._compiler.check.printed import read_tile
from tilewright._compiler.check.routines import replaceable
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.check.shadows import shadows
from tilewright._compiler.check.shapes import Shape
from tilewright._compiler.check.together import check_together
from tilewright._compiler.check.world import Fact, World
from tilewright._compiler.compose.modules import Composition, Visibility
from tilewright._compiler.compose.names import Report
from tilewright._compiler.compose.rulebook import FORMULAS, Rule, Rulebook, word
from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import Expr, Flow
from tilewright._compiler.ir.primitives import EFFECT
from tilewright._compiler.ir.vocabulary import GLOBAL_WORDS, WORDS
from tilewright._compiler.syntax.node import Node
from tilewright._errors import Place, Problem, mistake
from tilewright._program import Parameter, PositionLine
from tilewright._program.types import DESIGN, FIGURE_KIND, NUMBER, PLAYER, TRUTH, ZONE, Type, list_of

MAX_TILES = 2000
MAX_FIGURES = 200


@dataclass(frozen=True, slots=True)
class Design:
    name: str
    title: str
    count: int
    shape: Shape
    place: Place


@dataclass(slots=True)
class Checked:
    world: World
    root: Flow  # its steps: the setup lines, `playable`, the game, the ending, the winners
    parameters: list[Parameter]
    designs: list[Design] = field(default_factory=list)
    figures: list[tuple[int, bool]] = field(default_factory=list)  # for each kind: how many, and whether shared
    consistent: Expr = nodes.PASS  # what a finished position that comes without its moves must meet
    position_lines: list[PositionLine] = field(default_factory=list)
    position_columns: tuple[str, ...] = ()
    out_of_turn: list[OutOfTurn] = field(default_factory=list)
    idle_readings: list[Node] = field(default_factory=list)  # their `when` does not hold
    questions: list[Expr] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def check(composition: Composition, questions: Sequence[Node] = ()) -> Checked:
    """`questions` are further formulas, which see the names of every module."""
    report = Report()
    book = Rulebook(composition, report)
    world = World(book)
    definitions = Definitions(world)
    parameters = Declarer(world, definitions).run()
    if any(_is_declaration(problem, composition) for problem in report.problems):
        report.stop_if_any()  # every use of what failed would be reported too

    for rule in book.of_kind(*FORMULAS, "effect", "event"):
        with report.going_on():
            definitions.routine(rule, rule.node.place)
    for rule in book.of_kind("flow"):
        with report.going_on():
            definitions.flow(rule, rule.node.place)
    checked = Checked(world, Flow(nodes.Frame("game", composition.game.header.place)), parameters)
    for stage in (_add_root, _add_designs, _add_figures):
        with report.going_on():
            stage(checked, definitions)
    for line in composition.of_kind("reading"):
        with report.going_on():
            if not forms.fixed(truth(line.node[1], definitions.scope(line.home)), line.node.place, "A reading"):
                checked.idle_readings.append(line.node)
    for line in composition.of_kind("out_of_turn"):
        with report.going_on():
            checked.out_of_turn.append(out_of_turn(line, definitions))
    everywhere = Visibility("", frozenset(composition.modules))
    for question in questions:
        with report.going_on():
            checked.questions.append(formula(question, definitions.scope(everywhere)))
    with report.going_on():
        definitions.refuse_unoffered_actions()
    with report.going_on():
        checked.position_lines = position_lines(composition, definitions.actions_at.get(None, []))
        checked.position_columns = position_columns(world, checked.position_lines)
    report.stop_if_any()
    check_together(checked.root)
    checked.warnings = list(
        dict.fromkeys([*composition.warnings, *report.warnings, *shadows(world), *unknown_holes(world)])
    )
    return checked


def _is_declaration(problem: Problem, composition: Composition) -> bool:
    lines = composition.of_kind("segment", "board", "replace_board", "zone", "kinds", "has", "shows", "tile", "figure")
    places = {(line.node.place.file, line.node.place.line) for line in lines}
    return problem.place is not None and (problem.place.file, problem.place.line) in places


def _add_root(checked: Checked, definitions: Definitions) -> None:
    world = checked.world
    header = world.composition.game.header
    home = Visibility(header[0].text, frozenset([header[0].text]))
    scope, place = definitions.scope(home), header.place
    setup = nodes.While(EFFECT, forms.apply(primitives.HAS_SETUP_LINES), definitions.ask(None, scope, place), place)
    checked.root.steps.append(setup)
    checked.root.steps.append(_playable(definitions, home, header))
    checked.consistent = _own_test("consistent", definitions, home, header)
    for name in ("game", "ending"):
        rule = world.book.names["flow"].find(word(name, header), home)
        if rule is None and name == "game":
            raise mistake("A game needs a `flow game`, with its order of play.", place)
        if rule and rule.node[1]:
            raise mistake(f"`flow {name}` takes no parameters.", rule.node[1].place)
        checked.root.steps.append(nodes.RunFlow(EFFECT, world.flows[rule], (), place) if rule else nodes.PASS)

    if rule := world.book.names["define"].find(word("winners", header), home):
        routine = definitions.routine(rule, place)
        if routine.parameters or routine.body.type != list_of(PLAYER):
            raise mistake("`winners` must be a `set winners of player`.", rule.node.place)
        winners: Expr = nodes.Call(routine.body.type, routine, ())
    else:
        seats = forms.apply(GLOBAL_WORDS["seats"], place=place)
        seat = forms.element_of(seats)
        winners = nodes.Best(seats.type, seat, seats, forms.apply(WORDS[PLAYER]["score"], seat), place)
    winner = forms.element_of(winners)
    checked.root.steps.append(nodes.For(EFFECT, winner, winners, forms.apply(primitives.CROWN, winner), place))


def _own_test(name: str, definitions: Definitions, home: Visibility, header: Node) -> Expr:
    """The call of a test that the engine asks by itself, or PASS if the game has none."""
    rule = definitions.book.names["test"].find(word(name, header), home)
    if rule is None or not rule.parts:
        return nodes.PASS
    routine = definitions.routine(rule, header.place)
    if routine.parameters or not routine.is_test:
        raise mistake(f"`{name}` must be a `test` with no parameters.", rule.node.place)
    return nodes.Call(TRUTH, routine, ())


def _playable(definitions: Definitions, home: Visibility, header: Node) -> Expr:
    """A game can name conditions on its tiles and players, without which it does not start."""
    holds = _own_test("playable", definitions, home, header)
    if holds is nodes.PASS:
        return holds
    place = definitions.book.names["test"].get(word("playable", header), home, "test").node.place
    return nodes.If(EFFECT, holds, nodes.PASS, forms.apply(primitives.REFUSE_TO_START, place=place))


def _count(rule: Rule, number: int, definitions: Definitions, most: int) -> int:
    (part,) = rule.parts_of("count")
    scope = definitions.scope(rule.home)
    amount = replaceable(part, scope, NUMBER)
    changes = part.replacements
    if rule.kind == "tile":  # `tile.count` stands for that of every design
        (every,) = definitions.book.every_tile.parts
        amount = _replaced(every, scope.having("design", nodes.Const(DESIGN, number)), amount)
        changes = changes + every.replacements
    place = changes[-1].line.node.place if changes else part.body.place
    count = forms.fixed(amount, place, "A count")
    if not 0 <= count <= most:
        raise mistake(f"`{part.title}` is {count}. It must be from 0 to {most}.", place)
    for drop in rule.drops:
        if forms.fixed(truth(drop.when, definitions.scope(drop.line.home)), drop.line.node.place, "A count"):
            return 0
    return count


def _replaced(part: Rule, scope: Scope, usual: Expr) -> Expr:
    return overridden(part, scope, usual, lambda change, inner: typed(change.body, inner, usual.type))


def _replace_facts(rule: Rule, owner: Type, number: int, definitions: Definitions) -> None:
    for part in rule.parts_of("fact"):
        line = part.replacements[0].line
        fact = definitions.world.members[owner].find(line.node[0][1], line.home)
        usual = fact.values.get(number, fact.default) if isinstance(fact, Fact) else None
        if not isinstance(fact, Fact) or not isinstance(usual, int):
            advice = f"Drop the {rule.kind}, and add one of your own."
            raise mistake(
                f"Only a single value that the whole {rule.kind} shows can be replaced. {advice}", line.node.place
            )
        value = _replaced(part, definitions.scope(rule.home), nodes.Const(fact.type, usual))
        fact.values[number] = forms.fixed(value, line.node.place, "What is printed")


def _add_designs(checked: Checked, definitions: Definitions) -> None:
    world = checked.world
    rules = world.book.of_kind("tile")
    for number, rule in enumerate(rules, 1):
        with world.book.report.going_on():
            shape = read_tile(world, rule, number)
            _replace_facts(rule, DESIGN, number, definitions)
            checked.designs.append(
                Design(
                    rule.name, rule.node[1].text, _count(rule, number, definitions, MAX_TILES), shape, rule.node.place
                )
            )
    total = sum(design.count for design in checked.designs)
    if total > MAX_TILES:
        raise mistake(f"A game has at most {MAX_TILES} tiles, and this one has {total}.", rules[-1].node.place)
    if rules and not any(zone.type == ZONE and not zone.per_player for zone in world.zones):
        raise mistake(
            "Tiles start in the game's first zone. Declare one: `zone bag, seen by nobody`.", rules[0].node.place
        )


def _add_figures(checked: Checked, definitions: Definitions) -> None:
    for number, rule in enumerate(checked.world.book.of_kind("figure"), 1):
        _replace_facts(rule, FIGURE_KIND, number, definitions)
        checked.figures.append((_count(rule, number, definitions, MAX_FIGURES), rule.node[2][0].text == "shared"))
