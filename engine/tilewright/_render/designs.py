"""What is printed on a game's tiles, as plain data."""

from __future__ import annotations

import pickle
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from tilewright._common import cache
from tilewright._loading import checked_rules
from tilewright._program.types import DESIGN, NUMBER, PORTS, TRUTH, Type
from tilewright._render.svg import printable
from tilewright._runtime.runtime import Runtime

if TYPE_CHECKING:
    from tilewright._compiler.check import shapes
    from tilewright._compiler.check.checker import Checked
    from tilewright._compiler.check.world import Fact, World


class Form(Enum):
    """How a segment lies on its tile; they are painted in this order."""

    FILLER = auto()
    PATCH = auto()  # on halves
    LINE = auto()
    WIDE = auto()
    INSIDE = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Segment:
    kind: str
    kind_number: int
    form: Form
    sides: tuple[int, ...]  # clockwise from the north
    halves: tuple[int, ...]  # clockwise from NNW; a wide segment has both of each of its sides
    borders: tuple[int, ...]  # indexes into its design's segments
    facts: dict[str, Any]
    inner_spot: str  # what moves call it if it reaches no edge

    def ports(self, turns: int) -> list[str]:
        numbers = [(side + turns) % 4 for side in self.sides] or [4 + (half + 2 * turns) % 8 for half in self.halves]
        return [PORTS[number] for number in sorted(numbers)]

    def spot(self, turns: int) -> str:
        return next(iter(self.ports(turns)), self.inner_spot)


@dataclass(frozen=True, slots=True, eq=False)
class Design:
    id: str
    name: str
    count: int
    segments: tuple[Segment, ...]
    facts: dict[str, Any]
    effects: tuple[str, ...]


def designs_of(runtime: Runtime) -> dict[str, Design]:
    """By their ids. A Program keeps no titles and no names of facts, so the rules are checked once more."""
    files = runtime.program.files
    key = cache.digest("designs", cache.engine_stamp(), runtime.selection, files)
    entry = cache.cached(key, lambda: pickle.dumps(_designs(checked_rules(runtime.selection, files))))
    designs: dict[str, Design] = pickle.loads(entry)
    return designs


def _designs(checked: Checked) -> dict[str, Design]:
    world, found = checked.world, {}
    tile_facts = [fact for fact in world.facts if fact.owner == DESIGN]
    for number, (design, rule) in enumerate(zip(checked.designs, world.book.of_kind("tile"), strict=True), 1):
        found[design.name] = Design(
            design.name,
            printable(design.title),
            design.count,
            tuple(_segment(world, segment, design.shape.segments) for segment in design.shape.segments),
            _shown(world, ((fact, fact.values.get(number, fact.default)) for fact in tile_facts)),
            tuple(printable(item.text) for item in rule.node[3] if item.kind == "tile_part"),
        )
    return found


def _segment(world: World, segment: shapes.Segment, all_segments: list[shapes.Segment]) -> Segment:
    terrain = segment.terrain
    sides = tuple(sorted(point // 3 for point in segment.points if point % 3 == 1))
    halves = tuple(sorted(point // 3 * 2 + point % 3 // 2 for point in segment.covers() if point % 3 != 1))
    if terrain.fills:
        form = Form.FILLER
    elif sides:
        form = Form.WIDE if terrain.wide else Form.LINE
    else:
        form = Form.PATCH if halves else Form.INSIDE
    facts = _shown(world, ((fact, segment.facts[fact]) for fact in world.facts if fact in segment.facts))
    borders = tuple(all_segments.index(other) for other in segment.borders)
    inner_spot = "inner" if terrain.ports else terrain.name
    return Segment(terrain.name, terrain.number, form, sides, halves, borders, facts, inner_spot)


def _shown(world: World, values: Iterable[tuple[Fact, shapes.FactValue]]) -> dict[str, Any]:
    return {fact.name: _plain(world, fact.type, value) for fact, value in values if value}


def _plain(world: World, kind: Type, value: shapes.FactValue) -> Any:
    if isinstance(value, tuple):
        return [_plain(world, kind.element, item) for item in value]
    if kind.is_choice and kind.item:
        return [_plain(world, kind.item, option) for option in world.choices[value - 1]]
    if kind in (NUMBER, TRUTH):
        return value if kind == NUMBER else bool(value)
    return world.kinds[kind][value - 1] if kind in world.kinds else value
