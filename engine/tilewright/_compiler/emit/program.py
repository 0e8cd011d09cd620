"""Takes checked rules through the passes, lowering and linking, to a Program."""

from __future__ import annotations

from tilewright._compiler.check.checked import Checked
from tilewright._compiler.code.kernel import ENTRIES
from tilewright._compiler.emit.data import program_data
from tilewright._compiler.emit.layout import lay_out, reserve_kernel_state
from tilewright._compiler.emit.link import link
from tilewright._compiler.emit.tables import tables_of
from tilewright._compiler.ir.analysis import Analysis
from tilewright._compiler.ir.nodes import PASS, Game, Routine
from tilewright._compiler.lower.game import lower
from tilewright._compiler.lower.unit import Unit
from tilewright._compiler.passes.counters import add_counters
from tilewright._compiler.passes.fuel import add_fuel
from tilewright._compiler.passes.markers import erase_changes, erase_explanations
from tilewright._compiler.passes.playouts import defer_costly_conditions, guess_placements
from tilewright._compiler.passes.rotations import use_fitting_rotations
from tilewright._compiler.passes.tracing import add_tracing
from tilewright._program import Program, Purpose, RuleCounter


def compile_program(checked: Checked, purpose: Purpose) -> Program:
    """The actions are numbered alike for every purpose, and the state is laid out alike for all but counting."""
    program = program_data(checked, purpose)
    program.questions = [question.type for question in checked.questions]
    game = after_passes(game_of(checked, purpose), program)

    unit = Unit(program, game.root.frame.place)
    for slot in checked.slots:
        unit.memory.variable(slot)
    reserve_kernel_state(unit.memory, program.sizes)
    lower(game, unit)
    functions = add_fuel(unit.functions, program.sizes, unit.locations)

    _take_over(program, unit)
    tables = tables_of(checked, program)
    tables["ask_location"] = [0, *(unit.locations.number(ask.origin.place) for ask in program.asks)]
    if purpose == "count":
        tables["action_counter"] = _action_counters(program)
        # A setup line is no move of a game, so the lab has nothing to say of it.
        in_setup = {action.origin for action in program.asks[0].actions.values()}
        program.counters = {n: counter for n, counter in program.counters.items() if counter.origin not in in_setup}
    program.locations = list(unit.locations.numbers)
    lay_out(program, unit.memory, tables)
    program.sizes["COPY_WORK"] = len(program.initial_state) // 2
    program.code = link(functions, program, (*ENTRIES[purpose], *(question.name for question in game.questions)))
    return program


def game_of(checked: Checked, purpose: Purpose) -> Game:
    """Return the IR of all that this purpose needs."""
    questions = {f"question_{index}": question for index, question in enumerate(checked.questions)}
    if purpose == "trace":  # only the tracer asks these, so games need not compile them
        questions["is_consistent"] = checked.consistent
        questions |= {f"out_of_turn_{index}": line.condition for index, line in enumerate(checked.out_of_turn)}
    return Game(checked.root, tuple(Routine(name, (), body) for name, body in questions.items() if body is not PASS))


def after_passes(game: Game, program: Program) -> Game:
    """Run the passes that the program's purpose needs. Their notes and counters go into the program."""
    if program.purpose == "trace":
        game, program.notes = add_tracing(erase_changes(game))
        return game
    if program.purpose == "count":
        game, numbers = add_counters(erase_explanations(game))
        program.counters = {number: counter for counter, number in numbers.items()}
        return use_fitting_rotations(game)
    analysis = Analysis(program.sizes["MAX_COPIES"])
    game = defer_costly_conditions(erase_changes(game), analysis)
    return guess_placements(use_fitting_rotations(erase_explanations(game)), analysis)


def _take_over(program: Program, unit: Unit) -> None:
    """Put into the program what lowering has numbered, and the sizes that follow from that."""
    program.actions, program.asks, program.functions = unit.actions, unit.asks, unit.host_functions
    program.variables = list(unit.memory.variables.values())
    program.forms = list(dict.fromkeys(action.form for ask in program.asks[1:] for action in ask.actions.values()))
    program.has_simultaneous_steps = any(frame.in_fibers for frame in unit.memory.resume_points)
    program.sizes |= {
        "ROW": 1 + max((len(action.arguments) for action in program.actions), default=0),
        "ACTIONS": len(program.actions) + 1,
        "ASKS": len(program.asks) + 1,
        "FORMS": len(program.forms),
        "COUNTERS": len(program.counters) + 1,
        "CATEGORIES": len(program.categories),
        "OUTCOME": 1 + program.sizes["SEATS"] * (1 + len(program.categories)),
        "SUPPOSES": unit.supposes,
    }


def _action_counters(program: Program) -> list[int]:
    numbers = {counter: number for number, counter in program.counters.items()}
    return [0, *(numbers[RuleCounter("action", action.origin)] for action in program.actions)]
