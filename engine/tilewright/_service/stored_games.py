"""Describes the games in a database to its owner. No operation offers this to a client."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from tilewright._errors import TilewrightError
from tilewright._service.store import Store
from tilewright._service.stored_format import FixedPart, Progress
from tilewright._service.tables import stored_match

Status = Literal["finished", "in_progress", "unknown"]


@dataclass(frozen=True, slots=True)
class StoredGame:
    """One line of `tilewright games`."""

    id: str
    rules: str
    players: list[str]
    moves: int
    status: Status
    changed: str | None  # This is the time of the last move in ISO 8601. Version 0.1.0 did not note it.

    def is_older_than(self, days: float) -> bool:
        """Tell whether nobody has moved for so many days. A game of unknown age is never old."""
        if self.changed is None:
            return False
        return (datetime.now(UTC) - datetime.fromisoformat(self.changed)) / timedelta(days=1) >= days


def stored_game(store: Store, name: str) -> StoredGame | None:
    """Describe the game with this id, or return None if there is none."""
    stored = store.get(name) if name.isascii() else None
    if stored is None:
        return None
    fixed, progress = stored
    record = progress["record"]
    rules, players = record["rules"], record["players"]
    names = players if isinstance(players, list) else [f"p{seat}" for seat in range(1, players + 1)]
    return StoredGame(
        name,
        rules if isinstance(rules, str) else "+".join(rules),
        [fixed["bots"].get(str(seat), player) for seat, player in enumerate(names, 1)],
        len(record["moves"]),
        _status(fixed, progress),
        progress.get("changed"),
    )


def _status(fixed: FixedPart, progress: Progress) -> Status:
    try:
        is_over = progress["is_over"] if "is_over" in progress else not stored_match(fixed, progress, "python").fibers()
    except TilewrightError:  # The game's rules may no longer be installed.
        return "unknown"
    return "finished" if is_over else "in_progress"
