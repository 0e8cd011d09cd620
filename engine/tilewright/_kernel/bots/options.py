"""What the searching bots share: the moves to choose from, and how good an ended game is for a player."""

from __future__ import annotations

from tilewright._kernel.arithmetic import magnitude
from tilewright._kernel.hashing import LOW_30, LOW_32, scramble
from tilewright._kernel.memory import (
    STUCK,
    Fault,
    action_hash_key,
    ask_location,
    is_winner,
    player_count,
    score,
    waiting_at,
    wanted,
    work,
    written,
)
from tilewright._kernel.play.driver import is_legal, list_fiber, pick_at_random, play_row
from tilewright._kernel.play.moves import write_move
from tilewright._kernel.sizes import (
    MAX_MOVES,
    ROW,
)

# Saved states, counted from SUPPOSES on.
BEFORE_TOGETHER = 0
AS_KNOWN = 1
AS_IT_IS = 2
AT_ROOT = 3
AT_LEVEL = 4
LEVELS = 12
SAVED_STATES = AT_LEVEL + LEVELS
LONGEST_PLAYOUT = 5000
LARGEST_LEAD = 1 << 20

option_keys = work(MAX_MOVES * ROW)
option_hash_key = work(MAX_MOVES)  # breaks ties
option_worth = work(MAX_MOVES)
effort = work()  # moves tried, which stands in for time


def hash_key_of_move(row: int, salt: int) -> int:
    """Hash a move's text, so that two variants break a tie alike."""
    write_move(row)
    bits = action_hash_key[written[row]] ^ salt
    for index in range(1, ROW):
        bits += written[row + index] * (index * 0x3C6EF372 + 1) & LOW_32
    return scramble(bits & LOW_32) & LOW_30


def list_options(fiber_number: int, seed: int) -> int:
    count = list_fiber(fiber_number)
    if count == 0:
        raise Fault(STUCK, ask_location[waiting_at[fiber_number]])
    for option in range(count):
        option_hash_key[option] = hash_key_of_move(option * ROW, scramble(seed & LOW_32))
        option_worth[option] = 0
    for index in range(count * ROW):
        option_keys[index] = written[index]
    return count


def want_option(option: int) -> None:
    for index in range(ROW):
        wanted[index] = option_keys[option * ROW + index]


def try_row(fiber_number: int, row: int) -> None:
    effort[0] += 1
    play_row(fiber_number, row)


def try_option(fiber_number: int, option: int, seed: int) -> None:
    """A move that hangs on a hidden tile may be illegal in this deal; a random one stands in for it then."""
    want_option(option)
    try_row(fiber_number, 0 if is_legal(fiber_number) else pick_at_random(fiber_number, seed))


def is_better(option: int, other: int) -> int:
    if option_worth[option] != option_worth[other]:
        return option_worth[option] > option_worth[other]
    return option_hash_key[option] > option_hash_key[other]


def result_for(seat: int) -> int:
    """Return the seat's lead over all others together. If the rules name other winners than the scores, they count."""
    lead = score[seat] if player_count[0] == 1 else 0
    is_ahead = 1
    winners = 0
    for other in range(1, player_count[0] + 1):
        lead += score[seat] - score[other]
        is_ahead &= score[seat] >= score[other]
        winners += is_winner[other]
    if 0 < winners < player_count[0] and is_winner[seat] != is_ahead:
        lead = magnitude(lead) + 1 if is_winner[seat] else -magnitude(lead) - 1
    return LARGEST_LEAD if lead > LARGEST_LEAD else -LARGEST_LEAD if lead < -LARGEST_LEAD else lead
