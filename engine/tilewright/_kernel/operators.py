"""The language's operators. Those that can fail take the location of their line in the rules."""

from __future__ import annotations

from collections.abc import Iterator

from tilewright._kernel.arithmetic import checked, divisor
from tilewright._kernel.board.geometry import (
    TURN_MASK,
)
from tilewright._kernel.budget import checked_stop
from tilewright._kernel.memory import choice_option, choice_options


def add(left: int, right: int, location: int) -> int:
    return checked(left + right, location)


def subtract(left: int, right: int, location: int) -> int:
    return checked(left - right, location)


def multiply(left: int, right: int, location: int) -> int:
    return checked(left * right, location)


def divide(left: int, right: int, location: int) -> int:
    return left // divisor(right, location)


def modulo(left: int, right: int, location: int) -> int:
    return left % divisor(right, location)


def negate(number: int) -> int:
    return -number


def itself(value: int) -> int:
    return value


def is_false(truth: int) -> int:
    return not truth


def is_equal(left: int, right: int) -> int:
    return left == right


def is_unequal(left: int, right: int) -> int:
    return left != right


def is_less(left: int, right: int) -> int:
    return left < right


def is_at_most(left: int, right: int) -> int:
    return left <= right


def is_greater(left: int, right: int) -> int:
    return left > right


def is_at_least(left: int, right: int) -> int:
    return left >= right


def is_same_rotation(left: int, right: int) -> int:
    return left & TURN_MASK == right & TURN_MASK


def is_other_rotation(left: int, right: int) -> int:
    return left & TURN_MASK != right & TURN_MASK


def numbers_between(first: int, last: int, location: int) -> Iterator[int]:
    for number in range(first, checked_stop(first, last + 1, location)):
        yield number


def numbers_up_to(last: int) -> Iterator[int]:
    for number in range(1, last + 1):
        yield number


def options_of(choice: int) -> Iterator[int]:
    for index in range(choice_options[choice], choice_options[choice + 1]):
        yield choice_option[index]
