"""Arithmetic that fails when it goes wrong, and other checks of a value."""

from __future__ import annotations

from tilewright._kernel.memory import DIVISION_BY_ZERO, IS_NONE, OVERFLOW, Fault
from tilewright._program.types import LARGEST_NUMBER


def checked(number: int, location: int) -> int:
    """Return the number, which must fit into 32 bits."""
    if number > LARGEST_NUMBER or number < -LARGEST_NUMBER:
        raise Fault(OVERFLOW, location)
    return number


def divisor(number: int, location: int) -> int:
    if number == 0:
        raise Fault(DIVISION_BY_ZERO, location)
    return number


def present(thing: int, location: int) -> int:
    """Return the thing, which must not be none."""
    if thing == 0:
        raise Fault(IS_NONE, location)
    return thing


def fail(fault: int, location: int) -> int:
    raise Fault(fault, location)


def magnitude(number: int) -> int:
    return number if number > 0 else -number
