"""Plays a logged game again, and counts what its rules, actions and tiles did.

There is a counter for each action, each payment, and each line by which a variant changes the game. It counts at most
once for each occasion, which is a move or a payment. `_compiler/ir_passes/counters.py` puts the calls into the rules.
"""

from __future__ import annotations

from tilewright._kernel.budget import FULL_TANK
from tilewright._kernel.memory import (
    LOG_LINES,
    action_counter,
    action_notation,
    asked,
    fuel,
    moves,
    player_count,
    score,
    supposing,
    tile_design,
    tile_zone,
    wanted,
    work,
    zone_owner,
)
from tilewright._kernel.play.driver import is_legal, list_fiber, play_row
from tilewright._kernel.play.moves import BY_DESIGN
from tilewright._kernel.sizes import (
    BOARD_COUNT,
    COUNTERS,
    DESIGNS,
    ROW,
    TILE_COUNT,
    TILES,
)

ENTRIES = ("begin", "clear_counters", "count_moves")

counted_log = work(LOG_LINES * (ROW + 1))
occasion = work()
counter_available = work(COUNTERS)
counter_used = work(COUNTERS)
counter_points = work(COUNTERS)
available_at = work(COUNTERS)
used_at = work(COUNTERS)
muted = work()  # the line without which a payment is being worked out again
is_essential = work(COUNTERS)  # the payment fails without it
acting = work()  # the counter of the action that is being carried out
# A bit for each seat.
design_offered = work(DESIGNS)
design_picked = work(DESIGNS)
design_built = work(DESIGNS)
was_laid = work(TILES)
decisions = work()
lead_changes = work()
leader = work()
last_mover = work()


def clear_counters() -> int:
    """Clear all counters. Python calls this before the game begins."""
    for counter in range(COUNTERS):
        counter_available[counter] = 0
        counter_used[counter] = 0
        counter_points[counter] = 0
        available_at[counter] = 0
        used_at[counter] = 0
    for design in range(DESIGNS):
        design_offered[design] = 0
        design_picked[design] = 0
        design_built[design] = 0
    for tile in range(TILE_COUNT + 1):
        was_laid[tile] = 0
    occasion[0] = 1
    muted[0] = 0
    acting[0] = 0
    decisions[0] = 0
    lead_changes[0] = 0
    leader[0] = 0
    last_mover[0] = 0
    return 0


def probe(counter: int, applies: int) -> int:
    """Note whether a line applies, and pass that on. A muted line never applies."""
    if muted[0]:
        return applies and counter != muted[0]
    if available_at[counter] != occasion[0]:
        available_at[counter] = occasion[0]
        counter_available[counter] += 1
    if applies and used_at[counter] != occasion[0]:
        used_at[counter] = occasion[0]
        counter_used[counter] += 1
    return applies


def act_as(counter: int) -> None:
    """From now on, payments also count for this action. 0 ends that."""
    acting[0] = counter


def open_payment() -> None:
    occasion[0] += not supposing[0]


def mute_next() -> int:
    """Go to the next line that had a part in this payment, if there is one."""
    if supposing[0]:
        return 0
    fuel[0] = FULL_TANK
    for counter in range(muted[0] + 1, COUNTERS):
        if used_at[counter] == occasion[0] and not is_essential[counter]:
            muted[0] = counter
            return 1
    muted[0] = 0
    return 0


def note_difference(points: int, without_line: int) -> None:
    counter_points[muted[0]] += points - without_line


def close_payment(counter: int, points: int) -> None:
    if not supposing[0]:
        probe(counter, points != 0)
        counter_points[counter] += points
        counter_points[acting[0]] += points
        occasion[0] += 1


def note_tiles(row: int, seat: int, is_picked: int) -> None:
    for index in range(1, ROW):
        if action_notation[moves[row] * ROW + index] == BY_DESIGN:
            design = tile_design[moves[row + index]]
            design_offered[design] |= 1 << seat
            design_picked[design] |= is_picked << seat


def note_position() -> None:
    for tile in range(1, TILE_COUNT + 1):
        if tile_zone[tile] <= BOARD_COUNT and not was_laid[tile]:
            was_laid[tile] = 1
            design_built[tile_design[tile]] |= 1 << (zone_owner[tile_zone[tile]] or last_mover[0])
    ahead = 1
    is_tied = 0
    for seat in range(2, player_count[0] + 1):
        if score[seat] >= score[ahead]:
            is_tied = score[seat] == score[ahead]
            ahead = seat
    if not is_tied and ahead != leader[0]:
        lead_changes[0] += leader[0] != 0
        leader[0] = ahead


def count_moves(count: int) -> int:
    note_position()
    for line in range(count):
        fiber_number = counted_log[line * (ROW + 1)]
        seat = asked[fiber_number]
        occasion[0] += 1
        for move in range(list_fiber(fiber_number) if seat else 0):
            probe(action_counter[moves[move * ROW]], 0)
            note_tiles(move * ROW, seat, 0)
        for index in range(ROW):
            wanted[index] = counted_log[line * (ROW + 1) + 1 + index]
        is_legal(fiber_number)
        probe(action_counter[moves[0]], 1)
        if seat:
            note_tiles(0, seat, 1)
            decisions[0] += 1
            last_mover[0] = seat
        play_row(fiber_number, 0)
        note_position()
    return 0
