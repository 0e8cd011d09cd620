"""What is printed on a segment: pennants, inns, cathedrals and goods."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewright import PainterFact

_OUTLINED = '<g stroke="#33291d" stroke-width=".8">{}</g>'
_SHIELD = '<path d="M-7-8H7v8q0 6-7 9-7-3-7-9z" fill="#1f4f9e" stroke="#fff" stroke-width="1.6"/>'
_INN = (
    '<ellipse cx="2" cy="7" rx="11" ry="4.5" fill="#3f86c2" stroke="#24557f"/>'
    '<path d="M-8-3H4v9H-8z" fill="#fffaea"/><path d="M-10-2l3-8H3l3 8z" fill="#d8261c"/>'
    '<path d="M-3.5 6V1h3v5M5-5h6" fill="#33291d"/><path d="M7-4h4v5H7z" fill="#f6cf2e"/>'
)
_CATHEDRAL = (
    '<g transform="scale(1.2)"><path d="M-6-3 0-10l6 7v15H-6z" fill="#f1ecdf"/>'
    '<path d="M-13-7h7v19h-7zM6-7h7v19H6z" fill="#dcd5c4"/>'
    '<path d="M-14-7l4.5-12L-5-7zM5-7l4.5-12L14-7z" fill="#3d5a80"/>'
    '<circle cy="-1" r="2.7" fill="#f6cf2e"/><path d="M-2.5 12V7L0 4l2.5 3v5z" fill="#33291d"/>'
    '<path d="M0-10v-6m-2 2h4M-9.5-3v5m19-5v5" stroke-width="1.2"/></g>'
)
_GOODS = {
    "wine": '<path d="M-3.5-6.5h7q3.5 6.5 0 13h-7q-3.5-6.5 0-13z" fill="#8a2f45"/>'
    '<path d="M-4.8-3h9.6m-9.6 6h9.6" stroke="#f3e3c0"/>',
    "grain": '<path d="M0 8V-3"/><path d="M0-8q3 3 0 5-3-2 0-5M0 1q0-5 5-5 0 5-5 5 0-5-5-5 0 5 5 5'
    'M0 6q0-5 5-5 0 5-5 5 0-5-5-5 0 5 5 5" fill="#edb81f" stroke-width=".6"/>',
    "cloth": '<path d="M-6-5q3-2 6 0t6 0V5q-3 2-6 0t-6 0z" fill="#3b74c4"/>'
    '<path d="M-3-5.5v9.5M0-4.5v9M3-3.5v9" stroke="#fff"/>',
}


def pennants(fact: PainterFact) -> str:
    if fact["value"] == 1:
        return _SHIELD + '<path d="M-6 0 0-5l6 5v3.5L0-1.5-6 3.5z" fill="#fff"/>'
    count = f'<text y="3" font-size="10" font-weight="bold" text-anchor="middle" fill="#fff">{fact["value"]}</text>'
    return _SHIELD + count


def goods(fact: PainterFact) -> str | None:
    sign = _GOODS.get(str(fact["value"]))
    return sign and _OUTLINED.format(f'<circle r="9.5" fill="#fffcf4"/>{sign}')


PARTS: dict[str, str | Callable[..., str | None]] = {
    "fact pennants": pennants,
    "fact inn": _OUTLINED.format(_INN),
    "fact cathedral": _OUTLINED.format(_CATHEDRAL),
    "fact goods": goods,
}
