"""Deals anew the tiles that a player cannot see. The result depends on what he can see and on the seed alone."""

from __future__ import annotations

from tilewright._kernel.hashing import DEAL_STREAM, random_bits
from tilewright._kernel.memory import is_dealt, tile_next, tile_pool, tile_zone, work, zone_first, zone_viewers
from tilewright._kernel.rules import exchange_tiles
from tilewright._kernel.sizes import (
    HAS_SECRETS,
    SEATS,
    TILE_COUNT,
    TILES,
    ZONES,
)

# The hidden tiles, pool by pool: in the order of their places, and in the order of their numbers.
hidden_count = work()
hidden_by_place = work(TILES)
hidden_by_number = work(TILES)
pool_start = work(TILES)
is_pooled = work(TILES)
shuffled = work(TILES)
stand_in = work(TILES)  # the tile that takes each tile's place
carried = work(TILES)


def is_hidden(zone: int, seat: int) -> int:
    return not zone_viewers[zone] >> seat & 1


def gather_pool(seat: int, pool: int) -> None:
    start = hidden_count[0]
    for zone in range(1, ZONES):
        tile = zone_first[zone] if is_hidden(zone, seat) else 0
        while tile:
            if tile_pool[tile * SEATS + seat] == pool:
                is_pooled[tile] = 1
                hidden_by_place[hidden_count[0]] = tile
                pool_start[hidden_count[0]] = start
                hidden_count[0] += 1
            tile = tile_next[tile]
    for tile in range(1, TILE_COUNT + 1):
        if is_hidden(tile_zone[tile], seat) and tile_pool[tile * SEATS + seat] == pool:
            hidden_by_number[start] = tile
            start += 1


def find_hidden(seat: int) -> None:
    """Prepare for any number of deals from this state."""
    hidden_count[0] = 0
    if HAS_SECRETS:
        for tile in range(TILE_COUNT + 1):
            is_pooled[tile] = 0
            stand_in[tile] = tile
        for zone in range(1, ZONES):
            tile = zone_first[zone] if is_hidden(zone, seat) else 0
            while tile:
                if not is_pooled[tile]:
                    gather_pool(seat, tile_pool[tile * SEATS + seat])
                tile = tile_next[tile]


def deal_hidden(seed: int) -> None:
    if HAS_SECRETS:
        for index in range(hidden_count[0]):
            other = pool_start[index] + (random_bits(seed, DEAL_STREAM, index) * (index + 1 - pool_start[index]) >> 32)
            shuffled[index] = shuffled[other]
            shuffled[other] = hidden_by_number[index]
        for index in range(hidden_count[0]):
            stand_in[hidden_by_place[index]] = shuffled[index]
        exchange_tiles()
        is_dealt[0] = 1


def deal_anew(seat: int, seed: int) -> int:
    find_hidden(seat)
    deal_hidden(seed)
    return 0
