"""The functions that Python calls: start a game, list its moves, play one, play it out."""

from __future__ import annotations

from tilewright._kernel.board.pieces import enter_zone
from tilewright._kernel.budget import FULL_TANK
from tilewright._kernel.hashing import CHOICE_STREAM, DRAW_STREAM, LOW_32, random_bits, scramble
from tilewright._kernel.memory import (
    DEFAULT_FIRST,
    NOT_SIMPLE,
    STUCK,
    TOO_LONG,
    TOO_MANY_MOVES,
    UNPLAYABLE,
    Fault,
    action_is_default,
    ask_action,
    ask_default,
    ask_location,
    asked,
    category_score,
    chosen,
    draw_count,
    fiber,
    fiber_busy,
    fuel,
    games_done,
    is_dealt,
    is_over,
    is_winner,
    move_count,
    moves,
    outcomes,
    player_count,
    script,
    setup_lines,
    stretch,
    supposing,
    tile_pool,
    tile_zone,
    waiting_at,
    wanted,
    written,
)
from tilewright._kernel.play.moves import write_move
from tilewright._kernel.rules import (
    draw_move,
    find_move,
    guess_move,
    heed_signals,
    is_candidate_legal,
    list_candidates,
    list_moves,
    restore_state,
    run_rules,
    save_state,
    skip_to_ending,
)
from tilewright._kernel.sizes import (
    FORM_COUNT,
    HAS_SECRETS,
    MAX_COPIES,
    MAX_MOVES,
    OUTCOME,
    ROW,
    SEATS,
    SUPPOSES,
    TILE_COUNT,
)

LONGEST_GAME = 100_000
LONG_GAME = 1000  # after each so many moves, Python gets a chance to see a Ctrl-C
TRACED_ENTRIES = ("begin", "is_legal", "play_written", "end_early")
ENTRIES = (*TRACED_ENTRIES, "list_written", "play_at_random", "play_many", "play_script", "deal_anew")


def enter(fiber_number: int) -> None:
    """Prepare to run rules in this fiber, with a full tank."""
    if fuel[0] < FULL_TANK - 1_000_000:
        heed_signals()
    fuel[0] = FULL_TANK
    supposing[0] = 0
    fiber[0] = fiber_number


def advance() -> None:
    """Run the rules until they wait for a move, or the game is over."""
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


def has_setup_lines() -> int:
    return setup_lines[0] > 0


def refuse_to_start(location: int) -> None:
    raise Fault(UNPLAYABLE, location)


def suppose_depth() -> int:
    return supposing[0]


def list_fiber(fiber_number: int) -> int:
    """Put the fiber's legal moves in `moves`, and return their number."""
    enter(fiber_number)
    end = list_moves(waiting_at[fiber_number], MAX_MOVES * ROW)
    if end == MAX_MOVES * ROW:
        raise Fault(TOO_MANY_MOVES, ask_location[waiting_at[fiber_number]])
    return end // ROW


def play_row(fiber_number: int, row: int) -> None:
    """Play the move that starts at this index of `moves`. It must be legal."""
    for index in range(ROW):
        chosen[index] = moves[row + index]
    if setup_lines[0]:
        setup_lines[0] -= 1
    else:
        move_count[0] += 1
        if move_count[0] > LONG_GAME:
            if move_count[0] > LONGEST_GAME:
                raise Fault(TOO_LONG, ask_location[waiting_at[fiber_number]])
            if move_count[0] % LONG_GAME == 1:
                heed_signals()
        if asked[fiber_number] == 0:
            draw_count[0] += 1
        if fiber_number == 0 and not action_is_default[chosen[0]]:
            stretch[0] += 1
    waiting_at[fiber_number] = 0
    advance()


def list_written(fiber_number: int) -> int:
    count = list_fiber(fiber_number)
    for move in range(count):
        write_move(move * ROW)
    return count


def is_legal(fiber_number: int) -> int:
    """Whether the move in `wanted` is legal. If so, it is now first in `moves`."""
    enter(fiber_number)
    return find_move(wanted[0])


def play_written(fiber_number: int) -> int:
    """Play the move in `wanted`, if it is legal, and leave its listed form in `written`."""
    if not is_legal(fiber_number):
        return 0
    write_move(0)
    play_row(fiber_number, 0)
    return 1


def pick_for_player(fiber_number: int, seed: int) -> int:
    """Pick among the candidates until one is legal. Each legal move is then as likely as any other."""
    ask = waiting_at[fiber_number]
    bits = random_bits(seed, CHOICE_STREAM, move_count[0])
    if guess_move(ask, bits):
        return 0
    count = list_candidates(ask, MAX_MOVES * ROW) // ROW
    if count == MAX_MOVES:
        count = list_fiber(fiber_number)
    while count:
        row = (bits * count >> 32) * ROW
        if is_candidate_legal(moves[row], row):
            return row
        count -= 1
        for index in range(ROW):
            moves[row + index] = moves[count * ROW + index]
        bits = scramble(bits + count & LOW_32)
    return -1


def pick_for_chance(seed: int) -> int:
    bits = random_bits(seed, DRAW_STREAM, draw_count[0])
    if HAS_SECRETS and is_dealt[0] and MAX_COPIES > 1:
        # A tile's hash key goes by its copy, and which copies are left could tell what others hold.
        count = list_fiber(0)
        return (bits * count >> 32) * ROW if count else -1
    if not draw_move(waiting_at[0], bits >> 2 | 1):
        return -1
    if MAX_COPIES > 1:
        # Of several tiles alike, take the one that the move's text would.
        write_move(0)
        for index in range(ROW):
            wanted[index] = written[index]
        find_move(wanted[0])
    return 0


def pick_at_random(fiber_number: int, seed: int) -> int:
    """Return the row of a random move in `moves`."""
    enter(fiber_number)
    row = pick_for_player(fiber_number, seed) if asked[fiber_number] else pick_for_chance(seed)
    if row < 0:
        raise Fault(STUCK, ask_location[waiting_at[fiber_number]])
    return row


def first_fiber() -> int:
    """Return the lowest fiber that waits for a move."""
    for fiber_number in range(SEATS):
        if waiting_at[fiber_number]:
            return fiber_number
    return 0


def play_at_random(seed: int) -> int:
    """Play for chance, or at random for the lowest seat to move, and return the move's row in `written`."""
    fiber_number = first_fiber()
    row = pick_at_random(fiber_number, seed)
    write_move(row)
    play_row(fiber_number, row)
    return row


def play_out(seed: int, max_moves: int) -> int:
    while not is_over[0] and move_count[0] < max_moves:
        fiber_number = first_fiber()
        play_row(fiber_number, pick_at_random(fiber_number, seed))
    return is_over[0]


def play_many(first_seed: int, games: int, max_moves: int) -> int:
    """Play games out from this state, each from the next seed, and leave a row of `outcomes` for each."""
    save_state(SUPPOSES)
    for game in range(games):
        games_done[0] = game
        restore_state(SUPPOSES)
        row = game * OUTCOME
        finished = play_out(first_seed + game, max_moves)
        outcomes[row] = finished
        for seat in range(SEATS):
            outcomes[row + 1 + seat] = is_winner[seat]
        for entry in range(OUTCOME - 1 - SEATS):
            outcomes[row + 1 + SEATS + entry] = category_score[entry] if finished else 0
    return 0


def take_default(fiber_number: int) -> int:
    wanted[0] = ask_default[waiting_at[fiber_number]]
    if wanted[0] and is_legal(fiber_number):
        play_row(fiber_number, 0)
        return 1
    return 0


def play_script(count: int) -> int:
    """Play the moves in `script`, each a form and its keys, with the defaults that are left out between them.

    This is the quick way through a record with nothing unusual in it. It returns 0 where that is not so.
    """
    patience = LONGEST_GAME
    line = 0
    while line < count and patience:
        fiber_number = first_fiber()
        action = ask_action[waiting_at[fiber_number] * FORM_COUNT + script[line * ROW]]
        if action > DEFAULT_FIRST:
            for index in range(1, ROW):
                wanted[index] = script[line * ROW + index]
            wanted[0] = action
            if not is_legal(fiber_number):
                return 0
            play_row(fiber_number, 0)
            line += 1
        elif action == NOT_SIMPLE or not take_default(fiber_number):
            return 0
        patience -= 1
    return patience > 0


def end_early() -> int:
    if skip_to_ending():
        for fiber_number in range(SEATS):
            waiting_at[fiber_number] = 0
            fiber_busy[fiber_number] = 0
        advance()
    return 0
