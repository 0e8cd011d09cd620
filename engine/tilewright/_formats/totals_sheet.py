"""Reads a sheet of results that are given only as totals: a row for each player of each game."""

from __future__ import annotations

import json
from collections import Counter
from itertools import groupby
from pathlib import Path

from tilewright._check.printed import SHEET_TRUTHS
from tilewright._errors import Place, RulesError, TilewrightError, mistake
from tilewright._formats.files import Found
from tilewright._sheets.tables import Row, Sheet, read_sheet, whole_number
from tilewright._text import caseless

_Key = tuple[str, str]  # a game's id, and the name of its rules
_COLUMNS = ("date", "id", "game", "player", "total", "wins")
_DATED = ("date", "id")
_LARGEST = 16_000_000  # bytes


def totals_in_sheet(name: str) -> list[Found]:
    """Nothing, if it is another kind of sheet or cannot be read."""
    try:
        with Path(name).open("rb") as file:
            data = file.read(_LARGEST + 1)
        sheet = _sheet_in(data, Path(name))
        if len(data) > _LARGEST:
            raise mistake(f"A sheet of totals has at most {_LARGEST:,} bytes. Split it.", sheet.header["total"])
        games = _games(sheet)
    except RulesError as error:
        return [_refused(name, error)] if error.problems[0].place else []
    except (TilewrightError, OSError):
        return []
    found, runs = [], Counter(key for key, _ in games)
    for (label, game), rows in games:
        try:
            if runs[label, game] > 1:
                advice = "Keep a game's rows together, and give each game its own id or date."
                raise mistake(f"This id stands in several places. {advice}", rows[0]["id"])
            record = {"format": 1, "id": label, "rules": game, **_results(rows)}
            found.append(Found(name, rows[0]["player"].line, json.dumps(record)))
        except RulesError as error:
            found.append(_refused(name, error))
    return found


def _refused(name: str, error: RulesError) -> Found:
    problem = error.problems[0]
    assert problem.place is not None
    return Found(name, problem.place.line, "", f"Column {problem.place.cell}: {problem.message}")


def _sheet_in(data: bytes, path: Path) -> Sheet:
    """A sheet of boards has a `score` too, but no `game`."""
    try:
        return read_sheet(data, path, ("player", "total"), dated=_DATED)
    except RulesError as error:
        if error.problems[0].place:
            raise
    return read_sheet(data, path, ("game", "player", "total"), {"score": "total", "points": "total"}, _DATED)


def _games(sheet: Sheet) -> list[tuple[_Key, list[Row]]]:
    """Each run of rows with one date, id and game. An empty one of these is that of the row above."""
    for column, place in sheet.header.items():
        if column not in _COLUMNS:
            raise mistake(f"A sheet of totals has the columns {', '.join(_COLUMNS)} and notes.", place)
    keys, above = [], {"date": "", "id": "", "game": ""}
    for row in sheet.rows:
        for column in above:
            above[column] = (row[column].text if column in row else "") or above[column]
            if not above[column] and column != "date":
                place = Place(row["player"].file, row["player"].line, cell=column)
                raise mistake(f"The first row needs its `{column}`, in a column of that name.", place)
        keys.append((f"{above['date']} {above['id']}".strip(), above["game"].casefold()))
    runs = groupby(zip(keys, sheet.rows, strict=True), key=lambda pair: pair[0])
    return [(key, [row for _, row in pairs]) for key, pairs in runs]


def _results(rows: list[Row]) -> dict[str, object]:
    names, totals, winners = set(), [], []
    for seat, row in enumerate(rows):
        name = caseless(row["player"].text)
        if not name or name in names:
            again = "This player stands twice in one game. Give each game an id of its own."
            raise mistake(again if name else "Every row names its player.", row["player"])
        names.add(name)
        if seat and row["game"].text and not (row["id"].text or rows[seat - 1]["game"].text):
            raise mistake("A new game seems to start here. Give it an id.", row["id"])
        if not row["total"].text:
            raise mistake("The total is missing. Write it, 0 too.", row["total"])
        if (total := whole_number(row["total"].text)) is None:
            raise mistake("A total is a whole number, with no mark for thousands.", row["total"])
        totals.append(total)
        mark = row["wins"].text.casefold() if "wins" in row else ""
        if mark and mark not in SHEET_TRUTHS:
            raise mistake("Write yes or no, or leave it empty.", row["wins"])
        if mark and SHEET_TRUTHS[mark]:
            winners.append(seat)
    players = [row["player"].text for row in rows]
    return {"players": players, "totals": totals} | ({"winners": winners} if winners else {})
