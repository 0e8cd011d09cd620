"""Turns the rows of a sheet of finished boards into setup lines, as the game's `sheet of positions` says."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from tilewright._common.text import name_key
from tilewright._errors import Place, listing, mistake, shortened, suggestion
from tilewright._program import EVERY_ROW, HOLE, PositionLine, Program
from tilewright._program.types import CELL, NUMBER, ROTATION, Type
from tilewright._spreadsheets.cells import folded, refuse_summary, whole_number, why_not_whole
from tilewright._spreadsheets.tables import Row, Sheet, SheetFile

_PLAYER, _OWN_TILE = "player", "tile"
_WORD = re.compile(r"(?:\{[^}]*\}|\S)+")


@dataclass(frozen=True, slots=True)
class SetupLine:
    """A line that builds a part of the position, with the cells that a refusal of it can point to."""

    text: str
    place: Place  # This names all the cells that the line is made from.
    arguments: list[tuple[str, Place]]  # Each argument comes with its own cells.


class PositionRows:
    """The rows of one sheet. A personal column holds a value that each player has once, and not each tile."""

    def __init__(self, file: SheetFile, program: Program) -> None:
        self.program = program
        lines = program.position_lines
        every_row = [line for line in lines if line.column == EVERY_ROW]
        self.personal = {line.column for line in lines if not line.words} - {EVERY_ROW}
        self.known = {_PLAYER, *(column for line in lines for column in _columns(line))}
        self.has_own_tiles = any(_OWN_TILE in _holes(line.template) for line in every_row)
        self.sheet = file.table(_required(program), program.headings)
        self.tile_rows = [
            row
            for row in self.sheet.rows
            if any(cell.text for name, cell in row.items() if name != _PLAYER and name not in self.personal)
        ]
        if not self.tile_rows:
            raise mistake("No row under this header has a tile.", self.sheet.header[_PLAYER])
        self.players: dict[str, list[Row]] = {}
        for row in self.sheet.rows:
            if row[_PLAYER].text:
                refuse_summary(row[_PLAYER])
                self.players.setdefault(_identity(row), []).append(row)
        self.seats = {name: seat for seat, name in enumerate(self.players, 1)}
        self.used: set[tuple[int, str]] = set()  # Each cell that has gone into a line is noted by row and column.

    def names(self) -> list[str]:
        return [" ".join(rows[0][_PLAYER].text.split()) for rows in self.players.values()]

    def own_tiles(self) -> Sheet | None:
        """Return the tiles as a sheet of tiles, if the rules have each row describe its own."""
        if not self.has_own_tiles:
            return None
        faces = ({name: cell for name, cell in row.items() if name not in self.known} for row in self.tile_rows)
        rows = [face | {"id": _own_id(row)} for face, row in zip(faces, self.tile_rows, strict=True)]
        return Sheet(self.sheet.header, rows)

    def setup(self) -> list[SetupLine]:
        self.refuse_unknown_columns()
        self.refuse_missing_columns()
        self.refuse_unknown_words()
        lines = [self.filled(line, row) for line in self.program.position_lines for row in self.rows_for(line)]
        self.refuse_idle_cells()
        return lines

    def rows_for(self, line: PositionLine) -> Iterator[Row]:
        if line.column == EVERY_ROW:
            yield from self.tile_rows
        elif line.words:
            words = set(map(folded, line.words))
            yield from (row for row in self.sheet.rows if folded(_cell(row, line.column).text) in words)
        else:
            for row in self.sheet.rows:
                if _cell(row, line.column).text and not row[_PLAYER].text:
                    raise mistake(f"A row with `{line.column}` names its player.", row[_PLAYER])
            yield from (self.only_row_with(line, rows) for rows in self.players.values())

    def only_row_with(self, line: PositionLine, rows: list[Row]) -> Row:
        """Return the row, among a player's, that gives a value which he has only once."""
        name, column = shortened(rows[0][_PLAYER].text), line.column
        given = [row for row in rows if _cell(row, column).text]
        if not given and column in _needed(line.template):
            others = [other for other in self.names() if name_key(other) != _identity(rows[0])]
            advice = suggestion(name, others) or " Write it on one of them, 0 too."
            raise mistake(f"No row gives {name}'s {column}.{advice}", _cell(rows[0], column))
        for row in given:
            if _value(row[column]) != _value(given[0][column]):
                raise mistake(f"{name} has two different values for {column}. Keep one.", row[column], given[0][column])
            self.used |= {(row[column].line, column), (row[column].line, _PLAYER)}
        return (given or rows)[0]

    def filled(self, line: PositionLine, row: Row) -> SetupLine:
        word, *templates = _WORD.findall(line.template)
        kinds = self.program.setup_ask.actions[word.lower()].form[1]
        arguments = [
            (HOLE.sub(partial(self.word, row, kind), template), _cells(row, _holes(template)))
            for template, kind in zip(templates, kinds, strict=True)
        ]
        if line.column not in self.personal:
            self.used.update((row[_PLAYER].line, column) for column in _columns(line))
        columns = [column for column in _columns(line) if column not in (_PLAYER, _OWN_TILE)]
        return SetupLine(" ".join([word, *(text for text, _ in arguments)]), _cells(row, columns), arguments)

    def word(self, row: Row, kind: Type, hole: re.Match[str]) -> str:
        column, default = hole[1].lower(), hole[2]
        if column == _OWN_TILE:
            return _own_id(row).text
        cell = _cell(row, column)
        if column == _PLAYER:
            if not cell.text:
                raise mistake("A row like this names its player.", cell)
            return f"p{self.seats[_identity(row)]}"
        if not cell.text:
            if default is None:
                raise mistake("This cell must not be empty.", cell)
            return default
        if kind in (NUMBER, CELL, ROTATION):
            number = whole_number(cell.text.rstrip("° ") if kind == ROTATION else cell.text)
            if number is None:
                raise mistake(why_not_whole(cell.text), cell)
            return str(number)
        if len(cell.text.split()) > 1 or "," in cell.text:
            raise mistake("This must be one word.", cell)
        return cell.text

    def refuse_unknown_columns(self) -> None:
        for name, place in () if self.has_own_tiles else self.sheet.header.items():
            if name not in self.known and any(row[name].text for row in self.sheet.rows):
                advice = suggestion(name, self.known) or (
                    f" These rules have {listing(sorted(self.known))}. Name the variant that has it in the rules, "
                    "or call it `notes` to have it ignored."
                )
                raise mistake(f"There is no column `{shortened(name)}`.{advice}", place)

    def refuse_missing_columns(self) -> None:
        """An empty cell says that a tile lacks something. A missing column may have been forgotten."""
        present = {name.removesuffix("s") for name in self.sheet.header}  # A kind of segment may be singular.
        if missing := [name for name in self.program.position_columns if name.removesuffix("s") not in present]:
            columns = f"column{'s' * (len(missing) > 1)} {listing(f'`{name}`' for name in missing)}"
            advice = "Add the heading; cells may stay empty where there is nothing to say."
            for name, place in self.sheet.header.items():
                if name not in (*self.known, *self.program.position_columns) and (hint := suggestion(name, missing)):
                    raise mistake(f"This sheet has `{shortened(name)}`, but no {columns}.{hint}", place)
            place = replace(self.sheet.header[_PLAYER], text="", cell=missing[0])
            raise mistake(f"This sheet has no {columns}, on which the score depends. {advice}", place)

    def refuse_unknown_words(self) -> None:
        for column in dict.fromkeys(line.column for line in self.program.position_lines if line.words):
            lines = [line for line in self.program.position_lines if line.column == column and line.words]
            known = {"", "-", *(folded(word) for line in lines for word in line.words)}
            for cell in (_cell(row, column) for row in self.sheet.rows):
                if folded(cell.text) not in known:
                    words = [line.words[0] for line in lines]
                    advice = f"Write {listing(words, 'or')}, or name the variant that has it in the rules."
                    raise mistake(f"These rules have no {column} `{shortened(cell.text)}`. {advice}", cell)

    def refuse_idle_cells(self) -> None:
        """A cell that no line was made from means that another one was forgotten."""
        for row in self.tile_rows:
            for name, cell in row.items():
                if name in self.known and cell.text not in ("", "-") and (cell.line, name) not in self.used:
                    wanted = {line.column for line in self.program.position_lines if line.words}
                    empty = [f"`{column}`" for column in sorted(wanted) if _cell(row, column).text in ("", "-")]
                    if empty:
                        raise mistake(f"This row has no {listing(empty, 'or')}. Fill that in, or clear this.", cell)


def resembles_boards(file: SheetFile, program: Program) -> bool:
    """Say whether a sheet has at least half of the columns that these rules need. A sheet of tiles has not."""
    required = _required(program)
    return 2 * len(file.columns_among(required, program.headings)) >= len(required)


def _required(program: Program) -> list[str]:
    columns = [column for line in program.position_lines if not line.words for column in _needed(line.template)]
    return [name for name in dict.fromkeys([_PLAYER, *columns]) if name != _OWN_TILE]


def _holes(template: str) -> list[str]:
    return [hole[1].lower() for hole in HOLE.finditer(template)]


def _needed(template: str) -> list[str]:
    return [hole[1].lower() for hole in HOLE.finditer(template) if hole[2] is None]


def _columns(line: PositionLine) -> list[str]:
    return list(dict.fromkeys([*([] if line.column == EVERY_ROW else [line.column]), *_holes(line.template)]))


def _identity(row: Row) -> str:
    return name_key(row[_PLAYER].text)


def _own_id(row: Row) -> Place:
    return replace(row[_PLAYER], text=f"row_{row[_PLAYER].line}")


def _cell(row: Row, column: str) -> Place:
    return row.get(column) or replace(row[_PLAYER], text="", cell=column)


def _cells(row: Row, columns: list[str]) -> Place:
    columns = columns or [_PLAYER]
    return replace(row[_PLAYER], cell=listing(columns), text=",".join(_cell(row, name).text for name in columns))


def _value(cell: Place) -> int | str:
    number = whole_number(cell.text)
    return folded(cell.text) if number is None else number
