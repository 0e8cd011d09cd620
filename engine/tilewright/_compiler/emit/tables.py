"""The sizes and the constant tables of a game: its tiles, segments, figures, zones and printed facts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import isqrt

from tilewright._compiler.check.checker import Checked
from tilewright._compiler.check.shapes import RIM, FactValue
from tilewright._compiler.check.world import Fact
from tilewright._compiler.lower.asks import hash_key_of, notation_of
from tilewright._errors import mistake
from tilewright._kernel.board.cells import AXIS_BITS, EDGE_BITS
from tilewright._kernel.play.moves import INNER
from tilewright._program import Program
from tilewright._program.types import BOARD, PORTS, SEGMENT

Tables = dict[str, list[int]]
_MAX_PRINTED = 2_000_000
# Rotations count from 0, 4 or 8 as a tile has four, two or one that look different; the low bits are the turns.
_FIRST_LOOK = {4: 0, 2: 4, 1: 8}
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


def sizes_of(checked: Checked) -> dict[str, int]:
    world = checked.world
    seats = world.players[1] + 1
    tiles = sum(design.count for design in checked.designs)
    boards = [zone for zone in world.zones if zone.type == BOARD]
    areas = _areas(checked)
    sites = min(sum(areas), 5 * tiles) + 1
    buckets = 2 ** sites.bit_length()
    stride = min(isqrt(buckets) | 1, max((zone.bounds[2] - zone.bounds[0] + 1 for zone in boards), default=1))
    has_secrets = sum(zone.seen_by != "all" for zone in world.zones) > 1 or any(
        z.seen_by == "owner" for z in world.zones
    )
    return {
        "SEATS": seats,
        "TILE_COUNT": tiles,
        "TILES": tiles + 1,
        "DESIGNS": len(checked.designs) + 1,
        "BOARDS": len(areas),
        "SEGMENTS": 1 + sum(design.count * len(design.shape.segments) for design in checked.designs),
        "FIGURE_COUNT": sum(count * (1 if shared else seats - 1) for count, shared in checked.figures),
        "ZONES": world.zone_count + 1,
        "SITE_COUNT": sites,
        "CELLS": max(sites, min(sum(areas), 2 * sites) + 1, *(area + 1 for area in areas if area < 10_000)),
        "FRONTIER": 1 + sum(min(area, sites) for area in areas),
        "BUCKET_MASK": buckets - 1,
        "BUCKET_STRIDE": stride,
        "BOARD_STRIDE": stride * stride + 1 if len(areas) > 1 else 0,
        "EDGE_KINDS": 2 + max((terrain.number for terrain in world.terrains if terrain.ports), default=0),
        "MAX_COPIES": max((design.count for design in checked.designs), default=0),
        "HAS_SECRETS": int(has_secrets),
        "POOLS": (tiles + 1) * seats if has_secrets else 1,
        "LARGEST_BOARD": max(areas, default=0),
        "MAX_SEGMENTS": max((len(design.shape.segments) for design in checked.designs), default=0),
        "MAX_OPTIONS": max(map(len, world.choices), default=0),
        "LONGEST_FACT": max(map(len, _printed_lists(checked)), default=0),
        "MAX_MOVES": 4096 + 16 * tiles,
    }


def _printed_lists(checked: Checked) -> list[tuple[int, ...]]:
    values = [value for fact in checked.world.facts for value in fact.values.values()]
    values += [value for d in checked.designs for segment in d.shape.segments for value in segment.facts.values()]
    return [value for value in values if isinstance(value, tuple)]


def _areas(checked: Checked) -> list[int]:
    """Of each board, in the order of their numbers."""
    return [
        (zone.bounds[2] - zone.bounds[0] + 1) * (zone.bounds[3] - zone.bounds[1] + 1)
        for zone in checked.world.zones
        if zone.type == BOARD
        for _ in range(checked.world.players[1] if zone.per_player else 1)
    ]


def tables_of(checked: Checked, program: Program) -> Tables:
    world = checked.world
    tables = (
        _tiles(checked)
        | _fits(checked, program.sizes["EDGE_KINDS"])
        | _figures(checked)
        | _zones(checked)
        | _actions(program)
    )
    tables["side_step"] = [x + (y << AXIS_BITS) for x, y in _STEPS]
    tables["terrain_spot"] = [INNER] + [INNER + (0 if t.ports else t.number) for t in world.terrains]
    rooms = (min(area, program.sizes["SITE_COUNT"]) for area in _areas(checked))
    tables["frontier_start"] = [0, *accumulate(rooms, initial=0)]
    tables["settings"] = world.settings
    tables["choice_options"], tables["choice_option"] = _runs([(), *world.choices])
    printed = 0
    for fact in world.facts:
        values = _fact_values(fact, checked)
        printed += sum(1 + len(value) if isinstance(value, tuple) else 1 for value in values)
        if printed > _MAX_PRINTED:
            advice = "Use fewer tiles, or let them show less."
            raise mistake(f"With `{fact.name}`, more than {_MAX_PRINTED:,} values are printed. {advice}", fact.place)
        if fact.type.is_list:
            runs = _runs([value if isinstance(value, tuple) else () for value in values])
            tables[fact.table], tables[f"{fact.table}_items"] = runs
        else:
            tables[fact.table] = [value if isinstance(value, int) else 0 for value in values]
    return tables


def _runs(lists: Sequence[Iterable[int]]) -> tuple[list[int], list[int]]:
    """Where each list starts, and their elements in a row."""
    rows = [list(items) for items in lists]
    return list(accumulate(map(len, rows), initial=0)), [item for row in rows for item in row]


def _fact_values(fact: Fact, checked: Checked) -> list[FactValue]:
    if fact.owner == SEGMENT:
        segments = [s for design in checked.designs for _ in range(design.count) for s in design.shape.segments]
        return [0, *(segment.facts.get(fact, fact.default) for segment in segments)]
    return [0, *(fact.values.get(n, fact.default) for n in range(1, len(checked.world.kinds[fact.owner]) + 1))]


def _tiles(checked: Checked) -> Tables:
    names = (
        "tile_design",
        "tile_faces",
        "tile_hash_key",
        "tile_looks",
        "tile_looks_end",
        "segment_tile",
        "segment_kind",
    )
    tables: Tables = {name: [0] for name in (*names, "segment_ports", "segment_twin")}
    tables |= {"tile_segments": [1], "face_edges": [0] * 4, "face_port": [0] * 4 * len(RIM)}
    borders: list[list[int]] = [[]]

    def add(**values: int) -> None:
        for name, value in values.items():
            tables[name].append(value)

    for number, design in enumerate(checked.designs, 1):
        shape, looks = design.shape, design.shape.looks()
        for turns in range(4):
            add(face_edges=sum(edge << side * EDGE_BITS for side, edge in enumerate(shape.edges(turns))))
            tables["face_port"] += shape.ports(turns)
        for copy in range(design.count):
            tile, first = len(tables["tile_design"]), len(borders)
            add(
                tile_design=number,
                tile_faces=4 * number,
                tile_segments=first,
                tile_hash_key=hash_key_of(f"{design.name} {copy}"),
            )
            add(tile_looks=_FIRST_LOOK[looks], tile_looks_end=_FIRST_LOOK[looks] + looks)
            latest: dict[int, int] = {}
            for index, segment in enumerate(shape.segments, first):
                kind = segment.terrain.number
                ports = sum(1 << PORTS.index(RIM[point]) for point in segment.points)
                add(segment_tile=tile, segment_kind=kind, segment_ports=ports, segment_twin=latest.get(kind, 0))
                borders.append([first + shape.segments.index(other) for other in segment.borders])
                latest[kind] = index
    add(tile_segments=len(borders))
    tables["design_tiles"] = [1, *accumulate((design.count for design in checked.designs), initial=1)]
    tables["segment_borders"], tables["border_segment"] = _runs(borders)
    return tables


def _fits(checked: Checked, kinds: int) -> Tables:
    """For each design and each pair of opposite neighbours, the rotations that fit them."""
    fits, starts, terrains = [0] * 2 * kinds * kinds, [0], [0]
    for design in checked.designs:
        starts += [len(fits)] * design.count
        terrains += [sum({1 << segment.terrain.number for segment in design.shape.segments})] * design.count
        looks = design.shape.looks()
        by_side = [[0] * kinds for _ in range(4)]
        for turns in range(looks):
            for side, edge in enumerate(design.shape.edges(turns)):
                for neighbour in (0, edge + 1):
                    by_side[side][neighbour] |= 1 << _FIRST_LOOK[looks] + turns
        fits += [near & far for side in (0, 1) for far in by_side[side + 2] for near in by_side[side]]
    lowest = [(bits & -bits).bit_length() - 1 for bits in range(512)]
    bit_tables = {"lowest_bit": lowest, "bit_count": [bits.bit_count() for bits in range(512)]}
    return {"design_fits": fits, "tile_fits": starts, "tile_terrains": terrains, **bit_tables}


def _figures(checked: Checked) -> Tables:
    """Shared figures come first, then each player's."""
    owners, kinds, starts = [0], [0], []
    for player in range(checked.world.players[1] + 1):
        starts.append(len(owners))
        for kind, (count, shared) in enumerate(checked.figures, 1):
            if shared == (player == 0):
                owners += [player] * count
                kinds += [kind] * count
    return {"figure_owner": owners, "figure_kind": kinds, "player_figures": [starts[1], *starts[1:], len(owners)]}


def _zones(checked: Checked) -> Tables:
    most = checked.world.players[1]
    everyone = 2 ** (most + 1) - 2
    rows = [(0, 0, 0, 0, 0, 0)] + [
        ({"all": everyone, "owner": 1 << owner, "nobody": 0}[zone.seen_by], owner, *zone.bounds)
        for zone in checked.world.zones
        for owner in (range(1, most + 1) if zone.per_player else [0])
    ]
    names = ("zone_viewers", "zone_owner", "board_west", "board_north", "board_east", "board_south")
    return {name: [row[index] for row in rows] for index, name in enumerate(names)}


def _actions(program: Program) -> Tables:
    row = program.sizes["ROW"]
    notations = [0] * row
    for action in program.actions:
        notations += [0, *(notation_of(kind) for _, kind in action.arguments), *[0] * row][:row]
    defaults = {action.word for action in program.actions if action.is_default}
    by_form = [-1] * program.sizes["FORMS"]
    for ask in program.asks:
        for form in program.forms:
            offered = ask.actions.get(form[0])
            if offered is None:
                by_form.append(-1 if form[0] in defaults else 0)  # it may name a default that was taken silently
            else:
                by_form.append(offered.number if offered.form == form else -1)
    return {
        "action_notation": notations,
        "action_hash_key": [0, *(hash_key_of(action.word) for action in program.actions)],
        "action_is_default": [0, *(int(action.is_default) for action in program.actions)],
        "ask_default": [0, *(sum(a.number for a in ask.actions.values() if a.is_default) for ask in program.asks)],
        "ask_action": by_form,
    }
