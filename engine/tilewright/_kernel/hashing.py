"""Random numbers. Each is a hash of the seed and of a count, so a game keeps no generator in its state."""

from __future__ import annotations

LOW_30 = 0x3FFFFFFF
LOW_32 = 0xFFFFFFFF

# A seed has a stream of numbers for each use, so that one use cannot shift another.
DRAW_STREAM = 1
CHOICE_STREAM = 2
DEAL_STREAM = 3
SAMPLE_STREAM = 4
PLAYOUT_STREAM = 5
FIRST_SEAT_STREAM = 16  # each seat's bot has its own


def scramble(bits: int) -> int:
    """Hash 32 bits. The factors are below 2**31, so that no product leaves 64 bits."""
    bits = ((bits ^ (bits >> 16)) * 0x21F0AAAD) & LOW_32
    bits = ((bits ^ (bits >> 15)) * 0x735A2D97) & LOW_32
    return bits ^ (bits >> 15)


def next_bits(bits: int) -> int:
    """Return further random bits. It is cheaper than `scramble`, and good enough for a short run."""
    return ((bits ^ bits >> 15) * 0x735A2D97 + 0x3C6EF373) & LOW_32


def random_bits(seed: int, stream: int, count: int) -> int:
    """Return the `count`th 32 bits of one of a seed's random streams."""
    return scramble((seed & LOW_32) ^ scramble(((seed >> 32) + count * 0x3C6EF372 + stream) & LOW_32))


def hash_key_of_nth(count: int, salt: int) -> int:
    """Return an odd key of 30 bits for a move that has no name of its own to be hashed."""
    return scramble(scramble(count) ^ salt) >> 2 | 1
