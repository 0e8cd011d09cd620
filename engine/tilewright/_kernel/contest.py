"""Plays a game between bots, each of which gets the game as its seat knows it, and logs the moves."""

from __future__ import annotations

from tilewright._kernel.arithmetic import random_bits
from tilewright._kernel.driver import first_lane, is_legal, pick_by_lot, play_row
from tilewright._kernel.greedy import choose_greedily
from tilewright._kernel.memory import (
    ASKS,
    LOG_LINES,
    ROW,
    SEATS,
    SUPPOSES,
    asked,
    is_over,
    move_count,
    together_count,
    waiting_at,
    work,
    written,
)
from tilewright._kernel.moves import write_move
from tilewright._kernel.options import AS_IT_IS, AS_KNOWN, BEFORE_TOGETHER, effort
from tilewright._kernel.rules import restore_state, save_state
from tilewright._kernel.tree import choose_by_search

ENTRIES = ("open_contest", "play_contest", "choose_greedily", "choose_by_search")
# What sits in a seat. A number above 0 is a search with so many playouts.
RANDOM = 0
GREEDY = -1
OUTSIDE = -2  # Python moves for it
THOUGHTS = 16  # the first of the seats' random streams
# Why play_contest returns.
ENDED = 0
LOG_FULL = 1
OUTSIDE_TO_MOVE = 2

seat_bot = work("SEATS")
contest_log = work(f"{LOG_LINES} * (ROW + 1)")  # for each move its lane, then its keys
logged = work()
is_thinking = work()
times_asked = work("ASKS * SEATS")
known_together = work()
known_lane = work()


def open_contest() -> int:
    for index in range(ASKS * SEATS):
        times_asked[index] = 0
    known_together[0] = 0
    is_thinking[0] = 0
    effort[0] = 0
    return 0


def keep_apart(seat_lane: int) -> None:
    """The seats of an all-at-once step move one after the other, but each from the state before that step."""
    if known_together[0] != together_count[0]:
        known_together[0] = together_count[0]
        known_lane[0] = 0
        save_state(SUPPOSES + BEFORE_TOGETHER)
    if known_lane[0] != seat_lane:
        known_lane[0] = seat_lane
        save_state(SUPPOSES + AS_IT_IS)
        restore_state(SUPPOSES + BEFORE_TOGETHER)
        save_state(SUPPOSES + AS_KNOWN)
        restore_state(SUPPOSES + AS_IT_IS)


def think(seat_lane: int, seed: int) -> None:
    """Put the bot's move in `wanted`."""
    seat = asked[seat_lane]
    # Counted by step, so that a variant with a further step leaves the other choices as they were.
    times_asked[waiting_at[seat_lane] * SEATS + seat] += 1
    own_seed = random_bits(seed, THOUGHTS + seat, times_asked[waiting_at[seat_lane] * SEATS + seat])
    is_thinking[0] = seat
    save_state(SUPPOSES + AS_IT_IS)
    if seat_lane:
        restore_state(SUPPOSES + AS_KNOWN)
    if seat_bot[seat] == GREEDY:
        choose_greedily(seat_lane, own_seed)
    else:
        choose_by_search(seat_lane, own_seed, seat_bot[seat])
    if seat_lane:
        restore_state(SUPPOSES + AS_KNOWN)
        is_legal(seat_lane)
        play_row(seat_lane, 0)
        save_state(SUPPOSES + AS_KNOWN)
    restore_state(SUPPOSES + AS_IT_IS)
    is_thinking[0] = 0


def play_contest(seed: int, most_moves: int, is_answered: int) -> int:
    """Play on with an empty log. With `is_answered`, the move from outside is in `wanted`."""
    logged[0] = 0
    while not is_over[0] and move_count[0] < most_moves:
        seat_lane = first_lane()
        bot = seat_bot[asked[seat_lane]]
        if seat_lane:
            keep_apart(seat_lane)
        if logged[0] == LOG_LINES:
            return LOG_FULL
        if bot == OUTSIDE and not is_answered:
            return OUTSIDE_TO_MOVE
        is_answered = 0
        row = 0
        if bot == RANDOM:
            row = pick_by_lot(seat_lane, seed)
        else:
            if bot != OUTSIDE:
                think(seat_lane, seed)
            is_legal(seat_lane)
        write_move(row)
        contest_log[logged[0] * (ROW + 1)] = seat_lane
        for index in range(ROW):
            contest_log[logged[0] * (ROW + 1) + 1 + index] = written[row + index]
        logged[0] += 1
        effort[0] += 1
        play_row(seat_lane, row)
    return ENDED
