"""Gives points, and names the winners."""

from __future__ import annotations

from tilewright._kernel.arithmetic import checked, present
from tilewright._kernel.memory import category_score, is_winner, score
from tilewright._kernel.sizes import SEATS


def award(player: int, category: int, points: int, location: int) -> None:
    score[player] = checked(score[present(player, location)] + points, location)
    entry = category * SEATS + player
    category_score[entry] = checked(category_score[entry] + points, location)


def crown(player: int) -> None:
    is_winner[player] = 1
