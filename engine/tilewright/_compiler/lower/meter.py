"""Decides where generated code pays fuel, so that no rule can work for long without paying.

Work is counted in lines of generated code, with every list at its longest. What is sure to be little pays nothing
itself, and counts towards the block or function around it. So most inner loops run at full speed.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from tilewright._errors import Place
from tilewright._kernel.arithmetic import FULL_TANK

MAX_UNPAID = 4000
MAX_UNPAID_IN_FLOW = 16_000  # which runs about once a move
# A loop that knows its length pays once, and up to these amounts for branches that it may never take.
_ROUND_IN_ADVANCE, _LOOP_IN_ADVANCE = 500, 60_000
_TRIFLE = 30  # a branch this short is not worth a payment of its own
_CALL = re.compile(r"(\w+)\(")
_JUNCTION = re.compile(" (and|or|if) ")


def kernel_work(sizes: dict[str, int]) -> dict[str, int]:
    """Of the dearer functions that the rules call. Those that can be dearer still pay for themselves."""
    hooks = ("term", "aside", "payment", "condition")
    return {
        "position_in_zone": sizes["TILES"],
        "stand_figure": sizes["FIGURE_COUNT"],
        "move_figure": sizes["FIGURE_COUNT"],
        "put_tile": 200,
        "move_tile": 20,
        "call_host": 1000,
        **{f"trace_{hook}": 10 for hook in hooks},
    }


def work_of(line: str, functions: dict[str, int]) -> int:
    return 1 + len(line) // 100 + sum(functions.get(name, 0) for name in _CALL.findall(line))


def doubtful_calls(line: str, functions: dict[str, int], rounds: int) -> list[str]:
    """The functions that a line may well not call, and that are too dear to pay for in each round regardless."""
    junction = _JUNCTION.search(line)
    called = dict.fromkeys(_CALL.findall(line, junction.end()) if junction else ())
    return [name for name in called if functions.get(name, 0) > max(_TRIFLE, MAX_UNPAID // rounds)]


def payment(amount: int | str, site: int) -> list[str]:
    amount = min(amount, FULL_TANK + 1) if isinstance(amount, int) else amount
    return [f"fuel[0] -= {amount}", "if fuel[0] < 0:", f"    raise Fault(ENDLESS, {site})"]


@dataclass(frozen=True, slots=True)
class Rounds:
    """How often a loop runs."""

    most: int
    place: Place | None = None
    count: str = ""  # code that gives the number before the loop starts, where that is cheap


@dataclass(slots=True)
class Block:
    """A function, a loop or a branch that is being written."""

    start: int  # the index of its first line
    allowance: int  # what one run of it may leave unpaid
    rounds: Rounds | None = None
    unpaid: int = 0

    def inner(self, start: int, rounds: Rounds | None) -> Block:
        if rounds is None:
            return Block(start, self.allowance)
        most = max(rounds.most, 1)
        share = min(_ROUND_IN_ADVANCE, _LOOP_IN_ADVANCE // most) if rounds.count else 0
        return Block(start, max(self.allowance // most, share), rounds)

    def must_pay(self, outer: Block) -> bool:
        if self.rounds:
            return self.rounds.most * self.unpaid > max(outer.allowance, MAX_UNPAID)
        return self.unpaid > _TRIFLE and outer.unpaid + self.unpaid > self.allowance
