"""The wooden figures. Each leaves its middle free for the number of its seat."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewright import PainterFigure

_FOLLOWER = "M-3.5-7.5A5 5 0 1 1 3.5-7.5Q13-6 13-2q0 3-6.5 2.5L11 12H3L0 7.5-3 12h-8L-6.5.5Q-13 1-13-2q0-4 9.5-5.5z"
_PIG = "M-12-2q1-7 11-7 4 0 6 1l4-3 .5 5 2 3H15v6h-4L8 6v5H3V8h-7v3h-5V6q-3-3-3-8l-3-3z"
_BUILDER = "M-9 13V9l2-2V-6h4v-2h-6v-2.5h3.5V-16h11v5.5H9V-8H3v2h4V7l2 2v4z"
# The roles that house rules give a follower, each shown by what it wears or holds.
_ROLES = {
    "bishop": '<path d="M-5-14q-1-6 5-11 6 5 5 11z" fill="#fff"/><path d="M0-22v7m-2.5-4.5h5"/>',
    "innkeeper": '<path d="M10-13h7v9h-7z" fill="#f6cf2e"/><path d="M17-11h3v5h-3M10-11h7" fill="none"/>',
    "toll_keeper": '<path d="M-17 10h34v4h-34z" fill="#fff"/>'
    '<path d="M-14 12h30" stroke-width="4" stroke-dasharray="4"/>',
}


def _wooden(shape: str, figure: PainterFigure, transform: str = "", attire: str = "") -> str:
    placed = f' transform="{transform}"' if transform else ""
    return (
        f'<g stroke="#1f1a14" stroke-width="1.2"{placed}><path d="{shape}" stroke="#fff" stroke-width="4.5"/>'
        f'<path d="{shape}" fill="{figure["colour"]}"/>{attire}</g>'
    )


def _follower(figure: PainterFigure, size: float) -> str:
    lying = " rotate(-90)" if figure["on"] == "field" else ""  # Farmers lie down.
    return _wooden(_FOLLOWER, figure, f"scale({size}){lying}", _ROLES.get(str(figure["state"].get("role")), ""))


PARTS: dict[str, str | Callable[..., str | None]] = {
    "figure follower": lambda figure: _follower(figure, 1.05),
    "figure big": lambda figure: _follower(figure, 1.4),
    "figure pig": lambda figure: _wooden(_PIG, figure),
    "figure builder": lambda figure: _wooden(_BUILDER, figure),
}
