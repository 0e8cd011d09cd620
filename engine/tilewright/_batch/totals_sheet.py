"""Reads a sheet of results that are given only as totals: a row for each player of each game."""

from __future__ import annotations

import json
from pathlib import Path

from tilewright._batch.files import Found
from tilewright._check.printed import SHEET_TRUTHS
from tilewright._errors import Place, RulesError, TilewrightError, mistake
from tilewright._syntax.sheets import Sheet, read_sheet, whole_number

Row = dict[str, Place]
_COLUMNS = ("id", "game", "player", "total", "wins")
_LARGEST = 16_000_000  # bytes


def totals_in_sheet(name: str) -> list[Found]:
    """Nothing, if it is another kind of sheet or cannot be read."""
    try:
        with Path(name).open("rb") as file:
            data = file.read(_LARGEST + 1)
        sheet = read_sheet(data, Path(name), ("player", "total"))
        if len(data) > _LARGEST:
            raise mistake(f"A sheet of totals has at most {_LARGEST:,} bytes. Split it.", sheet.header["total"])
        games = _games(sheet)
    except RulesError as error:
        return [_refused(name, error)] if error.problems[0].place else []
    except (TilewrightError, OSError):
        return []
    found = []
    for (label, game), rows in games.items():
        try:
            record = {"format": 1, "id": label, "rules": game, **_results(rows)}
            found.append(Found(name, rows[0]["player"].line, json.dumps(record)))
        except RulesError as error:
            found.append(_refused(name, error))
    return found


def _refused(name: str, error: RulesError) -> Found:
    problem = error.problems[0]
    assert problem.place is not None
    return Found(name, problem.place.line, "", f"Column {problem.place.cell}: {problem.message}")


def _games(sheet: Sheet) -> dict[tuple[str, str], list[Row]]:
    """An empty `id` or `game` is that of the row above."""
    for column, place in sheet.header.items():
        if column not in _COLUMNS and column in sheet.rows[0]:
            raise mistake("A sheet of totals has the columns id, game, player, total, wins and notes.", place)
    games: dict[tuple[str, str], list[Row]] = {}
    above = {"id": "", "game": ""}
    for row in sheet.rows:
        for column in above:
            above[column] = (row[column].text if column in row else "") or above[column]
            if not above[column]:
                place = Place(row["player"].file, row["player"].line, cell=column)
                raise mistake(f"The first row needs its `{column}`, in a column of that name.", place)
        games.setdefault((above["id"], above["game"].casefold()), []).append(row)
    return games


def _results(rows: list[Row]) -> dict[str, object]:
    names, totals, winners = set(), [], []
    for seat, row in enumerate(rows):
        name = " ".join(row["player"].text.casefold().split())
        if not name or name in names:
            again = "This player stands twice in one game. Give each game an id of its own."
            raise mistake(again if name else "Every row names its player.", row["player"])
        names.add(name)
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
