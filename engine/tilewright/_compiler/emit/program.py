"""Completes a Program from the lowered rules: their actions, tables, memory and linked code."""

from __future__ import annotations

from tilewright._compiler.check.checked import Checked
from tilewright._compiler.code.kernel import ENTRIES
from tilewright._compiler.emit.layout import lay_out
from tilewright._compiler.emit.link import link
from tilewright._compiler.emit.tables import tables_of
from tilewright._compiler.lower.unit import Unit
from tilewright._program import Program, RuleCounter


def emit(program: Program, checked: Checked, unit: Unit, questions: list[str]) -> None:
    """`questions` names the functions that Python may call besides the kernel's entries."""
    _copy_from_unit(program, unit)
    tables = tables_of(checked, program)
    tables["ask_location"] = [0, *(unit.locations.number(ask.origin.place) for ask in program.asks)]
    if program.purpose == "count":
        tables["action_counter"] = _action_counters(program)
        # A setup line is no move of a game, so the lab has nothing to say of it.
        in_setup = {action.origin for action in program.setup_ask.actions.values()}
        program.counters = {n: counter for n, counter in program.counters.items() if counter.origin not in in_setup}
    program.locations = list(unit.locations.numbers)
    lay_out(program, unit.memory, tables)
    program.sizes["COPY_WORK"] = len(program.initial_state) // 2
    program.code = link(unit.functions, program, (*ENTRIES[program.purpose], *questions))


def _copy_from_unit(program: Program, unit: Unit) -> None:
    """Put into the program what lowering has numbered, and the sizes that follow from that."""
    program.actions, program.asks, program.functions = unit.actions, unit.asks, unit.host_functions
    program.variables = list(unit.memory.variables.values())
    program.forms = list(dict.fromkeys(action.form for ask in program.move_asks for action in ask.actions.values()))
    program.has_simultaneous_steps = any(frame.in_fibers for frame in unit.memory.resume_points)
    program.sizes |= {
        "ROW": 1 + max((len(action.arguments) for action in program.actions), default=0),
        "ACTIONS": len(program.actions) + 1,
        "ASKS": len(program.asks) + 1,
        "FORM_COUNT": len(program.forms),
        "COUNTERS": len(program.counters) + 1,
        "CATEGORY_COUNT": len(program.categories),
        "OUTCOME": 1 + program.sizes["SEATS"] * (1 + len(program.categories)),
        "SUPPOSES": unit.supposes,
    }


def _action_counters(program: Program) -> list[int]:
    numbers = {counter: number for number, counter in program.counters.items()}
    return [0, *(numbers[RuleCounter("action", action.origin)] for action in program.actions)]
