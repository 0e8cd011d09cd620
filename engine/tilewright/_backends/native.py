"""The fast back end: machine code from LLVM, kept in the cache."""

from __future__ import annotations

import ctypes
import struct
import threading
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from llvmlite import binding

from tilewright import _cache
from tilewright._backends.llvm_text import CALLBACKS, EXTRA_WORDS, FAILED, HOST_AT, translate
from tilewright._backends.machine import Host, Machine, State
from tilewright._errors import within_depth
from tilewright._program import Program

_LLVM_LOCK = threading.Lock()


def _target() -> tuple[Any, str]:
    """A machine for this processor, and what tells its code from another's."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    try:
        features = binding.get_host_cpu_features().flatten()
    except RuntimeError:  # some platforms cannot tell
        features = ""
    cpu, triple = binding.get_host_cpu_name(), binding.get_process_triple()
    machine = binding.Target.from_triple(triple).create_target_machine(cpu=cpu, features=features, opt=2, jit=True)
    return machine, f"{binding.llvm_version_info} {triple} {cpu} {features}"


@within_depth()
def _compile(program: Program, target: Any) -> bytes:
    module = binding.parse_assembly(translate(program, program.entries))
    module.triple, module.data_layout = target.triple, str(target.target_data)
    module.verify()
    options = binding.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
    builder = binding.create_pass_builder(target, options)
    builder.getModulePassManager().run(module, builder)
    return bytes(target.emit_object(module))


class NativeMachine(Machine):
    name = "native"

    def __init__(self, program: Program, host: Host) -> None:
        super().__init__(program, host)
        self.table = array("i", program.table)
        self.work = array("i", bytes(4 * (program.work_size + EXTRA_WORDS)))
        self.running: State = self.table  # the state, while a call is under way
        self.host_error: BaseException | None = None
        self.listener = self.listen()
        next(self.listener)
        self.callbacks = {
            "call_host": ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)(self.call_host),
            "heed_signals": ctypes.CFUNCTYPE(ctypes.c_int64)(self.listener.__next__),
        }
        for name, callback in self.callbacks.items():
            slot = memoryview(self.work)[program.work_size + CALLBACKS[name] :]
            struct.pack_into("P", slot, 0, ctypes.cast(callback, ctypes.c_void_p).value)
        self.buffers = tuple(ctypes.c_void_p(buffer.buffer_info()[0]) for buffer in (self.table, self.work))
        self.wanted_at = 4 * program.offset("wanted")
        self.packers = [struct.Struct(f"{count}i").pack_into for count in range(program.sizes["ROW"] + 1)]
        with _LLVM_LOCK:
            target, signature = _target()
            key = _cache.digest("native", _cache.engine_stamp(), signature, program.source, program.arrays)
            code = _cache.cached(key, lambda: _compile(program, target))
            self.engine = binding.create_mcjit_compiler(binding.parse_assembly(""), target)
            self.engine.add_object_file(binding.ObjectFileRef.from_data(code))
            self.engine.finalize_object()
            self.addresses = {entry: self.engine.get_function_address(f"tw_{entry}") for entry in program.entries}
        self.functions: dict[str, Callable[..., int]] = {}

    def state_from(self, numbers: Iterable[int]) -> State:
        return array("i", numbers)

    def call(self, entry: str, state: State, *args: int) -> int:
        function = self.functions.get(entry)
        if function is None:
            signature = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 3, *[ctypes.c_int64] * len(args))
            function = self.functions[entry] = signature(self.addresses[entry])
        assert isinstance(state, array)
        self.running = state
        result = function(state.buffer_info()[0], *self.buffers, *args)
        if result == FAILED:
            error, self.host_error = self.host_error, None
            raise error or self.failure(*self.work[-EXTRA_WORDS:][:HOST_AT])
        return result

    def call_host(self, function: int, count: int) -> int:
        try:
            return self.host(function, self.running, self.read("host_arguments", 0, count))
        except BaseException as error:  # it cannot pass through machine code
            self.host_error = error
            return FAILED

    def listen(self) -> Iterator[int]:
        """A waiting signal is raised as soon as Python runs. Unlike a function, this is within its `try` by then."""
        answer = 0
        while True:
            try:
                yield answer
                while True:
                    yield 0
            except GeneratorExit:
                return
            except BaseException as error:  # it cannot pass through machine code
                self.host_error, answer = error, FAILED

    def want(self, keys: Sequence[int]) -> None:
        self.packers[len(keys)](self.work, self.wanted_at, *keys)

    def read(self, scratch: str, start: int, stop: int) -> Sequence[int]:
        offset = self.program.arrays[scratch][1]
        return self.work[offset + start : offset + stop]

    def fill(self, scratch: str, words: bytes) -> None:
        offset = self.program.offset(scratch)
        self.work[offset : offset + len(words) // 4] = array("i", words)
