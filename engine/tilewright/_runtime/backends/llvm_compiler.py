"""Compiles LLVM's text form to machine code. As a script, it does so from standard input to standard output.

It imports nothing of tilewright, so that it starts soon.
"""

from __future__ import annotations

import functools
import os
import subprocess
import sys
from typing import Any

from llvmlite import binding


@functools.cache
def processor() -> tuple[str, str, str, object]:
    """Return what machine code depends on: the processor's triple, name and features, and LLVM's version."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    try:
        features = binding.get_host_cpu_features().flatten()
    except RuntimeError:  # some platforms cannot tell
        features = ""
    return binding.get_process_triple(), binding.get_host_cpu_name(), features, binding.llvm_version_info


def target_machine() -> Any:
    triple, cpu, features, _ = processor()
    return binding.Target.from_triple(triple).create_target_machine(cpu=cpu, features=features, opt=2, jit=True)


def object_code(text: str) -> bytes:
    target, module = target_machine(), binding.parse_assembly(text)
    module.triple, module.data_layout = target.triple, str(target.target_data)
    module.verify()
    options = binding.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
    builder = binding.create_pass_builder(target, options)
    builder.getModulePassManager().run(module, builder)
    return bytes(target.emit_object(module))


def object_code_from_child(text: str) -> bytes:
    """Compile in a process of its own, and raise OSError if that fails."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-P", __file__], input=text.encode(), capture_output=True, env=environment)
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise OSError(last_words or f"its exit status was {done.returncode}")
    return done.stdout


if __name__ == "__main__":
    sys.stdout.buffer.write(object_code(sys.stdin.buffer.read().decode()))
