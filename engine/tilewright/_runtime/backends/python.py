"""The back end that is always there: it writes the integer code as Python, and runs that."""

from __future__ import annotations

import marshal
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import cast

from tilewright._common import cache
from tilewright._common.threads import room_for_a_large_tree
from tilewright._errors import within_depth
from tilewright._kernel.memory import OUT_OF_BOUNDS, Fault
from tilewright._program import Program
from tilewright._runtime.backends.machine import Host, Machine, State


class PythonMachine(Machine):
    name = "python"

    def __init__(self, program: Program, host: Host, hooks: Mapping[str, Callable[..., object]] | None = None) -> None:
        super().__init__(program, host)
        self.state: list[int] = []  # This is the state of the latest call.
        self.saved: dict[int, list[int]] = {}
        self.arrays = {
            name: program.constants(name) if buffer == "table" else [0] * length
            for name, (buffer, _, length) in program.arrays.items()
            if buffer != "state" and name != "saved_states"
        }
        supplied = {
            "save_state": self.save_state,
            "restore_state": self.restore_state,
            "call_host": self.call_host,
            "heed_signals": lambda: None,
        }
        self.globals: dict[str, object] = {"__builtins__": {"range": range}, "Fault": Fault}
        self.globals |= {**self.arrays, **supplied, **(hooks or {})}
        self.state_offsets = {name: start for name, (buffer, start, _) in program.arrays.items() if buffer == "state"}
        key = cache.digest("python", cache.engine_stamp(), program.code.digest, self.state_offsets)
        exec(marshal.loads(cache.cached(key, self.translate)), self.globals)
        self.entries = {entry: cast(Callable[..., int], self.globals[entry]) for entry in program.code.entries}

    @within_depth()
    @room_for_a_large_tree()
    def translate(self) -> bytes:
        from tilewright._program.code_text import as_python

        return marshal.dumps(compile(as_python(self.program.code.functions(), self.state_offsets), "<rules>", "exec"))

    def state_from(self, numbers: Iterable[int]) -> State:
        return list(numbers)

    def call(self, entry: str, state: State, *args: int) -> int:
        assert isinstance(state, list)
        self.state = self.globals["state"] = state
        try:
            return self.entries[entry](*args)
        except Fault as fault:
            raise self.failure(*fault.args) from None
        except IndexError:
            raise self.failure(OUT_OF_BOUNDS, 0) from None
        except RecursionError:
            with within_depth():
                raise

    def want(self, keys: Sequence[int]) -> None:
        self.arrays["wanted"][: len(keys)] = keys

    def read(self, scratch: str, start: int, stop: int) -> Sequence[int]:
        return self.arrays[scratch][start:stop]

    def fill(self, scratch: str, words: bytes) -> None:
        self.arrays[scratch][: len(words) // 4] = array("i", words).tolist()

    def call_host(self, function: int, count: int) -> int:
        return self.host(function, self.state, self.arrays["host_arguments"][:count])

    def save_state(self, copy: int) -> None:
        self.saved[copy] = self.state[:]

    def restore_state(self, copy: int) -> None:
        self.state[:] = self.saved[copy]
