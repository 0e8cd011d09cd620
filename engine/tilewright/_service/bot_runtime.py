"""Games are played in Python, which needs little compiling; bots think on the faster back end."""

from __future__ import annotations

import threading
import weakref

from tilewright._build import build
from tilewright._play.runtime import Runtime, chosen_backend
from tilewright._service.shelf import ready
from tilewright._threads import lock_for

_compilers = threading.BoundedSemaphore(2)  # each takes a core, and some hundred megabytes
_kept: weakref.WeakKeyDictionary[Runtime, dict[str, Runtime]] = weakref.WeakKeyDictionary()


def bot_runtime(played: Runtime, backend: str) -> Runtime:
    """While other games keep the compilers busy, `auto` lets the bot think in Python, where it chooses the same."""
    selection, sources = played.selection, played.program.files
    with lock_for((played, backend)):
        kept = _kept.setdefault(played, {})
        if backend not in kept:
            needs_compiler = backend == "auto" and _lacks_native_code(played)
            if needs_compiler and not _compilers.acquire(blocking=False):
                return ready(selection, "python", sources, "search")
            try:
                kept[backend] = ready(selection, backend, sources, "search")
            finally:
                if needs_compiler:
                    _compilers.release()
        return kept[backend]


def _lacks_native_code(played: Runtime) -> bool:
    if chosen_backend("auto") != "native":
        return False
    from tilewright._backends.native import is_compiled

    return not is_compiled(build(played.selection, "search", played.program.files))
