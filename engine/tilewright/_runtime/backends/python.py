"""The back end that is always there: it writes the integer code as Python, and runs that."""

from __future__ import annotations

import marshal
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from tilewright._common import cache
from tilewright._common.threads import room_for_a_large_tree
from tilewright._errors import within_depth
from tilewright._kernel.memory import OUT_OF_BOUNDS, Fault
from tilewright._program import Program
from tilewright._program.code_text import as_python
from tilewright._runtime.backends.machine import Host, Machine, State


class PythonMachine(Machine):
    name = "python"

    def __init__(self, program: Program, host: Host, hooks: Mapping[str, Callable[..., object]] | None = None) -> None:
        super().__init__(program, host)
        self.saved: dict[int, list[int]] = {}
        self.scope: dict[str, Any] = {"__builtins__": {"range": range}, "Fault": Fault, **(hooks or {})}
        self.scope |= {"save_state": self.save_state, "restore_state": self.restore_state, "call_host": self.call_host}
        self.scope["heed_signals"] = lambda: None
        self.scope |= {"trace_list": lambda *values: list(values), "trace_append": list.append}
        for name, (buffer, _, length) in program.arrays.items():
            if buffer != "state" and name != "saved_states":
                self.scope[name] = program.constants(name) if buffer == "table" else [0] * length
        self.state_offsets = {name: start for name, (buffer, start, _) in program.arrays.items() if buffer == "state"}
        key = cache.digest("python", cache.engine_stamp(), program.code.digest, self.state_offsets)
        exec(marshal.loads(cache.cached(key, self.translate)), self.scope)

    @within_depth()
    @room_for_a_large_tree()
    def translate(self) -> bytes:
        return marshal.dumps(compile(as_python(self.program.code.functions(), self.state_offsets), "<rules>", "exec"))

    def state_from(self, numbers: Iterable[int]) -> State:
        return list(numbers)

    def call(self, entry: str, state: State, *args: int) -> int:
        self.scope["state"] = state
        try:
            result: int = self.scope[entry](*args)
        except Fault as fault:
            raise self.failure(*fault.args) from None
        except IndexError:
            raise self.failure(OUT_OF_BOUNDS, 0) from None
        except RecursionError:
            with within_depth():
                raise
        return result

    def want(self, keys: Sequence[int]) -> None:
        self.scope["wanted"][: len(keys)] = keys

    def read(self, scratch: str, start: int, stop: int) -> Sequence[int]:
        numbers: list[int] = self.scope[scratch][start:stop]
        return numbers

    def fill(self, scratch: str, words: bytes) -> None:
        self.scope[scratch][: len(words) // 4] = array("i", words).tolist()

    def call_host(self, function: int, count: int) -> int:
        return self.host(function, self.scope["state"], self.scope["host_arguments"][:count])

    def save_state(self, copy: int) -> None:
        self.saved[copy] = self.scope["state"][:]

    def restore_state(self, copy: int) -> None:
        self.scope["state"][:] = self.saved[copy]
