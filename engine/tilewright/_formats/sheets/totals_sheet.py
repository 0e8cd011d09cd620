"""Reads a sheet of results that are given only as totals: a row for each player of each game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from tilewright._common.text import name_key
from tilewright._errors import Place, RulesError, mistake, shortened, suggestion
from tilewright._formats.entries import Entry, content_of, with_id
from tilewright._formats.totals import Totals
from tilewright._spreadsheets.cells import SHEET_TRUTHS, refuse_summary, whole_number, why_not_whole
from tilewright._spreadsheets.tables import Row, Sheet, SheetFile

_Key = tuple[str, str]  # This is a game's id, and the name of its rules.
_OTHER_HEADINGS = {
    "date": ("datum",),
    "id": ("nr", "nr.", "no.", "#", "partie"),
    "game": ("spiel",),
    "player": ("spieler", "name"),
    "total": ("score", "points", "punkte", "summe", "gesamt"),
    "wins": ("win", "won", "winner", "sieg", "sieger", "gewonnen"),
}
_HEADINGS = {other: column for column, others in _OTHER_HEADINGS.items() for other in others}
_NEEDED = ("player", "total", "id", "game")
_DITTO = ('"', "''", "\u3003", "\u201d", "\u201e", '-"-', "ditto", "dito", "dto.")
_DATED = ("date", "id")
COLUMNS_OF_TOTALS = (
    "A sheet of totals has a row for each player of each game, with the columns `id`, `game`, `player` and `total`; "
    "it may have `date`, `wins` and `notes`."
)


def has_totals(file: SheetFile) -> bool:
    """A sheet of boards has a `score` too, but neither a `total` nor a `game`."""
    return file.has_columns(("player", "total"), {}) or file.has_columns(("game", "player", "total"), _HEADINGS)


def resembles_totals(file: SheetFile) -> bool:
    """Say whether a sheet was probably meant to hold totals, so that it is refused rather than passed over."""
    columns = file.columns_among(("player", "total", "game", "date", "wins"), _HEADINGS)
    return {"game", "total"} <= columns or ("total" in columns and len(columns) > 2)


def totals_in(file: SheetFile) -> Iterator[Entry]:
    """Yield an entry for each game. That of a game with a mistake holds the error."""
    try:
        # A workbook may also have a page of standings, with just players and totals.
        sheet = file.table(_NEEDED if file.has_columns(_NEEDED, _HEADINGS) else _NEEDED[:2], _HEADINGS, _DATED)
        games = _games(sheet)
    except RulesError as error:
        yield Entry(file.name, 1, error)
        return
    runs = Counter(key for key, _ in games)
    may_be_numbered = not file.has_columns(("id",), {})  # `Nr` and `#` often count rows, and not games.
    # Some programs put an empty row after every row.
    usual_step = min(b["player"].line - a["player"].line for a, b in pairwise([sheet.header, *sheet.rows]))
    for index, ((label, game), rows) in enumerate(games):
        record: dict[str, object] = {"format": 1, "id": label, "rules": game}
        try:
            for cell in (row[column] for row in rows for column in ("date", "id", "game", "player") if column in row):
                refuse_summary(cell)
            if runs[label, game] > 1:
                advice = "Keep a game's rows together, and give each game its own id or date."
                raise mistake(f"This id stands in several places. {advice}", rows[0]["id"])
            _require_one_game(rows, usual_step)
            around = [own for (_, its), own in games[max(index - 1, 0) : index + 2] if its == game and own is not rows]
            warning = _check_lone_player(rows[0], around, may_be_numbered) if len(rows) == 1 else None
            players, totals = _players(rows), _totals(rows)
            if not (winners := _winners(rows, totals)):
                warning = "Nobody wins, as `wins` says no for all. Leave it empty to let the highest total win."
            content = content_of(record | {"players": players, "totals": totals, "winners": winners})
            content = replace(content, warning=warning) if isinstance(content, Totals) else content
        except RulesError as error:
            content = with_id(error, record)
        yield Entry(file.name, rows[0]["player"].line, content)


def _games(sheet: Sheet) -> list[tuple[_Key, list[Row]]]:
    """Return each run of rows with one date, id and game. Where such a cell is empty, the one above it counts."""
    for column, place in sheet.header.items():
        if column not in _OTHER_HEADINGS:
            advice = suggestion(column, _OTHER_HEADINGS) or " To have it ignored, start its heading with `note`."
            raise mistake(f"There is no column `{shortened(column, 40)}`.{advice} {COLUMNS_OF_TOTALS}", place)
    keys, above = [], {"date": "", "id": "", "game": ""}
    for row in sheet.rows:
        for column in above:
            above[column] = _text(row, column) or above[column]
            if not above[column] and column != "date":
                place = Place(row["player"].file, row["player"].line, cell=column)
                raise mistake(f"The first row needs its `{column}`, in a column of that name.", place)
        keys.append((f"{above['date']} {above['id']}".strip(), above["game"].casefold()))
    runs = groupby(zip(keys, sheet.rows, strict=True), key=lambda pair: pair[0])
    return [(key, [row for _, row in pairs]) for key, pairs in runs]


def _text(row: Row, column: str) -> str:
    return row[column].text if column in row and row[column].text.lower() not in _DITTO else ""


def _require_one_game(rows: list[Row], usual_step: int) -> None:
    """A row without an id belongs to the game above, unless something sets it apart."""
    for above, row in pairwise(rows):
        is_apart = row["player"].line - above["player"].line > usual_step
        starts_anew = any(_text(row, column) and not _text(above, column) for column in ("game", "date"))
        if not _text(row, "id") and (is_apart or starts_anew):
            advice = "Give it an id; or if it belongs to the game above, repeat that one's."
            where = "here, after an empty row or a second header" if is_apart else "here"
            raise mistake(f"A new game seems to start {where}, but this row has no id. {advice}", row["id"])


def _check_lone_player(row: Row, neighbours: list[list[Row]], may_be_numbered: bool) -> str | None:
    """Refuse a game of one player that looks like an accident, or return a warning if it may be one.

    A date or an id that counts up from row to row would make a game of each player, and a winner of each.
    """
    warning = None
    for others in neighbours:
        if name_key(row["player"].text) in {name_key(other["player"].text) for other in others}:
            continue
        above, below = sorted([row, others[0]], key=lambda own: own["player"].line)
        is_same_id = _text(below, "id").lower() in ("", _text(above, "id").lower())
        if len(others) == 1 and (is_same_id or may_be_numbered):
            advice = "Give all rows of a game the same id and date. A game for one needs an id of its own, under `id`."
            raise mistake(f"This row would be a game of one player. {advice}", row["id"])
        if len(others) == 1 or is_same_id:
            warning = "This game has one player, who wins it. If others played too, give their rows its id and date."
    return warning


def _players(rows: list[Row]) -> list[str]:
    names: dict[str, str] = {}
    for cell in (row["player"] for row in rows):
        if not cell.text:
            raise mistake("Every row names its player.", cell)
        if name_key(cell.text) in names:
            raise mistake("This player stands twice in one game. Give each game an id of its own.", cell)
        names[name_key(cell.text)] = cell.text
    return list(names.values())


def _totals(rows: list[Row]) -> list[int]:
    *others, last = totals = list(map(_total, rows))
    if len(others) > 1:
        refuse_summary(rows[-1]["player"], adds_up=last in (sum(others), round(sum(others) / len(others))))
    return totals


def _total(row: Row) -> int:
    cell = row["total"]
    if not cell.text:
        raise mistake("The total is missing. Write it, 0 too.", cell)
    if (total := whole_number(cell.text)) is None:
        raise mistake(why_not_whole(cell.text), cell)
    return total


def _winners(rows: list[Row], totals: list[int]) -> list[int]:
    marks = [_text(row, "wins").casefold() for row in rows]
    for row, mark in zip(rows, marks, strict=True):
        if mark and mark not in SHEET_TRUTHS:
            raise mistake("Write yes or no, or leave it empty.", row["wins"])
    # As in every sheet, a dash is an empty cell.
    said = {seat: SHEET_TRUTHS[mark] for seat, mark in enumerate(marks) if mark not in ("", "-")}
    if any(said.values()) or len(said) == len(rows):
        return [seat for seat, wins in said.items() if wins]
    best = max(totals)
    leaders = [seat for seat, total in enumerate(totals) if total == best]
    if denied := [seat for seat in leaders if seat in said]:
        advice = "Write yes for whoever won, or no for all."
        raise mistake(f"This player has the highest total and does not win. {advice}", rows[denied[0]]["wins"])
    return leaders
