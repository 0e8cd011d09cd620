"""Picks a board or a zone out of a view, which has a list by seat wherever each player has one."""

from __future__ import annotations

from typing import cast

from tilewright._data.views import BoardView, View, ZoneView


def board_in(view: View, name: str, owner: int | None) -> BoardView:
    """Return a player's board, or a shared one if the owner is None."""
    boards = view["boards"][name]
    return cast("BoardView", boards if owner is None else boards[owner])


def zone_in(view: View, name: str, owner: int | None) -> ZoneView:
    """Return a player's zone, or a shared one if the owner is None."""
    zones = view["zones"][name]
    return zones[owner or 0] if isinstance(zones, list) else zones
