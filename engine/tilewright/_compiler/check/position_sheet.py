"""Checks the lines of a `sheet of positions` against the game's setup lines, and the columns that it needs."""

from __future__ import annotations

import re

from tilewright._compiler.check.actions import word_of
from tilewright._compiler.check.world import World
from tilewright._compiler.compose.modules import Composition
from tilewright._compiler.compose.rulebook import Rule
from tilewright._errors import listing, mistake, suggestion
from tilewright._program import EVERY_ROW, HOLE, PositionLine
from tilewright._program.types import DESIGN


def position_lines(composition: Composition, setup_actions: list[Rule]) -> list[PositionLine]:
    """The game's own come first, then each variant's."""
    actions = {word_of(action): action for action in setup_actions}
    lines = []
    for name, words, template in (line for sheet in composition.of_kind("position_sheet") for line in sheet.node):
        first, *arguments = HOLE.sub("0", template.text).lower().split() or [""]
        if first not in actions:
            raise mistake(f"No action `at setup` is written `{first}`.{suggestion(first, actions)}", template.place)
        if re.search("[{}]", "".join(arguments)):
            raise mistake("A hole is written `{COLUMN}` or `{COLUMN or VALUE}`.", template.place)
        if actions[first].is_dropped:
            continue
        if len(arguments) != (count := len(actions[first].parts_of("choose"))):
            raise mistake(f"The setup line `{first}` has {count} arguments. Give each one word.", template.place)
        column = name.text.lower()
        if column == EVERY_ROW and words:
            raise mistake("`row` stands for every row. Put a column's name before `is`.", name.place)
        lines.append(PositionLine(column, tuple(word.text for word in words), template.text, template.place))
    if lines and not any(line.column == EVERY_ROW for line in lines):
        raise mistake("A sheet of positions needs a line `row: ...` for its tiles.", lines[0].place)
    return lines


def position_columns(world: World, lines: list[PositionLine]) -> tuple[str, ...]:
    """The columns that a sheet must have, though their cells may be empty."""
    needed = [name for line in world.composition.of_kind("position_columns") for name in line.node[0]]
    if needed and not lines:
        raise mistake("These rules have no `sheet of positions:` that could need columns.", needed[0].place)
    columns = _columns(world, lines)
    for name in needed:
        if name.text.lower() not in columns:
            known = sorted(set(columns.values()))
            hint = suggestion(name.text, known) or f" There are {listing(known, most=30)}."
            raise mistake(f"A sheet of positions has no column `{name.text}`.{hint}", name.place)
    return tuple(dict.fromkeys(columns[name.text.lower()] for name in needed))


def _columns(world: World, lines: list[PositionLine]) -> dict[str, str]:
    """The heading of each column, by the ways to name it. Those of a tile are as in a sheet of tiles."""
    holes = {hole[1].lower() for line in lines for hole in HOLE.finditer(line.template)}
    columns = {name: name for name in (holes | {line.column for line in lines}) - {EVERY_ROW, "tile"}}
    if "tile" in holes:
        columns |= {fact.name.lower(): fact.name for fact in world.facts if fact.owner == DESIGN}
        for terrain in world.terrains:
            columns |= dict.fromkeys((terrain.name.lower(), f"{terrain.name.lower()}s"), terrain.heading)
    return columns
