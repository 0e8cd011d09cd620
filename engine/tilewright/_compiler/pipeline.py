"""The compiler's entries. They take a selection of rules through the stages, one after the other."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tilewright._compiler.check.checked import Checked
from tilewright._compiler.check.checker import CheckResult, Question, check
from tilewright._compiler.code_passes.fuel import add_fuel
from tilewright._compiler.compose.composer import compose
from tilewright._compiler.emit.data import program_data
from tilewright._compiler.emit.program import emit
from tilewright._compiler.ir_passes.schedule import after_passes, game_of
from tilewright._compiler.lower.game import lower
from tilewright._errors import within_depth
from tilewright._plugins import catalogue
from tilewright._program import Program, Purpose
from tilewright._selection import Selection


def analyze(selection: Selection, sources: Mapping[str, bytes] | None = None) -> CheckResult:
    """Return the mistakes and the symbols of some rules, as an editor needs them.

    `sources` stand in for the files of the same paths. This raises only if the files cannot be put together at all.
    """
    return check(compose(selection, catalogue(), sources=sources), all_symbols=True)


def checked_rules(
    selection: Selection, sources: Mapping[str, bytes] | None = None, questions: Sequence[Question] = ()
) -> Checked:
    """Return the checked rules, or raise all their mistakes."""
    return check(compose(selection, catalogue(), sources=sources), questions).require_checked()


@within_depth()
def compiled(checked: Checked, purpose: Purpose) -> Program:
    """Take checked rules through the remaining stages.

    The actions are numbered alike for every purpose, and the state is laid out alike for all but `count`.
    """
    program = program_data(checked, purpose)
    game = after_passes(game_of(checked, purpose), program)
    unit = lower(game, checked.slots, program)
    unit.functions = add_fuel(unit.functions, program.sizes, unit.locations)
    emit(program, checked, unit, [question.name for question in game.questions])
    return program
