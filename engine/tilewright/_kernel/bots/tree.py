"""The bot `mcts`: a tree search over what the player knows, with the hidden tiles dealt anew for each playout.

At the root, the better half of the moves goes on to the next round, and all meet the same deals and draws. Below it,
a branch is known by the hash of the moves that lead to it, and is chosen by an upper confidence bound.
"""

from __future__ import annotations

from tilewright._kernel.arithmetic import magnitude
from tilewright._kernel.bots.greedy import DRAWS_TRIED, weigh_options
from tilewright._kernel.bots.options import (
    AT_ROOT,
    LONGEST_PLAYOUT,
    effort,
    hash_key_of_move,
    is_better,
    list_options,
    option_hash_key,
    option_worth,
    result_for,
    try_option,
    try_row,
    want_option,
)
from tilewright._kernel.hashing import LOW_30, PLAYOUT_STREAM, random_bits
from tilewright._kernel.memory import asked, is_over, move_count, waiting_at, work
from tilewright._kernel.play.dealing import deal_hidden, find_hidden
from tilewright._kernel.play.driver import end_early, first_fiber, list_fiber, pick_at_random, play_out
from tilewright._kernel.rules import restore_state, save_state
from tilewright._kernel.sizes import (
    MAX_MOVES,
    ROW,
    SUPPOSES,
)

MAX_PLAYOUTS = 100_000
BRANCHES = 1 << 17
DEEPEST = 64
FINE = 16  # means are kept in sixteenths of a point
FEWEST_DEALS = 4  # for a move in a round; the moves that `greedy` likes least are left out to allow that

branch_key = work(BRANCHES)
branch_visits = work(BRANCHES)
branch_mean = work(BRANCHES)
branch_mask = work()
path_branch = work(DEEPEST)
path_seat = work(DEEPEST)
path_length = work()
spread = work()  # how far results lie from their mean, which sets the scale of the bound
ranked = work(MAX_MOVES)
option_hope = work(MAX_MOVES)  # what `greedy` makes of it
option_mean = work(MAX_MOVES)


def square_root(number: int) -> int:
    root = 0
    bit = 1 << 20
    while bit:
        if (root + bit) * (root + bit) <= number:
            root += bit
        bit >>= 1
    return root


def visits_of(key: int) -> int:
    return branch_visits[key & branch_mask[0]] if branch_key[key & branch_mask[0]] == key else 0


def most_promising(count: int, path: int, seed: int) -> int:
    """Return the row of a move that has no branch yet, or else of that with the highest bound."""
    first = random_bits(seed, PLAYOUT_STREAM, path) * count >> 32
    total = 0
    for step in range(count):
        row = (first + step) % count * ROW
        visits = visits_of(hash_key_of_move(row, path))
        if visits == 0:
            return row
        total += visits
    bonus = spread[0] * square_root(total << 8) >> 3
    best = -1
    highest = 0
    for move in range(count):
        branch = hash_key_of_move(move * ROW, path) & branch_mask[0]
        bound = branch_mean[branch] + bonus // (branch_visits[branch] + 1)
        if best < 0 or bound > highest:
            best = move
            highest = bound
    return best * ROW


def descend(seat: int, path: int, seed: int) -> None:
    """Follow the tree until a new branch is added. Moves made at the same time as the player's are random."""
    path_length[0] = 0
    for _ in range(LONGEST_PLAYOUT):
        if is_over[0] or path_length[0] == DEEPEST:
            return
        fiber_number = seat if waiting_at[seat] else first_fiber()
        mover = asked[fiber_number]
        count = list_fiber(fiber_number) if mover == seat or (mover and not fiber_number) else 0
        row = most_promising(count, path, seed) if count else pick_at_random(fiber_number, seed)
        if count or not mover:
            path = hash_key_of_move(row, path)
        try_row(fiber_number, row)
        if count:
            branch = path & branch_mask[0]
            is_new = visits_of(path) == 0
            if is_new and branch_visits[branch] > 1:
                return  # its place is taken by a branch that is worth more
            path_branch[path_length[0]] = branch
            path_seat[path_length[0]] = mover
            path_length[0] += 1
            if is_new:
                branch_key[branch] = path
                branch_visits[branch] = 0
                return


def playout(fiber_number: int, option: int, seed: int) -> int:
    restore_state(SUPPOSES + AT_ROOT)
    seat = asked[fiber_number]
    deal_hidden(seed)
    try_option(fiber_number, option, seed)
    descend(seat, option_hash_key[option], seed)
    start = move_count[0]
    if not play_out(seed, start + LONGEST_PLAYOUT):
        end_early()
    effort[0] += move_count[0] - start >> 2  # random moves are cheap
    for step in range(path_length[0]):
        branch = path_branch[step]
        branch_visits[branch] += 1
        branch_mean[branch] += towards(branch_mean[branch], result_for(path_seat[step]) * FINE, branch_visits[branch])
    return result_for(seat) * FINE


def towards(mean: int, value: int, count: int) -> int:
    """Return what the `count`th value adds to a mean."""
    return (2 * (value - mean) + count) // (2 * count)


def rank(count: int) -> None:
    for end in range(1, count):
        option = ranked[end]
        place = end
        while place and is_better(option, ranked[place - 1]):
            ranked[place] = ranked[place - 1]
            place -= 1
        ranked[place] = option


def halvings(count: int) -> int:
    rounds = 0
    while 1 << rounds < count:
        rounds += 1
    return rounds


def clear_tree(playouts: int) -> None:
    branch_mask[0] = (1 << halvings(4 * playouts)) - 1 & BRANCHES - 1
    for branch in range(branch_mask[0] + 1):
        branch_visits[branch] = 0
    spread[0] = 0


def choose_by_search(fiber_number: int, seed: int, playouts: int) -> int:
    """Put the choice in `wanted`. The state is of no use afterwards."""
    count = list_options(fiber_number, seed)
    if count > 1:
        save_state(SUPPOSES + AT_ROOT)
        find_hidden(asked[fiber_number])
        weigh_options(fiber_number, count, seed)
        clear_tree(playouts)
    for option in range(count):
        ranked[option] = option
        option_hope[option] = option_worth[option] * FINE // DRAWS_TRIED
        option_mean[option] = 0
    rank(count)
    while count > 2 and count * halvings(count) * FEWEST_DEALS > playouts:
        count -= 1
    deals = 0
    played = 0
    while count > 1:
        each = (playouts - played) // (count * halvings(count))
        for _ in range(each):
            deals += 1
            for place in range(count):
                option = ranked[place]
                result = playout(fiber_number, option, random_bits(seed, PLAYOUT_STREAM, deals) & LOW_30)
                option_mean[option] += towards(option_mean[option], result * FINE, deals)
                played += 1
                spread[0] += towards(spread[0], magnitude(result - option_mean[option] // FINE), played)
        for place in range(count):
            option = ranked[place]
            option_worth[option] = option_mean[option] // FINE + option_hope[option]
        rank(count)
        count = count + 1 >> 1
    want_option(ranked[0])
    return 0
