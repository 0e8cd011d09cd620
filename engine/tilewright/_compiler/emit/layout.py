"""Gives every array its place in one of the three buffers: a game's state, the constant table, and the work space."""

from __future__ import annotations

from tilewright._compiler.code.kernel import kernel_arrays
from tilewright._compiler.lower.memory import Memory
from tilewright._kernel.bots.options import SAVED_STATES
from tilewright._kernel.sizes import value_of
from tilewright._program import Program, index_mask
from tilewright._program.layout import ArrayLayout, Buffer


def lay_out(program: Program, memory: Memory, tables: dict[str, list[int]]) -> None:
    for name, values in tables.items():
        program.add_table(name, values)
    ends = {"table": 0, "state": 0, "work": 0}

    def place(name: str, buffer: Buffer, length: int) -> None:
        program.arrays[name] = ArrayLayout(buffer, ends[buffer], length)
        ends[buffer] += length

    for name, array in kernel_arrays(program.purpose).items():
        if array.buffer != "table":
            place(name, array.buffer, value_of(array.length, program.sizes))
    for name, own in memory.arrays.items():
        place(name, own.buffer, own.length)

    # Native code reads at an index that is masked to a power of two, which must stay within the buffer.
    for buffer, start, size in program.arrays.values():
        ends[buffer] = max(ends[buffer], start + index_mask(size) + 1)

    supposes = program.sizes["SUPPOSES"]
    memory.reserve("work", supposes * ends["state"])
    place("saved_states", "work", (supposes + (SAVED_STATES if program.purpose == "search" else 1)) * ends["state"])
    program.work_size = ends["work"]

    program.initial_state = [0] * ends["state"]
    for name, values in memory.initial_values.items():
        program.initial_state[program.offset(name) : program.offset(name) + len(values)] = values
