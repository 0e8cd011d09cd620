"""What the kernel needs from the rules and from a back end. The linker puts their functions in place of these."""

from __future__ import annotations


def run_rules() -> int:
    """Go on from where the game stands, until it waits for a move (1) or is over (0)."""
    raise NotImplementedError


def skip_to_ending() -> int:
    """Make the ending come next, unless it has begun."""
    raise NotImplementedError


def list_moves(ask: int, stop: int) -> int:
    """Put the legal moves of an `ask` in `moves`, up to `stop`, and return where they end."""
    raise NotImplementedError


def list_candidates(ask: int, stop: int) -> int:
    """Do what list_moves does, but without trying the costly conditions."""
    raise NotImplementedError


def is_candidate_legal(action: int, row: int) -> int:
    """Whether a move from list_candidates meets the costly conditions too."""
    raise NotImplementedError


def guess_move(ask: int, bits: int) -> int:
    """Try a few random moves, if the `ask` allows that. If one is legal, put it first in `moves`."""
    raise NotImplementedError


def find_move(action: int) -> int:
    """If the move in `wanted` is legal, put it first in `moves`."""
    raise NotImplementedError


def draw_move(ask: int, salt: int) -> int:
    """Put the chance move with the lowest random number first in `moves`, if there is any.

    A move's number depends on the salt and its own name alone, so that two games from one seed draw alike
    even when their bags differ a little.
    """
    raise NotImplementedError


def exchange_tiles() -> None:
    """Put each hidden tile's `stand_in` in its place, with all that the rules have noted of it."""
    raise NotImplementedError


def save_state(copy: int) -> None:
    """Keep the whole state under this number. The first SUPPOSES numbers are for `suppose`."""
    raise NotImplementedError


def restore_state(copy: int) -> None:
    raise NotImplementedError


def heed_signals() -> None:
    """Let Python handle a Ctrl-C, which it cannot do while machine code runs."""
    raise NotImplementedError


def call_host(function: int, count: int) -> int:
    """Call a plugin's function, with so many numbers of `host_arguments`."""
    raise NotImplementedError
