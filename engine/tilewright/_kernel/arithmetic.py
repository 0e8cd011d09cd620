"""Checked arithmetic, the budget of steps, and hashing for chance."""

from __future__ import annotations

from tilewright._kernel.memory import DIVISION_BY_ZERO, ENDLESS, IS_NONE, OVERFLOW, Fault, fuel

FULL_TANK = 250_000
LOW_30 = 0x3FFFFFFF
LOW_32 = 0xFFFFFFFF


def checked(number: int, site: int) -> int:
    if number > 2147483647 or number < -2147483647:
        raise Fault(OVERFLOW, site)
    return number


def divisor(number: int, site: int) -> int:
    if number == 0:
        raise Fault(DIVISION_BY_ZERO, site)
    return number


def present(thing: int, site: int) -> int:
    if thing == 0:
        raise Fault(IS_NONE, site)
    return thing


def fail(fault: int, site: int) -> int:
    raise Fault(fault, site)


def spend(site: int) -> None:
    fuel[0] -= 1
    if fuel[0] < 0:
        raise Fault(ENDLESS, site)


def scramble(bits: int) -> int:
    """A hash of 32 bits. The factors are below 2**31, so that no product leaves 64 bits."""
    bits = ((bits ^ (bits >> 16)) * 0x21F0AAAD) & LOW_32
    bits = ((bits ^ (bits >> 15)) * 0x735A2D97) & LOW_32
    return bits ^ (bits >> 15)


def next_bits(bits: int) -> int:
    """Cheaper than `scramble`, and enough for a short run that starts from it."""
    return ((bits ^ bits >> 15) * 0x735A2D97 + 0x3C6EF373) & LOW_32


def random_bits(seed: int, stream: int, count: int) -> int:
    """The `count`th 32 bits of one of a seed's streams."""
    return scramble((seed & LOW_32) ^ scramble(((seed >> 32) + count * 0x3C6EF372 + stream) & LOW_32))


def span(start: int, stop: int, site: int) -> int:
    """The `stop` of a run of numbers, each of which costs a step."""
    fuel[0] -= stop - start if stop > start else 0
    spend(site)
    return stop


def magnitude(number: int) -> int:
    return number if number > 0 else -number
