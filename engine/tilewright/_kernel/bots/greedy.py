"""The bot `greedy`: the best result one own turn ahead, as if the game ended then.

The rules do not mark turns. Here a turn lasts while the order of play moves forward and nobody else has to decide,
except at the same time.
"""

from __future__ import annotations

from tilewright._kernel.bots.options import (
    AT_LEVEL,
    AT_ROOT,
    LARGEST_LEAD,
    LEVELS,
    LONGEST_PLAYOUT,
    effort,
    is_better,
    list_options,
    option_worth,
    result_for,
    try_option,
    try_row,
    want_option,
)
from tilewright._kernel.hashing import SAMPLE_STREAM, random_bits
from tilewright._kernel.memory import (
    asked,
    draw_count,
    is_over,
    move_count,
    moves,
    together_count,
    waiting_at,
    work,
    zone_size,
)
from tilewright._kernel.play.dealing import deal_hidden, find_hidden
from tilewright._kernel.play.driver import end_early, first_fiber, list_fiber, pick_at_random, play_out
from tilewright._kernel.rules import restore_state, save_state
from tilewright._kernel.sizes import (
    BOARD_COUNT,
    ROW,
    SUPPOSES,
)

MAX_LINES = 1500  # ways through a turn that one decision looks at; beyond that, it samples
DRAWS_TRIED = 3  # where a turn has a draw in it
TURN_OVER = -1

# A level is a decision further on in the turn, with the moves that are still to be tried there.
level_fiber = work(LEVELS)
level_left = work(LEVELS)
level_lines = work(LEVELS)  # what `lines` may reach before it is done
level_moves = work(LEVELS * MAX_LINES * ROW)
lines = work()
met_chance = work()
# Where the game stood at the player's latest move.
own_ask = work()
own_together = work()
own_laid = work()


def tiles_laid() -> int:
    count = 0
    for board in range(1, BOARD_COUNT + 1):
        count += zone_size[board]
    return count


def note_own_move(fiber_number: int) -> None:
    own_ask[0] = waiting_at[fiber_number]
    own_together[0] = together_count[0]
    own_laid[0] = tiles_laid()


def on_to_own_move(seat: int, seed: int) -> int:
    """Play for chance and for those who move at the same time; return the fiber in which the turn goes on."""
    for played in range(LONGEST_PLAYOUT):
        fiber_number = seat if waiting_at[seat] else first_fiber()
        is_forward = waiting_at[fiber_number] > own_ask[0]
        is_same_step = together_count[0] == own_together[0]
        if is_over[0]:
            break
        if asked[fiber_number] == seat:
            is_again = waiting_at[fiber_number] == own_ask[0] and not played and is_same_step
            return fiber_number if is_forward or (is_again and tiles_laid() == own_laid[0]) else TURN_OVER
        if not ((is_forward or is_same_step) if fiber_number else (is_forward and not asked[0])):
            break
        try_row(fiber_number, pick_at_random(fiber_number, seed))
    return TURN_OVER


def open_level(level: int, fiber_number: int, allowed: int, seed: int) -> None:
    count = list_fiber(fiber_number)
    taken = count if count < allowed else allowed
    for move in range(taken):
        row = move if taken == count else random_bits(seed, SAMPLE_STREAM, lines[0] + move) * (count - move) >> 32
        for index in range(ROW):
            level_moves[(level * MAX_LINES + move) * ROW + index] = moves[row * ROW + index]
            if taken < count:
                moves[row * ROW + index] = moves[(count - move - 1) * ROW + index]
    level_fiber[level] = fiber_number
    level_left[level] = taken
    level_lines[level] = lines[0] + allowed
    save_state(SUPPOSES + AT_LEVEL + level)


def best_line(seat: int, allowed: int, seed: int) -> int:
    """Return the best result of finishing the turn from here, in at most so many ways."""
    best = -LARGEST_LEAD
    level = -1
    draws = draw_count[0]
    while True:
        fiber_number = on_to_own_move(seat, seed)
        if fiber_number != TURN_OVER and level + 1 < LEVELS:
            level += 1
            met_chance[0] |= draw_count[0] != draws
            open_level(level, fiber_number, allowed, seed)
        else:
            end_early()
            play_out(seed, move_count[0] + LONGEST_PLAYOUT)
            result = result_for(seat)
            best = result if result > best else best
            lines[0] += 1
            effort[0] += 1
        while level >= 0 and level_left[level] == 0:
            level -= 1
        if level < 0:
            return best
        allowed = (level_lines[level] - lines[0]) // level_left[level]
        allowed = allowed if allowed > 0 else 1
        level_left[level] -= 1
        restore_state(SUPPOSES + AT_LEVEL + level)
        for index in range(ROW):
            moves[index] = level_moves[(level * MAX_LINES + level_left[level]) * ROW + index]
        note_own_move(level_fiber[level])
        try_row(level_fiber[level], 0)


def weigh_options(fiber_number: int, count: int, seed: int) -> None:
    """Fill in `option_worth`, as a sum over DRAWS_TRIED. The state is saved AT_ROOT, and its hidden tiles found."""
    seat = asked[fiber_number]
    lines[0] = 0
    for option in range(count):
        allowed = (MAX_LINES - lines[0]) // (count - option)
        met_chance[0] = 0
        result = 0
        for attempt in range(DRAWS_TRIED):
            if attempt == 0 or met_chance[0]:
                restore_state(SUPPOSES + AT_ROOT)
                deal_hidden(seed + attempt)
                note_own_move(fiber_number)
                try_option(fiber_number, option, seed + attempt)
                result = best_line(seat, allowed if allowed > 0 else 1, seed + attempt)
            option_worth[option] += result


def choose_greedily(fiber_number: int, seed: int) -> int:
    """Put the choice in `wanted`. The state is of no use afterwards."""
    count = list_options(fiber_number, seed)
    if count > 1:
        save_state(SUPPOSES + AT_ROOT)
        find_hidden(asked[fiber_number])
        weigh_options(fiber_number, count, seed)
    best = 0
    for option in range(1, count):
        if is_better(option, best):
            best = option
    want_option(best)
    return 0
