"""Spreads work over processes or a cluster, keeping its order."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from types import ModuleType
from typing import TypeVar

from tilewright._common.arguments import number_within
from tilewright._errors import TilewrightError

T = TypeVar("T")
R = TypeVar("R")
_HIDING = threading.Lock()
_ORIGIN = ("__file__", "__spec__")
_MAX_DEATHS = 3  # We give up when the pool dies so many times with no task finished in between.


def in_chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


@dataclass(frozen=True, slots=True)
class Workers:
    """Where work is done: in this process, in `jobs` processes, or on the cluster of a Dask scheduler."""

    jobs: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        number_within(self.jobs, "jobs", 1, 60)  # Windows cannot wait for more processes.

    def map(self, work: Callable[[T], R], tasks: Iterable[T]) -> Generator[R, None, None]:
        """Yield the results in order. Only a few tasks are under way at a time, so memory stays flat.

        `work` must be importable, as the workers do not run the caller's script.
        """
        if self.scheduler is not None:
            from tilewright._workers.cluster import on_cluster

            yield from on_cluster(self.scheduler, work, tasks)
        elif self.jobs == 1:
            yield from map(work, tasks)
        else:
            yield from _in_processes(self.jobs, work, iter(tasks))


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_processes(jobs: int, work: Callable[[T], R], tasks: Iterator[T]) -> Iterator[R]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    def submitted(task: T) -> Future[R]:
        with _main_module_hidden():  # Processes start as tasks are submitted.
            return pool.submit(work, task)

    unfinished: deque[T] = deque()
    deaths = 0
    while deaths < _MAX_DEATHS:
        others = set(active_children())
        pool = ProcessPoolExecutor(jobs, get_context("spawn"), _serve_the_parent)
        try:
            futures = deque(map(submitted, unfinished))
            while True:
                for task in islice(tasks, 2 * jobs + 1 - len(futures)):
                    unfinished.append(task)
                    futures.append(submitted(task))
                if not futures:
                    return
                result = futures.popleft().result()
                unfinished.popleft()
                deaths = 0
                yield result
        except BrokenExecutor:
            deaths += 1
        finally:
            for child in set(active_children()) - others if unfinished else ():
                child.terminate()
            pool.shutdown(cancel_futures=True)
    raise TilewrightError("The worker processes keep dying, perhaps for lack of memory. Try fewer --jobs.")


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """Hide the caller's script, which a new process would otherwise run again."""
    with _HIDING:
        main = sys.modules["__main__"]
        stand_in = ModuleType("__main__")
        vars(stand_in).update({name: value for name, value in vars(main).items() if name not in _ORIGIN})
        sys.modules["__main__"] = stand_in
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def _serve_the_parent() -> None:
    """Make a worker leave Ctrl-C to its parent, and end when its parent does."""
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
