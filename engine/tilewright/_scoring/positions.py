"""Scores a sheet of finished boards: its rows become setup lines, and the final scoring follows."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from tilewright._data.records import RECORD_FORMAT, Record
from tilewright._data.results import ScoreResult
from tilewright._errors import IllegalMove, Place, RulesError, Sentence, listing, mistake, sentence_of, shortened
from tilewright._formats.sheets.position_rows import PositionRows, SetupLine, resembles_boards
from tilewright._formats.sheets.totals_sheet import COLUMNS_OF_TOTALS
from tilewright._runtime.notation import Unreadable
from tilewright._runtime.runtime import Runtime
from tilewright._scoring.results import result_of
from tilewright._spreadsheets.tables import SheetFile

_MAX_CHARACTERS = 1_000_000


def score_positions(file: SheetFile, runtime: Runtime, explain: bool, backend: str) -> ScoreResult:
    """Score the boards of one game. A mistake is raised as a RulesError that points to its cell of the sheet."""
    program = runtime.program
    if not program.position_lines:
        raise mistake(f"{program.game} has no `sheet of positions`, so {file.name} cannot be scored by it.")
    if len(file.text) > _MAX_CHARACTERS:
        raise mistake(
            f"{file.name} has more than {_MAX_CHARACTERS:,} characters. A sheet holds the boards of one game."
        )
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
    record: Record = {
        "format": RECORD_FORMAT,
        "rules": program.game,
        "id": Path(file.name).name,
        "players": names,
        "setup": [line.text for line in lines],
        "moves": [],
        "ended_early": True,
    }
    try:
        result = result_of(record, runtime, explain)
    except IllegalMove as error:
        sentence, line = error.refusal._sentence or sentence_of(error.refusal.message), lines[error.number - 1]
        place = _wrong_argument(line, error.refusal.rule, runtime) or line.place.in_column(sentence.first_quoted())
        raise mistake(_with_names(sentence, names), place) from None
    except RulesError as error:
        raise _at_players_row(error, rows) from None
    # Like a score pad, the result shows each declared category, even one without points.
    pad = {name: [0] * len(names) for name in program.categories[: program.declared_categories]}
    result["categories"] = pad | result["categories"]
    return result


def _require_enough(rows: PositionRows, fewest: int, most: int) -> None:
    """Raise unless the sheet has a number of players that the game allows."""
    names = rows.names()
    allowed = f"{rows.program.game} is for {fewest}{f' to {most}' * (fewest < most)} players, not {len(names)}."
    if len(names) < fewest:
        raise mistake(f"{allowed} Give each player a row.", rows.sheet.header["player"])
    if len(names) > most:
        advice = f"Are all names spelt alike? There are {listing(map(shortened, names))}."
        raise mistake(f"{allowed} {advice}", list(rows.players.values())[most][0]["player"])


def _wrong_argument(line: SetupLine, rule: str, runtime: Runtime) -> Place | None:
    """Return the cell of the argument that made `rule` refuse a setup line, if one argument is to blame."""
    action = runtime.program.setup_ask.actions[line.text.split()[0].lower()]
    for (name, kind), (text, place) in zip(action.arguments, line.arguments, strict=True):
        try:
            runtime.notation.key(kind, text)
        except Unreadable:
            return place
        if rule == f"{action.origin.rule}.{name}":
            return place
    return None


def _with_names(sentence: Sentence, names: list[str]) -> str:
    """Call the players by their names, as a sheet has no seats."""
    return sentence.with_names([shortened(name) for name in names])


def _at_players_row(error: RulesError, rows: PositionRows) -> RulesError:
    """Point a failure that names a player, and is at no row yet, to the first row of that player."""
    problem, first_rows = error.problems[0], [own[0]["player"] for own in rows.players.values()]
    if problem.sentence is None or problem.place is None or problem.place.cell:
        return error
    seats = problem.sentence.seats()
    if not seats or seats[0] > len(first_rows):
        return error
    message = _with_names(problem.sentence, rows.names())
    return RulesError(replace(problem, message=message, place=first_rows[seats[0] - 1]))
