"""A Neom tile: its roads, its building, a plate with its name and price, and its yields in the corners."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, TypedDict, cast

from .sprites import BUILDINGS, DEFS, INK, SIGNS, sprite

if TYPE_CHECKING:
    from tilewright import PainterSegment, PainterTile

_GROUNDS = {
    "resource": "#d9c49a",
    "residential": "#b4d78c",
    "commercial": "#a9d0ec",
    "industrial": "#f2d36b",
    "public": "#d5bfe3",
    **dict.fromkeys(("flood", "fire", "crime"), "#e9aaa0"),
}
_ARMS = {"N": "M50 0V50", "E": "M100 50H50", "S": "M50 100V50", "W": "M0 50H50"}
_BUILDING_PLOT = (
    '<rect x="22" y="19" width="56" height="49" rx="9" fill="#ebe7dc" stroke="#4c4d55" stroke-width="2.5"/>'
)
_RAW = ("wood", "stone", "coal", "ore", "oil", "gas")
_LUXURIES = ("electronics", "jewelry", "cars")
_MAX_GOODS = 3
# `face` prints these, or they do not matter at the table.
_FACTS = ("deck", "players", "type", "points", "cost", "needs", "after", "produces", "income", "payout")
_SIGNS = ("pollutes", "power", "protects")


class _Facts(TypedDict, total=False):
    """What Neom's rules declare that a tile shows. Whatever is 0, no or empty is missing."""

    deck: str
    type: str
    points: int
    cost: int
    needs: list[list[str]]
    after: list[list[str]]
    produces: list[str]
    income: int
    payout: int
    protects: list[str]


def _facts(tile: PainterTile) -> _Facts:
    return cast("_Facts", tile["facts"])


def _text(words: str, x: float, y: float, size: float, width: float, fill: str = INK, bold: bool = False) -> str:
    """Write centred text. What is too long gets smaller, and then shorter."""
    letter = 0.66 if bold else 0.58
    most = int(width / (letter * 5))
    words = words if len(words) <= most else words[: most - 1] + "\u2026"
    size = min(size, width / (letter * max(len(words), 1)))
    style = f'font-size="{size:.1f}" text-anchor="middle" fill="{fill}"' + ' font-weight="bold"' * bold
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'


def ground(tile: PainterTile) -> str:
    return f'<rect width="100" height="100" fill="{_GROUNDS.get(_facts(tile).get("type", ""), "#d8d6d0")}"/>'


def road(segment: PainterSegment, tile: PainterTile) -> str:
    path = "".join(_ARMS[side] for side in segment["ports"])
    return (
        f'<g fill="none"><path d="{path}" stroke="#f1eee6" stroke-width="15"/>'
        f'<path d="{path}" stroke="#4c4d55" stroke-width="11"/>'
        f'<path d="{path}" stroke="#fff" stroke-dasharray="4 4" stroke-dashoffset="2"/></g>'
    )


def face(tile: PainterTile) -> str:
    facts = _facts(tile)
    kind = facts.get("type", "")
    building = sprite(kind, 50, 43) if kind in BUILDINGS else _text(kind, 50, 47, 10, 50)
    return _BUILDING_PLOT + building + _plate(tile) + _points(tile) + _goods(facts.get("produces", [])) + _yields(facts)


def _plate(tile: PainterTile) -> str:
    facts = _facts(tile)
    price = [f"${facts['cost']}"] if "cost" in facts else []
    price += ["/".join(options) for options in facts.get("needs", ())]
    terms = [" + ".join(price)] * bool(price) + [f"after {'/'.join(ids)}" for ids in facts.get("after", ())]
    paper, ink = (INK, "#fff") if facts.get("deck") == "anchor" else ("#fffcf4", INK)
    box = f'x="4" y="61" width="92" height="{20 if terms else 14}" rx="3"'
    plate = f'<rect {box} fill="{paper}" stroke="{INK}" stroke-width=".6"/>'
    name = _text(tile["name"] or tile["id"], 50, 70.5 if terms else 71, 9, 89, ink, bold=True)
    return plate + name + (_text(", ".join(terms), 50, 78.3, 7, 89, ink) if terms else "")


def _points(tile: PainterTile) -> str:
    """Draw the badge with the points. A star on it stands for an effect of the tile's own."""
    label = f"{_facts(tile).get('points', '')}{'*' * bool(tile['effects'])}"
    if not label:
        return ""
    badge = f'<path d="M13 2l10 5.5v11L13 24 3 18.5v-11z" fill="#fffcf4" stroke="{INK}" stroke-width="1.2"/>'
    return badge + _text(label, 13, 20 if label == "*" else 17.5, 13, 18, bold=True)


def _goods(goods: list[str]) -> str:
    """Raw goods are light and round, processed ones dark and square, luxuries golden with a heavy frame."""
    if len(goods) > _MAX_GOODS:
        goods = [*goods[: _MAX_GOODS - 1], f"+{len(goods) - _MAX_GOODS + 1} more"]
    parts = []
    for row, good in enumerate(goods):
        if good in _LUXURIES:
            style, ink = 'fill="#ffd94a" stroke-width="1.6"', INK
        else:
            style, ink = (
                ('rx="5" fill="#fffcf4" stroke-width=".7"', INK) if good in _RAW else ('fill="#3d4a63"', "#fff")
            )
        parts.append(f'<rect x="59" y="{3 + 11.5 * row}" width="38.5" height="10" stroke="{INK}" {style}/>')
        parts.append(_text(good, 78.2, 10.6 + 11.5 * row, 8, 36, ink))
    return "".join(parts)


def _yields(facts: _Facts) -> str:
    """Draw coins on the left and signs on the right. A round coin is paid once, a square one in each generation."""
    coins = [(amount, radius) for amount, radius in ((facts.get("payout"), 7), (facts.get("income"), 1.5)) if amount]
    parts = []
    for column, (amount, radius) in enumerate(coins):
        box = f'x="{3 + 19 * column}" y="83.5" width="17" height="14" rx="{radius}"'
        parts.append(f'<rect {box} fill="#ffd94a" stroke="{INK}" stroke-width=".8"/>')
        parts.append(_text(f"${amount}" if radius == 7 else f"{amount:+}", 11.5 + 19 * column, 93.6, 9, 16, bold=True))
    signs: list[str] = [name for name in ("power", "pollutes") if name in facts]
    signs += [f"protects-{danger}" for danger in facts.get("protects", ()) if f"protects-{danger}" in SIGNS]
    step = 14 if len(signs) < 4 else 9
    return "".join(parts + [sprite(name, 91 - step * column, 90.5) for column, name in enumerate(signs)])


PARTS: dict[str, str | Callable[..., str | None]] = {
    "defs": DEFS,
    "ground": ground,
    "segment road": road,
    "face": face,
    **{f"fact {name}": "" for name in (*_FACTS, *_SIGNS)},
}
