"""Spreads work over processes, keeping its order."""

from __future__ import annotations

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from tilewright._errors import TilewrightError

T = TypeVar("T")
R = TypeVar("R")


def in_chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


def ordered_map(work: Callable[[T], R], tasks: Iterable[T], jobs: int) -> Iterator[R]:
    """Only a few tasks are under way at a time, so memory does not grow with their number."""
    if jobs == 1:
        yield from map(work, tasks)
        return
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import get_context

    # Ctrl-C reaches the workers too; only the parent should act on it.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    pending: deque[Future[R]] = deque()
    try:
        for task in tasks:
            pending.append(pool.submit(work, task))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise TilewrightError("A worker process died, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)
