"""Runs the service's work off the event loop."""

from __future__ import annotations

import ctypes
import gc
import math
import platform
import sys
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

T = TypeVar("T")
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def tune_for_threads() -> None:
    """Tune the interpreter and the allocator for a process that does nothing but serve."""
    sys.setswitchinterval(0.001)  # A request needs the interpreter often, so a compile must soon hand it over.
    gc.freeze()  # A collection stops all threads, and is shorter if it leaves out what stays anyway.
    if platform.libc_ver()[0] == "glibc":
        # Otherwise each thread has a heap of its own, which stays as large as it once was.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 128 * 1024)


async def in_thread(work: Callable[..., T], *arguments: object) -> T:
    """Call a function in a thread.

    The threads have no limit, as requests that wait for one game's compile would otherwise take them all.
    """
    return await to_thread.run_sync(work, *arguments, limiter=CapacityLimiter(math.inf))
