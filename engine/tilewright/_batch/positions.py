"""Scores a sheet of finished boards: its rows become tiles and setup lines, and the final scoring follows."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from tilewright._compose.sheet_tiles import position_columns, position_id
from tilewright._errors import IllegalMove, Place, RecordError, mistake
from tilewright._play.records import Result, result_of
from tilewright._play.runtime import runtime_for
from tilewright._selection import Selection
from tilewright._syntax.sheets import read_sheet, whole_number

Row = dict[str, Place]
_EVERY_ROW = "row"


def score_positions(path: Path, rules: Selection, explain: bool, backend: str) -> Result:
    file = path.resolve()
    # Each sheet has tiles of its own and is scored once, so compiling it natively would not pay.
    runtime = runtime_for(replace(rules, positions=file), "python" if backend == "auto" else backend)
    program = runtime.program
    sheet = read_sheet(program.files[str(file)], file, position_columns(program.position_lines.values()))
    players: dict[str, list[Row]] = {}
    for row in sheet.rows:
        if not row["player"].text:
            raise mistake("Every row names its player.", row["player"])
        players.setdefault(" ".join(row["player"].text.casefold().split()), []).append(row)

    lines: list[tuple[str, Place]] = []
    for seat, rows in enumerate(players.values(), 1):
        for column, template in program.position_lines.items():
            for row in rows if column == _EVERY_ROW else [_row_with(column, rows)]:
                lines.append(_filled(template, row, seat))
    record = {
        "id": path.name,
        "players": [rows[0]["player"].text for rows in players.values()],
        "setup": [line for line, _ in lines],
        "moves": [],
        "ended_early": True,
    }
    try:
        result = result_of(record, runtime, explain)
    except IllegalMove as error:
        raise mistake(error.refusal.message, lines[error.number - 1][1].blamed_by(error.refusal.message)) from None
    except RecordError as error:
        raise mistake(f"{error} Are all names spelt alike?", list(players.values())[-1][0]["player"]) from None
    pad = {name: [0] * len(players) for name in program.categories[: program.declared_categories]}
    return result | {"categories": pad | result["categories"]}


def _row_with(column: str, rows: list[Row]) -> Row:
    """A player's row that gives a value which he has only once."""
    name = rows[0]["player"].text
    given = [row for row in rows if column in row and row[column].text]
    if not given:
        raise mistake(f"No row gives {name}'s {column}. Write it on one of them, 0 too.", rows[0].get(column))
    for row in given:
        if _value(row[column]) != _value(given[0][column]):
            raise mistake(f"{name} has two different values for {column}. Keep one.", row[column], given[0][column])
    return given[0]


def _value(cell: Place) -> str:
    if (number := whole_number(cell.text)) is not None:
        return str(number)
    if not cell.text.isidentifier():
        raise mistake("This must be a whole number." if cell.text else "This cell must not be empty.", cell)
    return cell.text


def _filled(template: str, row: Row, seat: int) -> tuple[str, Place]:
    """The setup line, and the cell to blame if it is refused."""
    own = {"player": f"p{seat}", "tile": position_id(row).text}
    line = re.sub(r"\{(\w+)\}", lambda hole: own.get(hole[1]) or _value(row[hole[1]]), template)
    columns = position_columns([template])
    used = columns[1:] or columns
    return line, replace(row[used[0]], cell=" and ".join(used), text=",".join(row[column].text for column in used))
