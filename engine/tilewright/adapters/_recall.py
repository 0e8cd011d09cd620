"""What a player remembers: every move as he saw it, and a digest of what he saw after it."""

from __future__ import annotations

import copy
from hashlib import blake2b
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright._program.types import SEGMENT, TILE
from tilewright._runtime.match import Match, Played
from tilewright._runtime.state_reader import StateReader
from tilewright.adapters._episode import Episode

_FIRST_LOST_POOL = 1 << 9  # the pools below it are those of the set-up


class Recall:
    """It is worked out only when asked for, and from where it last was, so playouts pay nothing for it."""

    def __init__(self, before_deal: dict[int, str] | None = None) -> None:
        self.before_deal = before_deal or {}  # a sampled game has no past, but its player remembers one
        self.reached: dict[int, tuple[Match, str]] = {}

    def __deepcopy__(self, _: object) -> Recall:
        twin = Recall(self.before_deal)
        twin.reached = dict(self.reached)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"reached": {}}

    def text(self, episode: Episode, seat: int) -> str:
        own = episode.match.without_together(seat)[1]
        lines = [f"p{seat}: {episode.match.runtime.notation.move(played.keys)}" for played in own]
        if begun := episode.begun_by(seat):
            lines.append(f"p{seat}: {episode.numbering.text(begun, episode.match.reading())} {list(begun)}")
        return "\n".join([self.settled(episode, seat), *lines])

    def settled(self, episode: Episode, seat: int) -> str:
        """Up to any unfinished all-at-once step."""
        observer = episode.task.encoding.observer

        def digest(match: Match) -> str:
            return "#" + blake2b(observer.observe(match.reading(), seat, ()).tobytes(), digest_size=8).hexdigest()

        if seat not in self.reached:
            start = copy.copy(episode.match)
            start.rewind([])
            self.reached[seat] = start, self.before_deal.get(seat) or f"{f'p{seat}' if seat else 'all'} {digest(start)}"
        match, text = self.reached[seat]
        news, played = list[Played](), episode.match.without_together(0)[0].last
        while played and played.number >= match.next_number:
            news.append(played)
            played = played.before
        match, lines = copy.copy(match), [text]
        for together, step in groupby(reversed(news), key=lambda played: played.together):
            for block in [sorted(step, key=lambda played: played.fiber)] if together else ([one] for one in step):
                lines.append(f"{_play_as_seen(match, block, seat)} {digest(match)}")
        self.reached[seat] = match, "\n".join(lines)
        return self.reached[seat][1]


def _play_as_seen(match: Match, block: list[Played], seat: int) -> str:
    """Play one move or one all-at-once step. As in events, a tile that was seen neither before nor after is `?`."""
    machine, notation = match.runtime.machine, match.runtime.notation
    before, things = StateReader(notation, match.state[:]), []
    for played in block:
        with machine.lock:
            machine.want(played.keys)
            match.call("is_legal", played.fiber)
            things.append(machine.read("moves", 1, notation.row))
        match.apply(played.fiber, played.keys, match.next_number)
    readings, texts = (before, match.reading()), []
    for played, values in zip(block, things, strict=True):
        word, *words = notation.move(played.keys).split()
        is_own = seat and played.seat == seat
        for index, (_, kind) in enumerate(notation.program.actions[played.keys[0] - 1].arguments):
            if kind in (TILE, SEGMENT) and not is_own:
                tile = values[index] if kind == TILE else before.at("segment_tile", values[index])
                if not any(reading.sees(seat, reading.at("tile_zone", tile)) for reading in readings):
                    words[index] = "?"
        texts.append(" ".join([f"p{played.seat}:" if played.seat else "chance:", word, *words]))
    return "; ".join(texts)


def out_of_sight(reading: StateReader, seat: int) -> NDArray[np.int32]:
    """For each design, how many of its tiles the seat has seen and cannot see now."""
    sizes = reading.program.sizes
    counts = np.zeros(sizes["DESIGNS"] - 1, np.int32)
    if seat and sizes["HAS_SECRETS"]:
        start = reading.program.offset("tile_pool") + seat
        pools = reading.state[start : start + sizes["POOLS"] - seat : sizes["SEATS"]]
        for tile, pool in enumerate(pools):
            if pool >= _FIRST_LOST_POOL and not reading.sees(seat, reading.at("tile_zone", tile)):
                counts[reading.at("tile_design", tile) - 1] += 1
    return counts
