"""Lets threads share what is compiled: each thing is made once, and a thread waits only for what it needs."""

from __future__ import annotations

import contextlib
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_locks: weakref.WeakValueDictionary[Hashable, threading.RLock] = weakref.WeakValueDictionary()
_finding_a_lock = threading.RLock()
_large_trees = threading.BoundedSemaphore(3)


def lock_for(key: Hashable) -> threading.RLock:
    """Equal keys get the same lock, which is forgotten when nobody uses it."""
    with _finding_a_lock:
        return _locks.setdefault(key, threading.RLock())


class locked_property(Generic[T]):
    """A cached property with a lock for each instance. That of functools has one for all, or from Python 3.12 none."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self.make = make
        self.name = make.__name__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        with lock_for((id(instance), self.name)):
            if self.name not in vars(instance):
                vars(instance)[self.name] = self.make(instance)
            value: T = vars(instance)[self.name]
            return value


@contextlib.contextmanager
def room_for_a_large_tree() -> Iterator[None]:
    """A program's code takes tens of megabytes. Threads share one interpreter, so more at once gain nothing."""
    with _large_trees:
        yield
