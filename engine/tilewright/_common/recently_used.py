"""Keeps the last few of some large things that threads share."""

from __future__ import annotations

import gc
import threading
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class RecentlyUsed(Generic[K, V]):
    def __init__(self, most: int) -> None:
        self.most = most
        self.items: dict[K, V] = {}  # the one that was used last comes last
        self.lock = threading.Lock()
        self.dropped = 0  # how many were dropped since the last garbage collection

    def get(self, key: K) -> V | None:
        with self.lock:
            return self.items.get(key)

    def use(self, key: K, value: V) -> None:
        with self.lock:
            self.dropped += self.items.pop(key, value) is not value
            self.items[key] = value
            while len(self.items) > self.most:
                del self.items[next(iter(self.items))]
                self.dropped += 1
            if self.dropped * 4 < self.most:
                return
            self.dropped = 0
        # What was dropped has cycles, and Python counts objects, not their sizes, so it would collect them too late.
        gc.collect()
