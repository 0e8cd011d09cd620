"""Checks the lines of a `sheet of positions` against the game's setup lines."""

from __future__ import annotations

import re

from tilewright._check.actions import word_of
from tilewright._compose.modules import Composition
from tilewright._compose.rulebook import Rule
from tilewright._errors import mistake, suggestion
from tilewright._program import EVERY_ROW, HOLE, PositionLine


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
