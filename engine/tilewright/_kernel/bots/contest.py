"""Plays a game between bots, each of which gets the game as its seat knows it, and logs the moves."""

from __future__ import annotations

from tilewright._kernel.bots.greedy import choose_greedily
from tilewright._kernel.bots.options import AS_IT_IS, AS_KNOWN, BEFORE_TOGETHER, effort
from tilewright._kernel.bots.tree import choose_by_search
from tilewright._kernel.hashing import FIRST_SEAT_STREAM, random_bits
from tilewright._kernel.memory import LOG_LINES, asked, is_over, move_count, together_count, waiting_at, work, written
from tilewright._kernel.play.driver import first_fiber, is_legal, pick_at_random, play_row
from tilewright._kernel.play.moves import write_move
from tilewright._kernel.rules import restore_state, save_state
from tilewright._kernel.sizes import (
    ASKS,
    ROW,
    SEATS,
    SUPPOSES,
)

ENTRIES = ("open_contest", "play_contest", "choose_greedily", "choose_by_search")
# What sits in a seat. A number above 0 is a search with so many playouts.
RANDOM = 0
GREEDY = -1
OUTSIDE = -2  # Python moves for it
# Why play_contest returns.
ENDED = 0
LOG_FULL = 1
OUTSIDE_TO_MOVE = 2

seat_bot = work(SEATS)
contest_log = work(LOG_LINES * (ROW + 1))  # for each move its fiber, then its keys
logged = work()
is_thinking = work()
times_asked = work(ASKS * SEATS)
known_together = work()
known_fiber = work()


def open_contest() -> int:
    for index in range(ASKS * SEATS):
        times_asked[index] = 0
    known_together[0] = 0
    is_thinking[0] = 0
    effort[0] = 0
    return 0


def keep_apart(fiber_number: int) -> None:
    """The seats of an all-at-once step move one after the other, but each from the state before that step."""
    if known_together[0] != together_count[0]:
        known_together[0] = together_count[0]
        known_fiber[0] = 0
        save_state(SUPPOSES + BEFORE_TOGETHER)
    if known_fiber[0] != fiber_number:
        known_fiber[0] = fiber_number
        save_state(SUPPOSES + AS_IT_IS)
        restore_state(SUPPOSES + BEFORE_TOGETHER)
        save_state(SUPPOSES + AS_KNOWN)
        restore_state(SUPPOSES + AS_IT_IS)


def think(fiber_number: int, seed: int) -> None:
    """Put the bot's move in `wanted`."""
    seat = asked[fiber_number]
    # Counted by step, so that a variant with a further step leaves the other choices as they were.
    times_asked[waiting_at[fiber_number] * SEATS + seat] += 1
    own_seed = random_bits(seed, FIRST_SEAT_STREAM + seat, times_asked[waiting_at[fiber_number] * SEATS + seat])
    is_thinking[0] = seat
    save_state(SUPPOSES + AS_IT_IS)
    if fiber_number:
        restore_state(SUPPOSES + AS_KNOWN)
    if seat_bot[seat] == GREEDY:
        choose_greedily(fiber_number, own_seed)
    else:
        choose_by_search(fiber_number, own_seed, seat_bot[seat])
    if fiber_number:
        restore_state(SUPPOSES + AS_KNOWN)
        is_legal(fiber_number)
        play_row(fiber_number, 0)
        save_state(SUPPOSES + AS_KNOWN)
    restore_state(SUPPOSES + AS_IT_IS)
    is_thinking[0] = 0


def play_contest(seed: int, max_moves: int, is_answered: int) -> int:
    """Play on with an empty log. With `is_answered`, the move from outside is in `wanted`."""
    logged[0] = 0
    while not is_over[0] and move_count[0] < max_moves:
        fiber_number = first_fiber()
        bot = seat_bot[asked[fiber_number]]
        if fiber_number:
            keep_apart(fiber_number)
        if logged[0] == LOG_LINES:
            return LOG_FULL
        if bot == OUTSIDE and not is_answered:
            return OUTSIDE_TO_MOVE
        is_answered = 0
        row = 0
        if bot == RANDOM:
            row = pick_at_random(fiber_number, seed)
        else:
            if bot != OUTSIDE:
                think(fiber_number, seed)
            is_legal(fiber_number)
        write_move(row)
        contest_log[logged[0] * (ROW + 1)] = fiber_number
        for index in range(ROW):
            contest_log[logged[0] * (ROW + 1) + 1 + index] = written[row + index]
        logged[0] += 1
        effort[0] += 1
        play_row(fiber_number, row)
    return ENDED
