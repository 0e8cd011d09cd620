"""Checked arithmetic, the budget of work, and hashing for chance."""

from __future__ import annotations

from tilewright._kernel.memory import DIVISION_BY_ZERO, ENDLESS, IS_NONE, OVERFLOW, Fault, fuel

# Work between two moves, counted in lines of compiled code; see _compiler/passes/fuel.py.
FULL_TANK = 250_000_000
ROUND = 1000  # the fuel for one round of a loop that has no list to end it
LOW_30 = 0x3FFFFFFF
LOW_32 = 0xFFFFFFFF


def checked(number: int, location: int) -> int:
    """Return the number, which must fit into 32 bits."""
    if number > 2147483647 or number < -2147483647:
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


def charge(work: int, location: int) -> None:
    if work > fuel[0]:
        raise Fault(ENDLESS, location)
    fuel[0] -= work


def pay_for_round(location: int) -> None:
    fuel[0] -= ROUND
    if fuel[0] < 0:
        raise Fault(ENDLESS, location)


def scramble(bits: int) -> int:
    """Hash 32 bits. The factors are below 2**31, so that no product leaves 64 bits."""
    bits = ((bits ^ (bits >> 16)) * 0x21F0AAAD) & LOW_32
    bits = ((bits ^ (bits >> 15)) * 0x735A2D97) & LOW_32
    return bits ^ (bits >> 15)


def next_bits(bits: int) -> int:
    """Return further random bits. It is cheaper than `scramble`, and good enough for a short run."""
    return ((bits ^ bits >> 15) * 0x735A2D97 + 0x3C6EF373) & LOW_32


def random_bits(seed: int, stream: int, count: int) -> int:
    """Return the `count`th 32 bits of one of a seed's random streams."""
    return scramble((seed & LOW_32) ^ scramble(((seed >> 32) + count * 0x3C6EF372 + stream) & LOW_32))


def hash_key_of_nth(count: int, salt: int) -> int:
    """Return an odd key of 30 bits for a move that has no name of its own to be hashed."""
    return scramble(scramble(count) ^ salt) >> 2 | 1


def checked_stop(start: int, stop: int, location: int) -> int:
    """Return the `stop` of a range of numbers, or refuse at once a range that is far too long."""
    if stop - start > FULL_TANK // 100:
        raise Fault(ENDLESS, location)
    return stop


def magnitude(number: int) -> int:
    return number if number > 0 else -number
