"""From checked rules to a Program."""

from __future__ import annotations

import re

from tilewright._compiler.check.checker import Checked
from tilewright._compiler.check.forms import fixed
from tilewright._compiler.emit.data import program_data
from tilewright._compiler.emit.link import ENTRIES, evaluate, kernel_arrays, link
from tilewright._compiler.emit.tables import tables_of
from tilewright._compiler.lower.effects import does_nothing
from tilewright._compiler.lower.exchange import add_exchange
from tilewright._compiler.lower.flows import Flows
from tilewright._compiler.lower.lists import is_unique
from tilewright._compiler.lower.unit import Unit, Writer
from tilewright._kernel.bots.options import SAVED_STATES
from tilewright._program import Program, Purpose, index_mask
from tilewright._program.code import Code


def lower(checked: Checked, purpose: Purpose) -> Program:
    """The state is laid out alike for every purpose but watching, and the actions are numbered alike for all."""
    world = checked.world
    program = program_data(checked, purpose)
    unit = Unit(program, world.counters or {}, checked.root.place)
    for slot in world.slots:
        unit.stored(slot)
    _reserve_kernel_state(unit)
    flows = Flows(unit)
    flows.add_root(checked.root)
    add_exchange(unit)
    entries = [*ENTRIES[purpose]]
    questions = {f"question_{index}": question for index, question in enumerate(checked.questions)}
    program.questions = [question.type for question in checked.questions]
    if purpose == "trace":  # only the tracer asks these, so games need not compile them
        questions |= {"is_consistent": checked.consistent} if program.has_consistent else {}
        questions |= {f"out_of_turn_{index}": line.condition for index, line in enumerate(checked.out_of_turn)}
    for name, question in questions.items():
        out = Writer(unit)
        out("enter(0)", f"return {flows.effects.formulas.value(question, {})}")
        entries.append(unit.function([], out, name))

    program.variables = list(unit.slots.values())
    program.sizes["ROW"] = 1 + max((len(action.arguments) for action in program.actions), default=0)
    program.sizes["ACTIONS"] = len(program.actions) + 1
    program.sizes["ASKS"] = len(program.asks) + 1
    program.sizes["COUNTERS"] = len(unit.counters) + 1
    program.sizes["CATEGORIES"] = len(program.categories)
    program.forms = list(dict.fromkeys(action.form for ask in program.asks[1:] for action in ask.actions.values()))
    program.sizes["FORMS"] = len(program.forms)
    program.sizes["OUTCOME"] = 1 + program.sizes["SEATS"] * (1 + len(program.categories))
    program.sizes["SUPPOSES"] = unit.supposes
    tables = tables_of(checked, program) | {"ask_site": [0, *(unit.site(ask.origin.place) for ask in program.asks)]}
    if unit.watched:
        tables["action_counter"] = [0, *(unit.counter("action", action.origin) for action in program.actions)]
    program.locations = list(unit.sites)
    _lay_out(program, unit, tables)
    program.sizes["COPY_WORK"] = len(program.initial_state) // 2
    program.code = Code(link(unit.source(), tuple(program.sizes.items()), tuple(entries), purpose), tuple(entries))
    # Lines that only decide a count or a default are settled at load, and never run.
    reached = {int(number) for number in re.findall(r"(?:probe\(|close_payment\(|act_as\()(\d+)", program.code.source)}
    in_setup = {action.origin for action in program.asks[0].actions.values()}
    program.counters = {
        n: counter for counter, n in unit.counters.items() if n in reached and counter.origin not in in_setup
    }
    for remembered in (fixed, does_nothing, is_unique):
        remembered.cache_clear()  # their keys would keep the checked rules in memory
    return program


def _reserve_kernel_state(unit: Unit) -> None:
    """Its arrays by tile and by segment make up nearly all of it, and their sizes are known before any rule is."""
    for array in kernel_arrays().values():
        if array.buffer == "state" and array.size in unit.program.sizes:
            unit.reserve("state", unit.program.sizes[array.size])


def _lay_out(program: Program, unit: Unit, tables: dict[str, list[int]]) -> None:
    for name, values in tables.items():
        program.arrays[name] = ("table", len(program.table), len(values))
        program.table += values
    ends = {"state": 0, "work": 0}

    def place(name: str, buffer: str, length: int) -> None:
        program.arrays[name] = (buffer, ends[buffer], length)
        ends[buffer] += length

    for name, array in kernel_arrays(program.purpose).items():
        if array.buffer != "table":
            place(name, array.buffer, evaluate(array.size, program.sizes))
    for name, (buffer, length) in unit.arrays.items():
        place(name, buffer, length)
    # Native code reads at an index that is masked to a power of two, which must stay within the buffer.
    ends["table"] = len(program.table)
    for buffer, start, length in program.arrays.values():
        ends[buffer] = max(ends[buffer], start + index_mask(length) + 1)
    program.table += [0] * (ends["table"] - len(program.table))
    start = ends["work"]
    copies = unit.supposes + (SAVED_STATES if program.purpose == "search" else 1)
    unit.reserve("work", unit.supposes * ends["state"])
    program.arrays["saved_states"] = ("work", start, copies * ends["state"])
    program.work_size = start + program.arrays["saved_states"][2]

    program.initial_state = [0] * ends["state"]
    for name, values in unit.initial.items():
        program.initial_state[program.offset(name) : program.offset(name) + len(values)] = values
