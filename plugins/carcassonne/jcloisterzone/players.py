"""Names a save's players."""

from __future__ import annotations

import unicodedata
from collections import Counter

from tilewright import RecordError

from .save import SaveObject, part, unsupported

_MAX_PLAYERS = 6


def players_of(save: SaveObject) -> list[str]:
    """Return the names in seat order, which is the order of the save's list. A player's `slot` is only a colour."""
    players = part(save, "players", list)
    if not 1 <= len(players) <= _MAX_PLAYERS:
        raise unsupported(f"{len(players)} `players`, not 1 to {_MAX_PLAYERS}")
    if not all(isinstance(player, dict) for player in players):
        raise RecordError("This save is damaged: each of the `players` must be an object.")
    names = [part(player, "name", str, "").strip() or f"p{seat}" for seat, player in enumerate(players, 1)]
    # JCloisterZone gives all who share a computer its owner's name, so none of them can be taken for the owner.
    while (uses := Counter(map(_key, names))).total() > len(uses):
        names = [f"{name} (p{seat})" if uses[_key(name)] > 1 else name for seat, name in enumerate(names, 1)]
    return names


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
