"""Fields, roads, rivers, cities and monasteries. In grey, roads are light, rivers dark and cities walled."""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewright import PainterSegment, PainterTile

_WATER, _BANK, _RIPPLE = "#3f86c2", "#24557f", "#cfe8f8"
_DUST, _VERGE = "#faf3dc", "#6f5f3c"
_STONE, _MORTAR = "#ddd5c2", "#4d4234"

_SPRITES = {
    "house": '<path d="M-6-1h12v7h-12z" fill="#fbf1d9"/><path d="M-7.5 0-5-6h10L7.5 0z" fill="#c4482c"/>'
    '<path d="M-1 6V2.5h2V6" fill="#4d4234"/>',
    "gable": '<path d="M-6 7V-1l4-6 4 6v8z" fill="#fbf1d9"/><path d="M2 0h5v7H2z" fill="#e2cfa8"/>'
    '<path d="M-2-7h5.5L8 0H2z" fill="#a93a26"/><path d="M-3 7V3h2v4M-2-2v2" fill="#4d4234"/>',
    "hall": '<path d="M-7 1h9v6h-9z" fill="#f3e3c0"/><path d="M-8 1l2-4.5h8V1z" fill="#d2693a"/>'
    '<path d="M1-3h5.5V7H1z" fill="#fbf1d9"/><path d="M0-3l3.7-7 3.8 7z" fill="#54708f"/><path d="M3.7 0v2.5"/>',
    "tower": f'<path d="M-4.5 5V-3h-1v-5h2.6v2h1.6v-2h2.6v2h1.6v-2h2.6v5h-1v8z" fill="{_STONE}"/>'
    '<path d="M0-2v3" stroke-width="1.3"/>',
    "gate": f'<path d="M-8 6V-8h3v2h3.3v-2h3.4v2H5v-2h3V6z" fill="{_STONE}"/>'
    f'<path d="M-3.5 6V1a3.5 3.5 0 0 1 7 0v5z" fill="{_MORTAR}"/>',
    "tree": '<ellipse cx="1.5" cy="6" rx="5" ry="1.6" fill="#7ea24a" stroke="none"/>'
    '<path d="M0 6V1" stroke-width="1.6"/>'
    '<path d="M-3 3a3.2 3.2 0 0 1-1-6 4 4 0 0 1 8 0 3.2 3.2 0 0 1-1 6z" fill="#56913d" stroke="#35612a"/>',
    "grass": '<path d="M-2 2-3-1M0 2v-4M2 2l1-3" stroke="#7ba047" stroke-width=".9" stroke-linecap="round"/>',
    "monastery": '<ellipse cy="4" rx="21" ry="17" fill="#e4dcae" stroke="#56813a" stroke-width="2.2"/>'
    '<path d="M-5 0h21v13H-5z" fill="#fbf1d9"/><path d="M-5-9h18l5 10H-5z" fill="#b53b27"/>'
    '<path d="M-15-9h11v23h-11z" fill="#fffaea"/><path d="M-17-8l7.5-11L-2-8z" fill="#b53b27"/>'
    '<path d="M-9.5-19v-6m-2.5 2.3h5" stroke-width="1.2"/>'
    f'<path d="M-12 14V8a2.5 2.5 0 0 1 5 0v6zM-10.5-1v-4h2v4zM0 9V5h2v4zM5 9V5h2v4zM10 9V5h2v4z" fill="{_MORTAR}"/>',
}
_DEFS = "".join(
    f'<g id="carcassonne-{name}" stroke="{_MORTAR}" stroke-width=".7">{svg}</g>' for name, svg in _SPRITES.items()
)


def _sprite(name: str, x: float, y: float) -> str:
    return f'<use href="#carcassonne-{name}" x="{x}" y="{y}"/>'


def _stroke(path: str, colour: str, width: float, more: str = "") -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{more}/>'


def _roll(tile: PainterTile, x: int, y: int, sides: int) -> int:
    """Roll a die that always falls the same for one place on one tile."""
    return zlib.crc32(f"{tile['id']} {x} {y}".encode()) % sides


def _of_kind(tile: PainterTile, *kinds: str) -> list[PainterSegment]:
    return [segment for segment in tile["segments"] if segment["kind"] in kinds]


def field(segment: PainterSegment, tile: PainterTile) -> str:
    plants = []
    for x, y, clearance in segment["room"]:
        roll = _roll(tile, x, y, 8)
        if roll < 3:
            plants.append(_sprite("tree" if roll < 2 and clearance >= 11 else "grass", x, y))
    return "".join(plants)


def road(segment: PainterSegment, tile: PainterTile) -> str | None:
    if not segment["path"]:
        return None
    path = segment["path"]
    return _bridge(segment, tile) + _stroke(path, _VERGE, 9.5) + _stroke(path, _DUST, 7)


def _bridge(segment: PainterSegment, tile: PainterTile) -> str:
    """Draw a bridge where the road passes over a river or over another road."""
    beneath = tile["segments"][: tile["segments"].index(segment)]
    crossed = [s for s in beneath if s["kind"] == "river" or (s["kind"] == "road" and len(s["ports"]) > 1)]
    points = [point for other in crossed for point in other["along"]]
    gaps = [min((math.dist(point, other) for other in points), default=100) for point in segment["along"]]
    span = [point for point, gap in zip(segment["along"], gaps, strict=True) if gap < 14]
    if min(gaps) > 3:
        return ""
    deck = "M{} {}L{} {}".format(*span[0], *span[-1])
    return _stroke(deck, _MORTAR, 17) + _stroke(deck, "#b9ae98", 14.5)


def river(segment: PainterSegment, tile: PainterTile) -> str | None:
    if not segment["path"]:
        return None
    path, (x, y) = segment["path"], segment["along"][-1]
    bank = water = ""
    if len(segment["ports"]) == 1:
        radius = 22 if tile["facts"].get("lake") else 11
        bank = f'<circle cx="{x}" cy="{y}" r="{radius + 1.5}" fill="{_BANK}"/>'
        water = f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{_WATER}"/>'
        if tile["facts"].get("spring"):
            rocks = f"M{x - 15} {y - 4}l5-13 5 4 6-10 7 11 3-3 5 11q-15-5-31 0z"
            water += f'<path d="{rocks}" fill="#b5ae9f" stroke="{_MORTAR}"/>'
        elif tile["facts"].get("lake"):
            water += _stroke(f"M{x - 8} {y - 12}q2-3 4 0t4 0 4 0m-8 25q2-3 4 0t4 0 4 0", _RIPPLE, 1.1)
    ripples = "".join(f"M{x - 4} {y}q2-3 4 0t4 0" for x, y in segment["along"][3:-2:6])
    return bank + _stroke(path, _BANK, 18) + _stroke(path, _WATER, 15) + water + _stroke(ripples, _RIPPLE, 1.1)


def city(segment: PainterSegment, tile: PainterTile) -> str | None:
    if not segment["path"]:
        return None
    wall, along = segment["edge"], segment["along"]
    parts = [f'<path d="{segment["path"]}" fill="#c48c52"/>']
    if wall:
        battlements = _stroke(wall, _MORTAR, 1.8, ' stroke-dasharray="2.5 3"')
        parts += [_stroke(wall, _MORTAR, 6.5), _stroke(wall, _STONE, 4.5), battlements]
    ends = [other["along"][-1] for other in _of_kind(tile, "road") if other["meets"] == "city"]
    gates = [end for end in ends if any(math.dist(end, point) < 3 for point in along)]
    buildings = [(y, x, ("house", "gable", "house", "hall")[_roll(tile, x, y, 4)]) for x, y, _ in segment["room"]]
    buildings += [(y, x, "gate") for x, y in gates]
    buildings += [(y, x, "tower") for x, y in _towers(segment, tile, gates)]
    return "".join(parts + [_sprite(name, x, y) for y, x, name in sorted(buildings)])


def _towers(city: PainterSegment, tile: PainterTile, gates: list[list[int]]) -> list[list[int]]:
    """Choose places for towers. No tower may hide a river, or the gap between two cities."""
    in_the_way = gates + [p for other in _of_kind(tile, "city", "river") if other != city for p in other["along"]]
    towers: list[list[int]] = []
    for point in city["along"]:
        is_clear = min(point) > 14 and max(point) < 86 and all(math.dist(point, other) > 25 for other in in_the_way)
        if is_clear and all(math.dist(point, other) > 40 for other in towers):
            towers.append(point)
    return towers


def monastery(segment: PainterSegment, tile: PainterTile) -> str:
    x, y = segment["point"]
    return _sprite("monastery", x, max(y, 25))


def hamlet(tile: PainterTile) -> str:
    """Draw a hamlet, which shows that roads end here."""
    stubs = [segment for segment in _of_kind(tile, "road") if len(segment["ports"]) == 1]
    ends = [stub["along"][-1] for stub in stubs if stub["meets"] in ("road", "river", None)]
    if not ends:
        return ""
    x, y = ends[0]
    square = f'<circle cx="{x}" cy="{y}" r="11" fill="#d9c79a" stroke="{_VERGE}" stroke-width="1.3"/>'
    return square + _sprite("gable", x - 5, y - 4) + _sprite("house", x + 4, y + 3)


PARTS: dict[str, str | Callable[..., str | None]] = {
    "defs": _DEFS,
    "ground": '<rect width="100" height="100" fill="#aecd70"/>',
    "segment field": field,
    "segment road": road,
    "segment river": river,
    "segment city": city,
    "segment monastery": monastery,
    "face": hamlet,
    "fact spring": "",
    "fact lake": "",
}
