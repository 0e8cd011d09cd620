"""Runs the passes over the IR that a purpose needs."""

from __future__ import annotations

from tilewright._compiler.check.checked import Checked
from tilewright._compiler.ir.analysis import Analysis
from tilewright._compiler.ir.nodes import PASS, Game, Routine
from tilewright._compiler.ir_passes.counters import add_counters
from tilewright._compiler.ir_passes.markers import erase_explanations, erase_variant_markers
from tilewright._compiler.ir_passes.playouts import defer_costly_conditions, guess_placements
from tilewright._compiler.ir_passes.rotations import use_fitting_rotations
from tilewright._compiler.ir_passes.tracing import add_tracing
from tilewright._program import Program, Purpose


def game_of(checked: Checked, purpose: Purpose) -> Game:
    """Return the IR of all that this purpose needs."""
    questions = {f"question_{index}": question for index, question in enumerate(checked.questions)}
    if purpose == "trace":  # only the tracer asks these, so games need not compile them
        questions["is_consistent"] = checked.consistent
        questions |= {f"out_of_turn_{index}": line.condition for index, line in enumerate(checked.out_of_turn)}
    routines = tuple(Routine(name, (), body) for name, body in questions.items() if body is not PASS)
    return Game(checked.root, checked.ending, routines)


def after_passes(game: Game, program: Program) -> Game:
    """Run the passes that the program's purpose needs. Their notes and counters go into the program."""
    if program.purpose == "trace":
        game, program.notes = add_tracing(erase_variant_markers(game))
        return game
    if program.purpose == "count":
        game, numbers = add_counters(erase_explanations(game))
        program.counters = {number: counter for counter, number in numbers.items()}
        return use_fitting_rotations(game)
    analysis = Analysis(program.sizes["MAX_COPIES"])
    game = defer_costly_conditions(erase_variant_markers(game), analysis)
    return guess_placements(use_fitting_rotations(erase_explanations(game)), analysis)
