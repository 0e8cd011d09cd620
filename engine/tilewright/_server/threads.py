"""Runs the service's work off the event loop."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

T = TypeVar("T")


async def in_thread(work: Callable[..., T], *arguments: object) -> T:
    """There is no limit, as requests that wait for one game's compile would otherwise take all the threads."""
    return await to_thread.run_sync(work, *arguments, limiter=CapacityLimiter(math.inf))
