"""Chooses where bots think. Games are played in Python, which needs little compiling, but bots need speed."""

from __future__ import annotations

import threading
import weakref

from tilewright._common.threads import lock_for
from tilewright._loading import build
from tilewright._runtime.backends.native_support import CompilerFailed
from tilewright._runtime.runtime import Runtime, chosen_backend
from tilewright._service.offered_rules import ready

_compilers = threading.BoundedSemaphore(2)  # Each compiler takes a core, and some hundred megabytes.
_kept: weakref.WeakKeyDictionary[Runtime, dict[str, Runtime]] = weakref.WeakKeyDictionary()


def bot_runtime(played: Runtime, backend: str) -> Runtime:
    """Return the runtime on which the bots of a game think.

    While other games keep the compilers busy, `auto` lets the bot think in Python, where it chooses the same move.
    """

    def on(own: str) -> Runtime:
        return ready(played.selection, own, played.program.files, "search")

    with lock_for((played, backend)):
        kept = _kept.setdefault(played, {})
        if backend in kept:
            return kept[backend]
        if backend != "auto" or not _lacks_native_code(played):
            return kept.setdefault(backend, on(backend))
        if not _compilers.acquire(blocking=False):
            return on("python")
        try:
            return kept.setdefault(backend, on("native"))
        except CompilerFailed:
            return kept.setdefault(backend, on("python"))
        finally:
            _compilers.release()


def _lacks_native_code(played: Runtime) -> bool:
    if chosen_backend("auto") != "native":
        return False
    from tilewright._runtime.backends.native import is_compiled

    return not is_compiled(build(played.selection, "search", played.program.files))
