"""Tiles named by their edges: a letter for each side, clockwise from the north."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from string import ascii_uppercase, digits
from typing import NamedTuple

from tilewright._kernel.board.cells import EDGE_BITS
from tilewright._program.types import DESIGN, TERRAIN
from tilewright._runtime.runtime import Runtime

BLANK = "-"


class Lying(NamedTuple):
    """A tile, and the quarter turns by which it comes to have the edges that were typed."""

    id: str
    turns: int
    is_only_way: bool  # no other turn that looks different gives these edges too


class Edges:
    def __init__(self, runtime: Runtime) -> None:
        program = runtime.program
        faces, first_tiles, looks, looks_end = map(
            program.constants, ("face_edges", "design_tiles", "tile_looks", "tile_looks_end")
        )
        sides = [[face >> side * EDGE_BITS & (1 << EDGE_BITS) - 1 for side in range(4)] for face in faces]
        letters = {0: BLANK}
        self.legend: dict[str, str] = {}
        for terrain in sorted({terrain for face in sides for terrain in face} - {0}):
            name = program.kinds[TERRAIN][terrain - 1]
            wishes = [letter for letter in name.upper() if letter in ascii_uppercase] + [*ascii_uppercase, *digits]
            letters[terrain] = next(letter for letter in wishes if letter not in self.legend)
            self.legend[letters[terrain]] = name

        rotates = any(zone.rotates for zone in program.zones)
        self.of_tile: dict[str, str] = {}
        self.tiles: dict[str, list[Lying]] = {}
        for number, name in enumerate(program.kinds[DESIGN], 1):
            turned = ["".join(letters[terrain] for terrain in sides[4 * number + turns]) for turns in range(4)]
            self.of_tile[name] = turned[0]
            if (tile := first_tiles[number]) < first_tiles[number + 1]:
                turned = turned[: looks_end[tile] - looks[tile] if rotates else 1]
                for edges in dict.fromkeys(turned):
                    self.tiles.setdefault(edges, []).append(Lying(name, turned.index(edges), turned.count(edges) == 1))

    def could_be(self, word: str) -> bool:
        return len(word) == 4 and set(word.upper()) <= {BLANK, *self.legend}

    def explained(self) -> str:
        letters = [f"{letter} {name}" for letter, name in self.legend.items()]
        blank = [f"{BLANK} nothing"] * any(BLANK in edges for edges in self.of_tile.values())
        return f"Edges go clockwise from the north: {', '.join(letters + blank)}."


edges_of = functools.lru_cache(maxsize=4)(Edges)


def told_apart(tiles: Iterable[Lying], runtime: Runtime) -> list[str]:
    """Each tile's id, with what it has that not all the others have."""
    from tilewright._render.designs import Form, designs_of

    def shown(facts: dict[str, object]) -> list[str]:
        return [name if value is True else f"{name} {value}" for name, value in facts.items()]

    designs = designs_of(runtime)
    marks: dict[Lying, list[str]] = {}
    areas: dict[Lying, list[str]] = {}
    for tile in tiles:
        design = designs[tile.id]
        marks[tile], areas[tile] = [design.name] * bool(design.name) or shown(design.facts), []
        for segment in design.segments:
            words = " ".join([segment.kind, *segment.ports(tile.turns)])
            words += f" with {' and '.join(shown(segment.facts))}" if segment.facts else ""
            (areas if segment.form is Form.FILLER else marks)[tile].append(words)
    described = []
    for tile, own in marks.items():
        special = [mark for mark in own if not all(mark in others for others in marks.values())]
        if any(set(own) == set(marks[other]) for other in marks if other != tile):
            special += areas[tile]
        described.append(f"`{tile.id}` ({', '.join(special) or 'plain'})")
    return described
