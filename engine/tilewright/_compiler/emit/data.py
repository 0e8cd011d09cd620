"""Fills in what a Program says of the game itself: all but its code, its actions and the layout of its memory."""

from __future__ import annotations

from tilewright._compiler.check.checked import Checked
from tilewright._compiler.check.facts import Fact
from tilewright._compiler.check.shapes import Segment, Shape
from tilewright._compiler.emit.tables import sizes_of
from tilewright._compiler.ir.nodes import PASS
from tilewright._program import Design, PrintedFact, PrintedSegment, Program, Purpose
from tilewright._program.types import DESIGN, SEGMENT, Type


def program_data(checked: Checked, purpose: Purpose) -> Program:
    return Program(
        checked.game,
        checked.players,
        purpose,
        modules=checked.modules,
        parameters=checked.parameters,
        files=checked.files,
        rules_hash=checked.rules_hash,
        warnings=checked.warnings,
        grid=checked.grid,
        zones=checked.zones,
        terrains=checked.terrains,
        tile_facts=list(_facts_of(DESIGN, checked).values()),
        designs=designs_of(checked),
        kinds=checked.kinds,
        choices=checked.choices,
        categories=checked.categories,
        declared_categories=checked.declared_categories,
        out_of_turn=[line.words for line in checked.out_of_turn],
        spellings=checked.spellings,
        headings=checked.headings,
        position_lines=checked.position_lines,
        position_columns=checked.position_columns,
        questions=[question.type for question in checked.questions],
        has_playable=checked.has_playable,
        has_consistent=checked.consistent is not PASS,
        sizes=sizes_of(checked),
    )


def designs_of(checked: Checked) -> list[Design]:
    """Return the checked tiles as plain data."""
    tile_facts, segment_facts = _facts_of(DESIGN, checked), _facts_of(SEGMENT, checked)
    return [
        Design(
            id=design.name,
            title=design.title,
            count=design.count,
            place=design.place,
            segments=tuple(_segment(segment, design.shape, segment_facts) for segment in design.shape.segments),
            edges=tuple(design.shape.edges(0)),
            distinct_rotations=design.shape.distinct_rotations,
            facts={printed: design.facts.get(fact, fact.default) for fact, printed in tile_facts.items()},
            effects=design.effects,
        )
        for design in checked.designs
    ]


def _facts_of(owner: Type, checked: Checked) -> dict[Fact, PrintedFact]:
    facts = (fact for fact in checked.facts if fact.owner == owner)
    return {fact: PrintedFact(fact.name, fact.module, fact.type, fact.default) for fact in facts}


def _segment(segment: Segment, shape: Shape, facts: dict[Fact, PrintedFact]) -> PrintedSegment:
    return PrintedSegment(
        terrain=segment.terrain,
        points=tuple(sorted(segment.points)),
        borders=tuple(shape.segments.index(other) for other in segment.borders),
        states_borders=bool(segment.stated_borders),
        facts={printed: segment.facts[fact] for fact, printed in facts.items() if fact in segment.facts},
    )
