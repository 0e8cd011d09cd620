"""Any rules as a PettingZoo environment."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilewright._common.extras import require_extra

if TYPE_CHECKING:
    from tilewright._selection import RulesName
    from tilewright.adapters._aec import Environment

__all__ = ["env"]


def env(
    rules: RulesName,
    players: int = 2,
    *,
    reward: str | None = None,
    max_steps: int | None = None,
    render_mode: str | None = None,
    backend: str = "auto",
) -> Environment:
    """Return an AEC environment with action masks, in which chance moves by itself.

    `reward` is `win` or `score`; the default is `win`, and `score` for one player. A game is truncated after
    `max_steps` actions. `render_mode` is `ansi`, `human` or `rgb_array`.
    """
    require_extra("pettingzoo", "A PettingZoo environment", "pettingzoo")
    from tilewright.adapters._aec import Environment
    from tilewright.adapters._task import task_for

    return Environment(task_for(rules, players, reward, max_steps, backend), render_mode)
