"""The functions that Python calls: start a game, list its moves, play one, play it out."""

from __future__ import annotations

from tilewright._kernel.arithmetic import FULL_TANK, random_bits
from tilewright._kernel.memory import (
    HAS_SECRETS,
    MOST_MOVES,
    ROW,
    SEATS,
    STUCK,
    TILE_COUNT,
    TOO_MANY_MOVES,
    Fault,
    action_is_default,
    ask_site,
    asked,
    chosen,
    draw_count,
    fuel,
    is_over,
    lane,
    lane_busy,
    move_count,
    moves,
    player_count,
    setup_lines,
    stretch,
    supposing,
    tile_pool,
    tile_zone,
    waiting_at,
    wanted,
    written,
)
from tilewright._kernel.moves import write_move
from tilewright._kernel.pieces import enter_zone
from tilewright._kernel.rules import draw_move, find_move, list_moves, run_rules, skip_to_ending

DRAWS = 1
CHOICES = 2
ENTRIES = ("begin", "list_written", "is_legal", "play_written", "play_by_lot", "play_out", "end_early")


def enter(seat_lane: int) -> None:
    fuel[0] = FULL_TANK
    supposing[0] = 0
    lane[0] = seat_lane


def advance() -> None:
    enter(0)
    is_over[0] = run_rules() == 0
    if HAS_SECRETS and move_count[0] == 0:
        # Nobody has drawn yet, so each knows how the set-up has sorted the tiles.
        for tile in range(1, TILE_COUNT + 1):
            for player in range(1, SEATS):
                tile_pool[tile * SEATS + player] = tile_zone[tile]


def begin(players: int, lines: int, first_zone: int) -> int:
    player_count[0] = players
    setup_lines[0] = lines
    stretch[0] = 1
    enter(0)
    for tile in range(1, TILE_COUNT + 1):
        enter_zone(tile, first_zone)
    advance()
    return 0


def list_lane(seat_lane: int) -> int:
    enter(seat_lane)
    end = list_moves(waiting_at[seat_lane], MOST_MOVES * ROW)
    if end == MOST_MOVES * ROW:
        raise Fault(TOO_MANY_MOVES, ask_site[waiting_at[seat_lane]])
    return end // ROW


def play_row(seat_lane: int, row: int) -> None:
    for index in range(ROW):
        chosen[index] = moves[row + index]
    if setup_lines[0]:
        setup_lines[0] -= 1
    else:
        move_count[0] += 1
        if asked[seat_lane] == 0:
            draw_count[0] += 1
        if seat_lane == 0 and not action_is_default[chosen[0]]:
            stretch[0] += 1
    waiting_at[seat_lane] = 0
    advance()


def list_written(seat_lane: int) -> int:
    count = list_lane(seat_lane)
    for move in range(count):
        write_move(move * ROW)
    return count


def is_legal(seat_lane: int) -> int:
    enter(seat_lane)
    return find_move(wanted[0])


def play_written(seat_lane: int) -> int:
    """Play the move in `wanted`, if it is legal, and leave its listed form in `written`."""
    if not is_legal(seat_lane):
        return 0
    write_move(0)
    play_row(seat_lane, 0)
    return 1


def pick_by_lot(seat_lane: int, seed: int) -> int:
    """The row of a random move."""
    if asked[seat_lane]:
        count = list_lane(seat_lane)
        if count:
            return (random_bits(seed, CHOICES, move_count[0]) * count >> 32) * ROW
    else:
        enter(0)
        if draw_move(waiting_at[0], random_bits(seed, DRAWS, draw_count[0]) >> 2 | 1):
            # Of several tiles alike, take the one that the move's text would.
            write_move(0)
            for index in range(ROW):
                wanted[index] = written[index]
            find_move(wanted[0])
            return 0
    raise Fault(STUCK, ask_site[waiting_at[seat_lane]])


def first_lane() -> int:
    for seat_lane in range(SEATS):
        if waiting_at[seat_lane]:
            return seat_lane
    return 0


def play_by_lot(seed: int) -> int:
    """Play for chance, or at random for the lowest seat to move, and return the move's row in `written`."""
    seat_lane = first_lane()
    row = pick_by_lot(seat_lane, seed)
    write_move(row)
    play_row(seat_lane, row)
    return row


def play_out(seed: int, most_moves: int) -> int:
    while not is_over[0] and move_count[0] < most_moves:
        seat_lane = first_lane()
        play_row(seat_lane, pick_by_lot(seat_lane, seed))
    return is_over[0]


def end_early() -> int:
    if skip_to_ending():
        for seat_lane in range(SEATS):
            waiting_at[seat_lane] = 0
            lane_busy[seat_lane] = 0
        advance()
    return 0
