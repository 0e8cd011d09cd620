"""Writes what a player remembers: every move as that player saw it, and a digest of the observation after it."""

from __future__ import annotations

import copy
from hashlib import blake2b
from itertools import groupby

from tilewright._data.views import HIDDEN
from tilewright._program.types import SEGMENT, TILE
from tilewright._runtime.match import Match, Played
from tilewright._runtime.move_keys import argument_values
from tilewright._runtime.state_reader import StateReader
from tilewright.adapters._episode import Episode


class Recall:
    """The players' memories. Each is brought up to date only when it is asked for, so playouts pay nothing."""

    def __init__(self, before_deal: dict[int, str] | None = None) -> None:
        self.before_deal = before_deal or {}  # A sampled game has no past, but its player remembers one.
        self.reached: dict[int, tuple[Match, str]] = {}  # For each seat, this is the latest position and its text.

    def __deepcopy__(self, _: object) -> Recall:
        twin = Recall(self.before_deal)
        twin.reached = dict(self.reached)
        return twin

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"reached": {}}

    def text(self, episode: Episode, seat: int) -> str:
        own = episode.match.without_together(seat)[1]
        lines = [f"p{seat}: {episode.match.runtime.notation.move(played.keys)}" for played in own]
        if begun := episode.begun_by(seat):
            lines.append(f"p{seat}: {episode.numbering.text(begun, episode.match.state_reader())} {list(begun)}")
        return "\n".join([self.settled(episode, seat), *lines])

    def settled(self, episode: Episode, seat: int) -> str:
        """Return what a seat remembers up to the start of any all-at-once step that is not finished."""
        observer = episode.task.encoding.observer

        def digest(match: Match) -> str:
            return "#" + blake2b(observer.observe(match.state_reader(), seat, ()).tobytes(), digest_size=8).hexdigest()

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
    notation = match.runtime.notation
    before, things = StateReader(notation, match.state[:]), []
    for played in block:
        things.append(argument_values(match, played.fiber, played.keys))
        match.apply(played.fiber, played.keys, match.next_number)
    readers, texts = (before, match.state_reader()), []
    for played, values in zip(block, things, strict=True):
        word, *words = notation.move(played.keys).split()
        is_own = seat and played.seat == seat
        for index, (_, kind) in enumerate(notation.program.actions[played.keys[0] - 1].arguments):
            if kind in (TILE, SEGMENT) and not is_own:
                tile = values[index] if kind == TILE else before.tile_of_segment(values[index])
                if not any(reader.sees_tile(seat, tile) for reader in readers):
                    words[index] = HIDDEN
        texts.append(" ".join([f"p{played.seat}:" if played.seat else "chance:", word, *words]))
    return "; ".join(texts)
