"""Checks the lines of a `sheet of positions` against the game's setup actions, and the columns that it needs."""

from __future__ import annotations

import re

from tilewright._compiler.check.environment import Environment
from tilewright._compiler.compose.report import AlreadyReported
from tilewright._compiler.compose.rules import ActionRule, ChooseClause
from tilewright._compiler.syntax import tree
from tilewright._errors import listing, mistake, suggestion
from tilewright._program import EVERY_ROW, HOLE, PositionLine
from tilewright._program.types import DESIGN, TERRAIN

_FIRST_WORD = re.compile(r"^\s*(\w+)")


def check_position_lines(env: Environment, setup_actions: list[ActionRule]) -> list[PositionLine]:
    """Return the lines of all modules. The game's own come first."""
    actions = {action.word: action for action in setup_actions}
    lines = []
    for node in (line for sheet in env.composition.all_of(tree.PositionSheet) for line in sheet.node.lines):
        if isinstance(node, tree.BrokenLine):
            continue
        template = node.template
        word, *arguments = HOLE.sub("0", template.text).lower().split() or [""]
        if env.report.missing.has_line("action", "add") and env.report.missing.has_name(word):
            raise AlreadyReported
        if word not in actions:
            raise mistake(f"No action `at setup` is written `{word}`.{suggestion(word, actions)}", template.place)
        if re.search("[{}]", "".join(arguments)):
            raise mistake("A hole is written `{COLUMN}` or `{COLUMN or VALUE}`.", template.place)
        action = actions[word]
        for mention in template.holes(_FIRST_WORD) if action.node.word is None else ():
            env.symbols.use(mention, action.symbol)
        if action.is_dropped:
            continue
        if len(arguments) != (count := len(action.parts_of(ChooseClause))):
            raise mistake(f"The setup line `{word}` has {count} arguments. Give each one word.", template.place)
        column = node.column.text.lower()
        if column == EVERY_ROW and node.words:
            raise mistake("`row` stands for every row. Put a column's name before `is`.", node.column.place)
        lines.append(PositionLine(column, tuple(name.text for name in node.words), template.text, template.place))
    if env.report.missing.has_line("sheet"):
        raise AlreadyReported  # What follows needs all lines.
    if lines and not any(line.column == EVERY_ROW for line in lines):
        raise mistake("A sheet of positions needs a line `row: ...` for its tiles.", lines[0].place)
    return lines


def check_position_columns(env: Environment, lines: list[PositionLine]) -> tuple[str, ...]:
    """Return the columns that a sheet must have, though their cells may be empty."""
    needed = [name for line in env.composition.all_of(tree.PositionColumns) for name in line.node.columns]
    if needed and not lines:
        raise mistake("These rules have no `sheet of positions:` that could need columns.", needed[0].place)
    columns = _columns(env, lines)
    for name in needed:
        if name.text.lower() not in columns:
            if env.report.missing.has_name(name.text, name.text.removesuffix("s")):
                raise AlreadyReported
            known = sorted(set(columns.values()))
            hint = suggestion(name.text, known) or f" There are {listing(known, most=30)}."
            raise mistake(f"A sheet of positions has no column `{name.text}`.{hint}", name.place)
        _record_column(env, name, columns[name.text.lower()])
    return tuple(dict.fromkeys(columns[name.text.lower()] for name in needed))


def _record_column(env: Environment, name: tree.Name, heading: str) -> None:
    """Record the name of a column as a use of the fact or the kind of segment that it holds."""
    for entry in env.members[DESIGN].entries.get(heading, ()):
        env.symbols.use(name, entry.symbol)
    for terrain in (terrain for terrain in env.terrains if terrain.heading == heading):
        env.symbols.use(name, env.kind_symbols[TERRAIN, terrain.number])


def _columns(env: Environment, lines: list[PositionLine]) -> dict[str, str]:
    """Return the heading of each column, by the ways to name it. A tile's columns are as in a sheet of tiles."""
    holes = {hole[1].lower() for line in lines for hole in HOLE.finditer(line.template)}
    columns = {name: name for name in (holes | {line.column for line in lines}) - {EVERY_ROW, "tile"}}
    if "tile" in holes:
        columns |= {fact.name.lower(): fact.name for fact in env.facts if fact.owner == DESIGN}
        for terrain in env.terrains:
            columns |= dict.fromkeys(terrain.accepted_headings, terrain.heading)
    return columns
