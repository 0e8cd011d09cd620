"""Checked arithmetic, the budget of work, and hashing for chance."""

from __future__ import annotations

from tilewright._kernel.memory import DIVISION_BY_ZERO, ENDLESS, IS_NONE, OVERFLOW, Fault, fuel

# Work between two moves, counted in lines of compiled code; see _lower/meter.py.
FULL_TANK = 250_000_000
ROUND = 1000  # of a loop that has no list to end it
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


def charge(work: int, site: int) -> None:
    if work > fuel[0]:
        raise Fault(ENDLESS, site)
    fuel[0] -= work


def spend(site: int) -> None:
    fuel[0] -= ROUND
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
    """The `stop` of a run of numbers, which is refused at once if it is far too long."""
    if stop - start > FULL_TANK // 100:
        raise Fault(ENDLESS, site)
    return stop


def magnitude(number: int) -> int:
    return number if number > 0 else -number
