"""Any rules as an OpenSpiel game. Importing this module registers the game `tilewright` with OpenSpiel."""

from __future__ import annotations

import contextlib
from importlib import import_module
from typing import TYPE_CHECKING

from tilewright._common.extras import require_extra
from tilewright._errors import UsageError

if TYPE_CHECKING:
    from tilewright._selection import RulesName
    from tilewright.adapters._spiel import SpielGame

__all__ = ["load"]

with contextlib.suppress(UsageError):  # `load` says what is missing.
    require_extra("openspiel", "An OpenSpiel game", "pyspiel")
    import_module("tilewright.adapters._spiel")


def load(
    rules: RulesName,
    players: int = 2,
    *,
    reward: str | None = None,
    max_steps: int | None = None,
    backend: str = "auto",
) -> SpielGame:
    """Return a sequential `pyspiel.Game` with explicit chance nodes.

    `reward` is `win` or `score`; the default is `win`, and `score` for one player. A game is cut off after
    `max_steps` actions, chance's included.
    """
    require_extra("openspiel", "An OpenSpiel game", "pyspiel")
    from tilewright.adapters._spiel import SpielGame
    from tilewright.adapters._task import task_for

    return SpielGame(task_for(rules, players, reward, max_steps, backend))
