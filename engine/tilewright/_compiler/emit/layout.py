"""Gives every array its place in one of the three buffers: a game's state, the constant table, and the work space."""

from __future__ import annotations

from tilewright._compiler.code.kernel import kernel_arrays, length_of
from tilewright._compiler.lower.memory import Memory
from tilewright._compiler.passes.simplifying import Simplifier
from tilewright._kernel.bots.options import SAVED_STATES
from tilewright._program import Program, code, index_mask


def reserve_kernel_state(memory: Memory, sizes: dict[str, int]) -> None:
    """Count the kernel's large arrays towards the limit. Their sizes are known before any rule is lowered."""
    for array in kernel_arrays().values():
        if array.buffer == "state" and array.size in sizes:
            memory.reserve("state", sizes[array.size])


def lay_out(program: Program, memory: Memory, tables: dict[str, list[int]]) -> None:
    for name, values in tables.items():
        program.arrays[name] = ("table", len(program.table), len(values))
        program.table += values
    ends = {"table": len(program.table), "state": 0, "work": 0}

    def place(name: str, buffer: str, length: int) -> None:
        program.arrays[name] = (buffer, ends[buffer], length)
        ends[buffer] += length

    simplifier = Simplifier(program.sizes)
    for name, array in kernel_arrays(program.purpose).items():
        if array.buffer != "table":
            length = simplifier.value(length_of(array.size))
            assert isinstance(length, code.Int)
            place(name, array.buffer, length.value)
    for name, own in memory.arrays.items():
        place(name, own.buffer, own.length)

    # Native code reads at an index that is masked to a power of two, which must stay within the buffer.
    for buffer, start, size in program.arrays.values():
        ends[buffer] = max(ends[buffer], start + index_mask(size) + 1)
    program.table += [0] * (ends["table"] - len(program.table))

    supposes = program.sizes["SUPPOSES"]
    memory.reserve("work", supposes * ends["state"])
    place("saved_states", "work", (supposes + (SAVED_STATES if program.purpose == "search" else 1)) * ends["state"])
    program.work_size = ends["work"]

    program.initial_state = [0] * ends["state"]
    for name, values in memory.initial_values.items():
        program.initial_state[program.offset(name) : program.offset(name) + len(values)] = values
