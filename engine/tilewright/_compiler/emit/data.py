"""Fills in what a Program says of the game itself: all but its code, its actions and the layout of its memory."""

from __future__ import annotations

from tilewright._compiler.check.checker import Checked
from tilewright._compiler.check.shapes import Segment, Shape
from tilewright._compiler.check.world import Fact
from tilewright._compiler.compose.sheet_tiles import headings_of
from tilewright._compiler.emit.tables import sizes_of
from tilewright._compiler.ir.nodes import PASS
from tilewright._program import Design, PrintedFact, PrintedSegment, Program, Purpose
from tilewright._program.types import DESIGN, SEGMENT, Type


def program_data(checked: Checked, purpose: Purpose) -> Program:
    world = checked.world
    composition = world.composition
    return Program(
        composition.game.name,
        world.players,
        purpose,
        modules=list(composition.modules),
        parameters=checked.parameters,
        files=composition.files,
        warnings=checked.warnings,
        zones=world.zones,
        terrains=world.terrains,
        tile_facts=list(_facts_of(DESIGN, checked).values()),
        designs=designs_of(checked),
        design_places=[design.place for design in checked.designs],
        kinds=world.kinds,
        choices=world.choices,
        categories=world.categories,
        declared_categories=len({name.text for line in composition.of_kind("categories") for name in line.node[0]}),
        out_of_turn=[line.words for line in checked.out_of_turn],
        spellings={kind: spellings[0] for kind, spellings in world.spellings.items()},
        headings=headings_of(line.node for line in composition.declarations),
        position_lines=checked.position_lines,
        position_columns=checked.position_columns,
        has_playable=checked.root.steps[1] is not PASS,
        has_consistent=checked.consistent is not PASS,
        sizes=sizes_of(checked),
    )


def designs_of(checked: Checked) -> list[Design]:
    """Return the checked tiles as plain data."""
    tile_facts, segment_facts = _facts_of(DESIGN, checked), _facts_of(SEGMENT, checked)
    rules = checked.world.book.of_kind("tile")
    return [
        Design(
            id=design.name,
            title=design.title,
            count=design.count,
            place=design.place,
            segments=tuple(_segment(segment, design.shape, segment_facts) for segment in design.shape.segments),
            edges=tuple(design.shape.edges(0)),
            distinct_rotations=design.shape.distinct_rotations,
            facts={printed: fact.values.get(number, fact.default) for fact, printed in tile_facts.items()},
            effects=tuple(item.text for item in rule.node[3] if item.kind == "tile_part"),
        )
        for number, (design, rule) in enumerate(zip(checked.designs, rules, strict=True), 1)
    ]


def _facts_of(owner: Type, checked: Checked) -> dict[Fact, PrintedFact]:
    facts = (fact for fact in checked.world.facts if fact.owner == owner)
    return {fact: PrintedFact(fact.name, fact.module, fact.type, fact.default) for fact in facts}


def _segment(segment: Segment, shape: Shape, facts: dict[Fact, PrintedFact]) -> PrintedSegment:
    return PrintedSegment(
        terrain=segment.terrain,
        points=tuple(sorted(segment.points)),
        borders=tuple(shape.segments.index(other) for other in segment.borders),
        states_borders=bool(segment.stated_borders),
        facts={printed: segment.facts[fact] for fact, printed in facts.items() if fact in segment.facts},
    )
