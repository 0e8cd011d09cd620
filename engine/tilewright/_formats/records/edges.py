"""Names tiles by their edges, with a letter for each side, clockwise from the north."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from string import ascii_uppercase, digits
from typing import NamedTuple

from tilewright._program import FactValue, PrintedFact, Program
from tilewright._runtime.runtime import Runtime

BLANK = "-"


class TurnedTile(NamedTuple):
    """A tile, with the turns that give it the edges that were typed."""

    id: str
    turns: int
    is_only_way: bool  # This is false if another rotation looks different, yet has these edges too.


class Edges:
    """The letters of a game's terrains, and the tiles that each word of such letters can mean."""

    def __init__(self, program: Program) -> None:
        self.side_count = program.grid.side_count
        letters = {0: BLANK}
        self.legend: dict[str, str] = {}  # This is the name of the terrain that each letter stands for.
        for terrain in sorted({terrain for design in program.designs for terrain in design.edges} - {0}):
            name = program.terrains[terrain - 1].name
            wishes = [letter for letter in name.upper() if letter in ascii_uppercase] + [*ascii_uppercase, *digits]
            letters[terrain] = next(letter for letter in wishes if letter not in self.legend)
            self.legend[letters[terrain]] = name

        rotates = any(zone.rotates for zone in program.zones)
        self.of_tile: dict[str, str] = {}  # These are the edges of each unturned design, by its id.
        self.tiles: dict[str, list[TurnedTile]] = {}
        for design in program.designs:
            words = [
                "".join(letters[terrain] for terrain in design.turned_edges(turns))
                for turns in range(design.distinct_rotations if rotates else 1)
            ]
            self.of_tile[design.id] = words[0]
            for word in dict.fromkeys(words) if design.count else ():
                self.tiles.setdefault(word, []).append(TurnedTile(design.id, words.index(word), words.count(word) == 1))

    def could_be(self, word: str) -> bool:
        """Tell whether a word is written like the edges of a tile, even if no tile has them."""
        return len(word) == self.side_count and set(word.upper()) <= {BLANK, *self.legend}

    def explained(self) -> str:
        """Return a sentence that says what the letters mean."""
        letters = [f"{letter} {name}" for letter, name in self.legend.items()]
        blank = [f"{BLANK} nothing"] * any(BLANK in edges for edges in self.of_tile.values())
        return f"Edges go clockwise from the north: {', '.join(letters + blank)}."


@functools.lru_cache(maxsize=4)
def edges_of(runtime: Runtime) -> Edges:
    return Edges(runtime.program)


def told_apart(tiles: Iterable[TurnedTile], program: Program) -> list[str]:
    """Describe each tile by its id and by what it has that not all of the others have."""
    from tilewright._render.svg import printable

    def in_words(facts: dict[PrintedFact, FactValue]) -> list[str]:
        return [name if value is True else f"{name} {value}" for name, value in program.shown_facts(facts).items()]

    designs = {design.id: design for design in program.designs}
    marks: dict[TurnedTile, list[str]] = {}
    areas: dict[TurnedTile, list[str]] = {}  # The filler's areas are named only if nothing else differs.
    for tile in tiles:
        design = designs[tile.id]
        marks[tile], areas[tile] = [printable(design.title)] if design.title else in_words(design.facts), []
        for segment in design.segments:
            words = " ".join([segment.terrain.name, *program.grid.port_names(segment.points, tile.turns)])
            if facts := in_words(segment.facts):
                words += f" with {' and '.join(facts)}"
            (areas if segment.terrain.fills else marks)[tile].append(words)
    described = []
    for tile, own in marks.items():
        special = [mark for mark in own if not all(mark in others for others in marks.values())]
        if any(set(own) == set(marks[other]) for other in marks if other != tile):
            special += areas[tile]
        described.append(f"`{tile.id}` ({', '.join(special) or 'plain'})")
    return described
