"""Scores a sheet of finished boards: its rows become setup lines, and the final scoring follows."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from tilewright._errors import IllegalMove, Place, RulesError, listing, mistake, shortened
from tilewright._formats.sheets.position_rows import PositionRows, SetupLine, resembles_boards
from tilewright._formats.sheets.totals_sheet import COLUMNS_OF_TOTALS
from tilewright._runtime.notation import Unreadable
from tilewright._runtime.runtime import Runtime
from tilewright._scoring.results import ScoreResult, result_of
from tilewright._spreadsheets.tables import SheetFile

_LARGEST = 1_000_000  # characters


def score_positions(file: SheetFile, runtime: Runtime, explain: bool, backend: str) -> ScoreResult:
    program = runtime.program
    if not program.position_lines:
        raise mistake(f"{program.game} has no `sheet of positions`, so {file.name} cannot be scored by it.")
    if len(file.text) > _LARGEST:
        raise mistake(f"{file.name} has more than {_LARGEST:,} characters. A sheet holds the boards of one game.")
    try:
        rows = PositionRows(file, program)
    except RulesError as error:
        if resembles_boards(file, program):
            raise
        raise mistake(f"{error} Or is it meant to hold totals? {COLUMNS_OF_TOTALS}") from None
    lines, names = rows.setup(), rows.names()
    _require_enough(rows, *program.players)
    if tiles := rows.own_tiles():
        from tilewright._scoring.own_tiles import WithOwnTiles

        # These tiles are scored once, so compiling them natively would not pay.
        runtime = WithOwnTiles(runtime, tiles, "python" if backend == "auto" else backend)
    record = {
        "id": Path(file.name).name,
        "players": names,
        "setup": [line.text for line in lines],
        "moves": [],
        "ended_early": True,
    }
    try:
        result = result_of(record, runtime, explain)
    except IllegalMove as error:
        place = _blamed(lines[error.number - 1], error, runtime)
        raise mistake(_with_names(error.refusal.message, names), place) from None
    except RulesError as error:
        raise _at_players_row(error, rows) from None
    pad = {name: [0] * len(names) for name in program.categories[: program.declared_categories]}
    result["categories"] = pad | result["categories"]
    return result


def _require_enough(rows: PositionRows, fewest: int, most: int) -> None:
    names = rows.names()
    allowed = f"{rows.program.game} is for {fewest}{f' to {most}' * (fewest < most)} players, not {len(names)}."
    if len(names) < fewest:
        raise mistake(f"{allowed} Give each player a row.", rows.sheet.header["player"])
    if len(names) > most:
        advice = f"Are all names spelt alike? There are {listing(map(shortened, names))}."
        raise mistake(f"{allowed} {advice}", list(rows.players.values())[most][0]["player"])


def _blamed(line: SetupLine, error: IllegalMove, runtime: Runtime) -> Place:
    """The cells of the argument that is wrong, or else of the whole line."""
    action = runtime.program.asks[0].actions[line.text.split()[0].lower()]
    for (name, kind), (text, place) in zip(action.arguments, line.arguments, strict=True):
        try:
            runtime.notation.key(kind, text)
        except Unreadable:
            return place
        if error.refusal.rule == f"{action.origin.rule}.{name}":
            return place
    return line.place.blamed_by(error.refusal.message)


def _with_names(message: str, names: list[str]) -> str:
    """A sheet has no seats."""
    seats = {f"p{seat}": shortened(name) for seat, name in enumerate(names, 1)}
    return re.sub(r"`[^`]*`|\bp[0-9]+\b", lambda found: seats.get(found[0], found[0]), message)


def _at_players_row(error: RulesError, rows: PositionRows) -> RulesError:
    """A failure that is about a player, and at no row yet, points to his first."""
    problem, first_rows = error.problems[0], [own[0]["player"] for own in rows.players.values()]
    seat = re.search(r"\bp([1-9][0-9]?)\b", problem.message)
    if not seat or int(seat[1]) > len(first_rows) or problem.place is None or problem.place.cell:
        return error
    message = _with_names(problem.message, rows.names())
    return RulesError(replace(problem, message=message, place=first_rows[int(seat[1]) - 1]))
