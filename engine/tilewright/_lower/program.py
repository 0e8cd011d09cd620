"""From checked rules to a Program."""

from __future__ import annotations

import re

from tilewright._check.checker import Checked
from tilewright._check.core import PASS
from tilewright._check.forms import fixed
from tilewright._compose.sheet_tiles import headings_of
from tilewright._kernel.options import SAVED_STATES
from tilewright._lower.effects import does_nothing
from tilewright._lower.exchange import add_exchange
from tilewright._lower.flows import Flows
from tilewright._lower.link import ENTRIES, evaluate, kernel_arrays, link
from tilewright._lower.lists import is_unique
from tilewright._lower.tables import sizes_of, tables_of
from tilewright._lower.unit import Unit, Writer
from tilewright._program import Program, Purpose, index_mask


def lower(checked: Checked, purpose: Purpose) -> Program:
    """The state is laid out alike for every purpose but watching, and the actions are numbered alike for all."""
    world = checked.world
    program = Program(world.composition.game.name, world.players, purpose, sizes=sizes_of(checked))
    program.kinds, program.choices, program.categories = world.kinds, world.choices, world.categories
    program.zones, program.parameters, program.warnings = world.zones, checked.parameters, checked.warnings
    program.modules, program.files = list(world.composition.modules), world.composition.files
    program.design_places = [design.place for design in checked.designs]
    program.has_playable = checked.root.steps[1] is not PASS
    program.declared_categories = len(
        {name.text for line in world.composition.of_kind("categories") for name in line.node[0]}
    )
    program.has_consistent = checked.consistent is not PASS
    program.headings = headings_of(line.node for line in world.composition.declarations)
    program.position_lines, program.position_columns = checked.position_lines, checked.position_columns
    program.out_of_turn = [line.words for line in checked.out_of_turn]

    unit = Unit(program, world.gauges or {}, checked.root.place)
    for slot in world.slots:
        unit.stored(slot)
    _reserve_kernel_state(unit)
    flows = Flows(unit)
    flows.add_root(checked.root)
    add_exchange(unit)
    entries = program.entries = [*ENTRIES[purpose]]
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
    program.sizes["GAUGES"] = len(unit.gauges) + 1
    program.sizes["CATEGORIES"] = len(program.categories)
    program.forms = list(dict.fromkeys(action.form for ask in program.asks[1:] for action in ask.actions.values()))
    program.sizes["FORMS"] = len(program.forms)
    program.sizes["OUTCOME"] = 1 + program.sizes["SEATS"] * (1 + len(program.categories))
    program.sizes["SUPPOSES"] = unit.supposes
    tables = tables_of(checked, program) | {"ask_site": [0, *(unit.site(ask.origin.place) for ask in program.asks)]}
    if unit.watched:
        tables["action_gauge"] = [0, *(unit.gauge("action", action.origin) for action in program.actions)]
    program.sites = list(unit.sites)
    _lay_out(program, unit, tables)
    program.sizes["COPY_WORK"] = len(program.initial_state) // 2
    program.source = link(unit.source(), tuple(program.sizes.items()), tuple(entries), purpose)
    # Lines that only decide a count or a default are settled at load, and never run.
    reached = {int(number) for number in re.findall(r"(?:probe\(|close_payment\(|act_as\()(\d+)", program.source)}
    in_setup = {action.origin for action in program.asks[0].actions.values()}
    program.gauges = {n: gauge for gauge, n in unit.gauges.items() if n in reached and gauge.origin not in in_setup}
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
