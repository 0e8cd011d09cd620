"""Knows which modules make up the kernel, and gives their arrays and their functions as integer code."""

from __future__ import annotations

import functools
from types import ModuleType

from tilewright._compiler.code.kernel_source import KernelError, read_functions
from tilewright._kernel import arithmetic, budget, hashing, memory, operators
from tilewright._kernel.board import cells, features, pieces
from tilewright._kernel.bots import contest, counters, greedy, options, tree
from tilewright._kernel.play import dealing, driver, moves, scores
from tilewright._kernel.words import of_cells, of_features, of_players, of_tiles
from tilewright._program import Purpose
from tilewright._program.code import Function

_IN_EVERY_PROGRAM = (
    *(arithmetic, budget, hashing, operators, cells, features, pieces, moves, scores, dealing, driver),
    *(of_cells, of_features, of_players, of_tiles),
)
_BY_PURPOSE = {"search": (options, greedy, tree, contest), "count": (counters,)}
ENTRIES = {
    "play": driver.ENTRIES,
    "trace": driver.TRACED_ENTRIES,
    "search": driver.ENTRIES + contest.ENTRIES,
    "count": counters.ENTRIES,
}


def _modules(purpose: Purpose) -> tuple[ModuleType, ...]:
    return _IN_EVERY_PROGRAM + _BY_PURPOSE.get(purpose, ())


@functools.cache
def kernel_arrays(purpose: Purpose = "play") -> dict[str, memory.Array]:
    names = (item for module in (memory, *_modules(purpose)) for item in vars(module).items())
    return {name: value for name, value in names if isinstance(value, memory.Array)}


@functools.cache
def kernel_functions(purpose: Purpose = "play") -> dict[str, Function]:
    functions: dict[str, Function] = {}
    owners = dict.fromkeys(kernel_arrays(purpose), "an array")
    for module in _modules(purpose):
        for function in read_functions(module):
            if function.name in owners:
                clash = f"`{function.name}` in {module.__name__} is also the name of {owners[function.name]}"
                raise KernelError(f"{clash}. The kernel has one namespace, so rename one of them.")
            functions[function.name], owners[function.name] = function, f"a function in {module.__name__}"
    return functions
