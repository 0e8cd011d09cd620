"""One game in progress: its state, its history, and the referee's work on them.

Seats count from 1 here, and seat 0 is chance or nobody. A *fiber* is a thread of the rules that can wait for a move.
Fiber 0 runs the game, and during an all-at-once step each seat has the fiber with its own number. A move's *keys* are
the numbers by which the kernel knows it: the number of its action, and then one number for each argument.
"""

from tilewright._runtime.match.base import MAX_IN_A_ROW, Played
from tilewright._runtime.match.referee import Match, Refused

__all__ = ["MAX_IN_A_ROW", "Match", "Played", "Refused"]
