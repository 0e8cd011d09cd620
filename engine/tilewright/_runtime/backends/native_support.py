"""Whether the native back end can run here. Importing this does not load LLVM."""

from __future__ import annotations

import functools
import re
from importlib.util import find_spec

from tilewright._common.extras import install_command
from tilewright._errors import RulesError

OLDEST_LLVMLITE = (0, 45)
# A service sets this. While LLVM compiles, llvmlite lets no other thread load or free code, and afterwards it keeps
# some of the memory for ever. A child process does neither to its parent.
compiles_in_child = False
_INSTEAD = "Choose the back end `python`, which gives the same results"


class CompilerFailed(RulesError):
    """The child process gave no code. It may have been killed for want of memory."""


@functools.cache
def why_not_native() -> str | None:
    if find_spec("llvmlite") is None:
        return f"The native back end is not installed. Run: {install_command('native')}"
    try:
        return _why_too_old() or _why_code_cannot_run()
    except Exception as error:  # a damaged or foreign library may raise anything
        return (
            f"The native back end needs llvmlite, which does not load ({type(error).__name__}: {error}). "
            f"{_INSTEAD}, or uninstall llvmlite and run: {install_command('native')}"
        )


def _why_too_old() -> str | None:
    from llvmlite import __version__ as version

    if tuple(map(int, re.findall("[0-9]+", version)[:2])) >= OLDEST_LLVMLITE:
        return None
    return (
        f"The native back end needs llvmlite {'.'.join(map(str, OLDEST_LLVMLITE))} or later, and this is {version}. "
        f"{_INSTEAD}, or run: {install_command('native')}"
    )


def _why_code_cannot_run() -> str | None:
    import ctypes

    from llvmlite import binding

    from tilewright._runtime.backends import llvm_compiler

    llvm_compiler.processor()
    try:
        binding.check_jit_execution()
        ctypes.CFUNCTYPE(None)(lambda: None)  # a way back into Python takes executable memory too
    except (OSError, MemoryError):
        return (
            "The native back end needs executable memory, which this system forbids, "
            f"as SELinux or systemd's MemoryDenyWriteExecute can. {_INSTEAD}, or lift that rule."
        )
    return None
