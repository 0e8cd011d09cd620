"""The sizes and the constant tables of a game: its tiles, segments, figures, zones and printed facts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from hashlib import blake2s
from itertools import accumulate
from math import isqrt

from tilewright._compiler.check.checked import Checked
from tilewright._compiler.check.facts import Fact
from tilewright._compiler.lower.moves import notation_of
from tilewright._errors import mistake
from tilewright._kernel.board.geometry import EDGE_BITS
from tilewright._kernel.memory import DEFAULT_FIRST, NOT_SIMPLE
from tilewright._program import FactValue, Grid, Program
from tilewright._program.types import BOARD, DESIGN, SEGMENT

Tables = dict[str, list[int]]
_MAX_PRINTED = 2_000_000


def hash_key_of(name: str) -> int:
    """Return an odd key of 30 bits for random draws. It depends on the name alone, so that variants agree on it."""
    return int.from_bytes(blake2s(name.encode(), digest_size=4).digest()) >> 2 | 1


def sizes_of(checked: Checked) -> dict[str, int]:
    """Return the sizes that follow from the game's material alone. `_kernel/sizes.py` explains them."""
    seats = checked.players[1] + 1
    tiles = sum(design.count for design in checked.designs)
    boards = [zone for zone in checked.zones if zone.type == BOARD]
    areas = _areas(checked)
    sites = min(sum(areas), (1 + checked.grid.side_count) * tiles) + 1  # Each tile needs its cell and those beside it.
    buckets = 2 ** sites.bit_length()
    stride = min(isqrt(buckets) | 1, max((zone.bounds.width for zone in boards), default=1))
    has_secrets = sum(zone.seen_by != "all" for zone in checked.zones) > 1 or any(
        z.seen_by == "owner" for z in checked.zones
    )
    return {
        "SEATS": seats,
        "TILE_COUNT": tiles,
        "TILES": tiles + 1,
        "DESIGNS": len(checked.designs) + 1,
        "BOARD_COUNT": len(areas),
        "SEGMENTS": 1 + sum(design.count * len(design.shape.segments) for design in checked.designs),
        "FIGURE_COUNT": sum(kind.count * (1 if kind.is_shared else seats - 1) for kind in checked.figures),
        "ZONES": checked.zone_count + 1,
        "SITES": sites,
        "CELLS": max(sites, min(sum(areas), 2 * sites) + 1, *(area + 1 for area in areas if area < 10_000)),
        "FRONTIER": 1 + sum(min(area, sites) for area in areas),
        "BUCKET_MASK": buckets - 1,
        "BUCKET_STRIDE": stride,
        "BOARD_STRIDE": stride * stride + 1 if len(areas) > 1 else 0,
        "EDGE_KINDS": 2 + max((terrain.number for terrain in checked.terrains if terrain.ports), default=0),
        "MAX_COPIES": max((design.count for design in checked.designs), default=0),
        "HAS_SECRETS": int(has_secrets),
        "POOLS": (tiles + 1) * seats if has_secrets else 1,
        "LARGEST_BOARD": max(areas, default=0),
        "MAX_SEGMENTS": max((len(design.shape.segments) for design in checked.designs), default=0),
        "MAX_OPTIONS": max(map(len, checked.choices), default=0),
        "LONGEST_FACT": max(map(len, _printed_lists(checked)), default=0),
        "MAX_MOVES": 4096 + 16 * tiles,
    }


def _printed_lists(checked: Checked) -> list[tuple[int, ...]]:
    values = [value for fact in checked.facts for value in fact.values.values()]
    values += [value for design in checked.designs for value in design.facts.values()]
    values += [value for d in checked.designs for segment in d.shape.segments for value in segment.facts.values()]
    return [value for value in values if isinstance(value, tuple)]


def _areas(checked: Checked) -> list[int]:
    """Return how many cells each board has, in the order of the boards' numbers."""
    return [zone.area for zone in checked.zones if zone.type == BOARD for _ in zone.numbers(checked.players[1])]


def tables_of(checked: Checked, program: Program) -> Tables:
    """Return the constant arrays by their names. `_kernel/sizes.py` explains them."""
    grid = checked.grid
    tables = (
        _tiles(checked, grid)
        | _fits(checked, grid, program.sizes["EDGE_KINDS"])
        | _figures(checked)
        | _zones(checked)
        | _actions(program)
    )
    tables["side_step"] = grid.cell_steps()
    tables["terrain_spot"] = [grid.inner_spot] + [
        grid.inner_spot + (0 if t.ports else t.number) for t in checked.terrains
    ]
    rooms = (min(area, program.sizes["SITES"]) for area in _areas(checked))
    tables["frontier_start"] = [0, *accumulate(rooms, initial=0)]
    tables["settings"] = checked.settings
    tables["choice_options"], tables["choice_option"] = _flattened([(), *checked.choices])
    printed = 0
    for fact in checked.facts:
        values = _fact_values(fact, checked)
        printed += sum(1 + len(value) if isinstance(value, tuple) else 1 for value in values)
        if printed > _MAX_PRINTED:
            advice = "Use fewer tiles, or let them show less."
            raise mistake(f"With `{fact.name}`, more than {_MAX_PRINTED:,} values are printed. {advice}", fact.place)
        if fact.type.is_list:
            runs = _flattened([value if isinstance(value, tuple) else () for value in values])
            tables[fact.table], tables[f"{fact.table}_items"] = runs
        else:
            tables[fact.table] = [value if isinstance(value, int) else 0 for value in values]
    return tables


def _flattened(lists: Sequence[Iterable[int]]) -> tuple[list[int], list[int]]:
    """Flatten lists. Return where each one starts, and all their elements in a row."""
    rows = [list(items) for items in lists]
    return list(accumulate(map(len, rows), initial=0)), [item for row in rows for item in row]


def _fact_values(fact: Fact, checked: Checked) -> list[FactValue]:
    if fact.owner == DESIGN:
        return [0, *(design.facts.get(fact, fact.default) for design in checked.designs)]
    if fact.owner == SEGMENT:
        segments = [s for design in checked.designs for _ in range(design.count) for s in design.shape.segments]
        return [0, *(segment.facts.get(fact, fact.default) for segment in segments)]
    return [0, *(fact.values.get(n, fact.default) for n in range(1, len(checked.kinds[fact.owner]) + 1))]


def _tiles(checked: Checked, grid: Grid) -> Tables:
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
    tables |= {
        "tile_segments": [1],
        "face_edges": [0] * grid.side_count,
        "face_port": [0] * grid.side_count * len(grid.rim),
    }
    borders: list[list[int]] = [[]]

    def add(**values: int) -> None:
        for name, value in values.items():
            tables[name].append(value)

    for number, design in enumerate(checked.designs, 1):
        shape, rotations = design.shape, grid.distinct_rotations(design.shape.distinct_rotations)
        for turns in range(grid.side_count):
            add(face_edges=sum(edge << side * EDGE_BITS for side, edge in enumerate(shape.edges(turns))))
            tables["face_port"] += shape.segments_on_rim(turns)
        for copy in range(design.count):
            tile, first = len(tables["tile_design"]), len(borders)
            add(
                tile_design=number,
                tile_faces=grid.side_count * number,
                tile_segments=first,
                tile_hash_key=hash_key_of(f"{design.name} {copy}"),
            )
            add(tile_looks=rotations.start, tile_looks_end=rotations.stop)
            latest: dict[int, int] = {}
            for index, segment in enumerate(shape.segments, first):
                kind = segment.terrain.number
                ports = sum(1 << grid.port_of_point[point] for point in segment.points)
                add(segment_tile=tile, segment_kind=kind, segment_ports=ports, segment_twin=latest.get(kind, 0))
                borders.append([first + shape.segments.index(other) for other in segment.borders])
                latest[kind] = index
    add(tile_segments=len(borders))
    tables["design_tiles"] = [1, *accumulate((design.count for design in checked.designs), initial=1)]
    tables["segment_borders"], tables["border_segment"] = _flattened(borders)
    return tables


def _fits(checked: Checked, grid: Grid, kinds: int) -> Tables:
    """Tabulate, for each design and each pair of opposite neighbours, the rotations that fit between them."""
    axes = grid.side_count // 2
    fits, starts, terrains = [0] * axes * kinds * kinds, [0], [0]
    for design in checked.designs:
        starts += [len(fits)] * design.count
        terrains += [sum({1 << segment.terrain.number for segment in design.shape.segments})] * design.count
        by_side = [[0] * kinds for _ in range(grid.side_count)]
        for turns, rotation in enumerate(grid.distinct_rotations(design.shape.distinct_rotations)):
            for side, edge in enumerate(design.shape.edges(turns)):
                for neighbour in (0, edge + 1):
                    by_side[side][neighbour] |= 1 << rotation
        fits += [near & far for side in range(axes) for far in by_side[side + axes] for near in by_side[side]]
    rotation_sets = range(1 << grid.distinct_rotations(1).stop)
    lowest = [(bits & -bits).bit_length() - 1 for bits in rotation_sets]
    bit_tables = {"lowest_bit": lowest, "bit_count": [bits.bit_count() for bits in rotation_sets]}
    return {"design_fits": fits, "tile_fits": starts, "tile_terrains": terrains, **bit_tables}


def _figures(checked: Checked) -> Tables:
    """Number the figures: first the shared ones, then each player's."""
    owners, kinds, starts = [0], [0], []
    for player in range(checked.players[1] + 1):
        starts.append(len(owners))
        for number, kind in enumerate(checked.figures, 1):
            if kind.is_shared == (player == 0):
                owners += [player] * kind.count
                kinds += [number] * kind.count
    return {"figure_owner": owners, "figure_kind": kinds, "player_figures": [starts[1], *starts[1:], len(owners)]}


def _zones(checked: Checked) -> Tables:
    most = checked.players[1]
    everyone = 2 ** (most + 1) - 2
    rows = [(0, 0, 0, 0, 0, 0)] + [
        ({"all": everyone, "owner": 1 << owner, "nobody": 0}[zone.seen_by], owner, *zone.bounds)
        for zone in checked.zones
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
    by_form = [NOT_SIMPLE] * program.sizes["FORM_COUNT"]
    for ask in program.asks:
        for form in program.forms:
            offered = ask.actions.get(form[0])
            if offered is None:
                # The move may name a default that was taken silently.
                by_form.append(NOT_SIMPLE if form[0] in defaults else DEFAULT_FIRST)
            else:
                by_form.append(offered.number if offered.form == form else NOT_SIMPLE)
    return {
        "action_notation": notations,
        "action_hash_key": [0, *(hash_key_of(action.word) for action in program.actions)],
        "action_is_default": [0, *(int(action.is_default) for action in program.actions)],
        "ask_default": [0, *(sum(a.number for a in ask.actions.values() if a.is_default) for ask in program.asks)],
        "ask_action": by_form,
    }
