"""The fast back end: machine code from LLVM, kept in the cache."""

from __future__ import annotations

import ctypes
import struct
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence

from llvmlite import binding

from tilewright._common import cache
from tilewright._common.threads import room_for_a_large_tree
from tilewright._errors import Problem, within_depth
from tilewright._program import Program
from tilewright._runtime.backends import llvm_compiler, native_support
from tilewright._runtime.backends.machine import Host, Machine, State
from tilewright._runtime.backends.native_calls import CALLBACKS, EXTRA_WORDS, FAILED, FAULT_WORDS


def is_compiled(program: Program) -> bool:
    return cache.read(_cache_key(program)) is not None


def _cache_key(program: Program) -> str:
    return cache.digest("native", cache.engine_stamp(), llvm_compiler.processor(), program.code.digest, program.arrays)


def _compile(program: Program) -> bytes:
    from tilewright._runtime.backends.llvm_text import translate

    with within_depth(), room_for_a_large_tree():
        text = translate(program)
    if not native_support.compiles_in_child:
        return llvm_compiler.object_code(text)
    try:
        return llvm_compiler.object_code_from_child(text)
    except OSError as error:
        message = f"The native compiler failed ({error}). Try again, or choose the back end `python`."
        raise native_support.CompilerFailed(Problem(message)) from None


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
        code = cache.cached(_cache_key(program), lambda: _compile(program))
        self.engine = binding.create_mcjit_compiler(binding.parse_assembly(""), llvm_compiler.target_machine())
        self.engine.add_object_file(binding.ObjectFileRef.from_data(code))
        self.engine.finalize_object()
        self.addresses = {entry: self.engine.get_function_address(f"tw_{entry}") for entry in program.code.entries}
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
            raise error or self.failure(*self.work[-EXTRA_WORDS:][:FAULT_WORDS])
        return result

    def call_host(self, function: int, count: int) -> int:
        try:
            return self.host(function, self.running, self.read("host_arguments", 0, count))
        except BaseException as error:  # it cannot pass through machine code
            self.host_error = error
            return FAILED

    def listen(self) -> Iterator[int]:
        """Let machine code ask whether a Ctrl-C has come.

        A waiting signal is raised as soon as Python runs. A generator, unlike a function, is within its `try` by then.
        """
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
        offset = self.program.offset(scratch)
        return self.work[offset + start : offset + stop]

    def fill(self, scratch: str, words: bytes) -> None:
        offset = self.program.offset(scratch)
        self.work[offset : offset + len(words) // 4] = array("i", words)
