"""The fuel: how much work the rules may do between two moves."""

from __future__ import annotations

from tilewright._kernel.memory import ENDLESS, Fault, fuel

# Work between two moves, counted in statements of compiled code; see _compiler/code_passes/fuel.py.
FULL_TANK = 250_000_000
ROUND = 1000  # the fuel for one round of a loop that has no list to end it


def charge(work: int, location: int) -> None:
    if work > fuel[0]:
        raise Fault(ENDLESS, location)
    fuel[0] -= work


def charge_round(location: int) -> None:
    fuel[0] -= ROUND
    if fuel[0] < 0:
        raise Fault(ENDLESS, location)


def checked_stop(start: int, stop: int, location: int) -> int:
    """Return the `stop` of a range of numbers, or refuse at once a range that is far too long."""
    if stop - start > FULL_TANK // 100:
        raise Fault(ENDLESS, location)
    return stop
