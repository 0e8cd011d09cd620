"""Builds the flow that runs a whole game, from the rules that the engine asks for by their names."""

from __future__ import annotations

from typing import NamedTuple

from tilewright._compiler.check import builders
from tilewright._compiler.check.rules.rule_checker import RuleChecker
from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import PASS, Expr, Flow
from tilewright._compiler.ir.primitives import EFFECT
from tilewright._compiler.ir.vocabulary import GLOBAL_WORDS, WORDS
from tilewright._compiler.syntax import tree
from tilewright._errors import Place, mistake
from tilewright._program.types import PLAYER, TRUTH, list_of


class Root(NamedTuple):
    """The flow of a whole game, and what the game's two optional tests come to."""

    flow: Flow
    ending: int  # This is the index of the step that runs the flow `ending`.
    has_playable: bool
    consistent: Expr


def check_root(checker: RuleChecker) -> Root:
    """A game takes its setup lines, tests `playable`, runs the flows `game` and `ending`, and names its winners."""
    composition = checker.env.composition
    place = composition.game_header.place
    setup_line = checker.ask(None, checker.scope(composition.game_visibility), place)
    setup = nodes.While(EFFECT, builders.apply(primitives.HAS_SETUP_LINES), setup_line, place)
    playable = _engine_test("playable", checker, place)
    consistent = _engine_test("consistent", checker, place)
    start: Expr = PASS
    if playable:
        refusal = builders.apply(primitives.REFUSE_TO_START, place=playable.routine.place)
        start = nodes.If(EFFECT, playable, PASS, refusal)
    play, ending = _run_flow("game", checker, place), _run_flow("ending", checker, place)
    before_ending = [setup, start, play]
    steps = [*before_ending, ending, _crown_winners(checker, place)]
    return Root(Flow(nodes.Frame("game", place), steps), len(before_ending), playable is not None, consistent or PASS)


def _engine_test(name: str, checker: RuleChecker, place: Place) -> nodes.Call | None:
    """Return the call of a test that the engine asks by itself, or None if the game has no conditions for it."""
    rulebook = checker.env.rulebook
    rule = rulebook.of_game(rulebook.routines, name)
    if rule is None or not rule.parts:
        return None
    routine = checker.routine(rule, place)
    if routine.parameters or not routine.is_test:
        raise mistake(f"`{name}` must be a `test` with no parameters.", rule.place)
    return nodes.Call(TRUTH, routine, ())


def _run_flow(name: str, checker: RuleChecker, place: Place) -> Expr:
    env = checker.env
    rule = env.rulebook.of_game(env.rulebook.flows, name)
    if rule is None:
        if name == "game":
            wanted = tree.implied_name(name, env.composition.game_header)
            raise env.report.unknown(wanted, "A game needs a `flow game`, with its order of play.")
        return PASS
    if rule.node.parameters:
        raise mistake(f"`flow {name}` takes no parameters.", rule.node.parameters.place)
    return nodes.RunFlow(EFFECT, checker.flow(rule, place), (), place)


def _crown_winners(checker: RuleChecker, place: Place) -> Expr:
    """Unless the game has a `set winners`, the players with the highest score win."""
    rulebook = checker.env.rulebook
    if rule := rulebook.of_game(rulebook.routines, "winners"):
        routine = checker.routine(rule, place)
        if routine.parameters or routine.body.type != list_of(PLAYER):
            raise mistake("`winners` must be a `set winners of player`.", rule.place)
        winners: Expr = nodes.Call(routine.body.type, routine, ())
    else:
        seats = builders.apply(GLOBAL_WORDS["seats"], place=place)
        seat = builders.element_of(seats)
        winners = nodes.Best(seats.type, seat, seats, builders.apply(WORDS[PLAYER]["score"], seat), place)
    winner = builders.element_of(winners)
    return nodes.For(EFFECT, winner, winners, builders.apply(primitives.CROWN, winner), place)
