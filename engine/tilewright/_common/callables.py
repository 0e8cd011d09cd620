"""A bot or a function that a program hands in as a plain callable, with no plugin around it."""

from __future__ import annotations

import functools
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tilewright._errors import UsageError, shortened


@dataclass(frozen=True, slots=True, eq=False)
class UserCallable:
    """It reaches other processes by value, so a lambda or a notebook's function does too."""

    call: Callable[..., Any]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UserCallable) and other.call is self.call

    def __hash__(self) -> int:
        return id(self.call)

    def __repr__(self) -> str:
        return "UserCallable"  # the keys of the cache are made from this, and compiling does not depend on the code

    def __reduce__(self) -> tuple[object, ...]:
        import cloudpickle

        try:
            return _unpickled, (cloudpickle.dumps(self.call),)
        except Exception as error:  # a user's object may raise anything
            cause = f"`{name_of(self.call)}` cannot be sent to another process ({shortened(str(error))})"
            raise UsageError(f"{cause}. Use jobs=1, or let it open its files and connections by itself.") from None


@functools.lru_cache(maxsize=32)
def _unpickled(data: bytes) -> UserCallable:
    """Return the same object for each task, so that a worker loads the rules only once."""
    return UserCallable(pickle.loads(data))


def name_of(call: Callable[..., Any]) -> str:
    inner = call.func if isinstance(call, functools.partial) else call
    return str(getattr(inner, "__name__", type(inner).__name__)).strip("<>")
