"""Builds the result of one game, and turns results into rows."""

from __future__ import annotations

from collections.abc import Iterator

from tilewright._api.records import read_record
from tilewright._data.records import Record
from tilewright._data.results import Row, ScoreError, ScoreResult
from tilewright._errors import IllegalMove, RulesError, TilewrightError, shortened, suggestion
from tilewright._formats.entries import Entry
from tilewright._formats.totals import Totals
from tilewright._plugins import catalogue
from tilewright._runtime.runtime import Runtime


def result_of(record: Record, runtime: Runtime, explain: bool) -> ScoreResult:
    """Replay a checked record, and return its result. With `explain`, the result has a ledger."""
    reader = read_record(record, runtime, keeps_history=explain)
    reader.take_defaults()
    match, state = reader.match, reader.match.state_reader()
    result: ScoreResult = {
        "id": record.get("id"),
        "game": runtime.program.game,
        "status": "in_progress" if match.fibers() else "finished",
        "players": match.player_names(),
        "scores": state.scores(),
        "winners": match.winners(),
        "categories": state.categories(),
    }
    if explain:
        from tilewright._runtime.views.ledger import ledger_of

        result["ledger"] = ledger_of(match)
    return result


def result_of_totals(totals: Totals) -> ScoreResult:
    """Return the result of a game of which only the totals are known."""
    items, games = [" ".join(item.lower().split()) for item in totals.rules.split("+")], catalogue().games()
    game = next((item for item in items if item in games), items[0])
    result: ScoreResult = {
        "id": totals.id,
        "game": game,
        "status": "finished",
        "players": totals.players,
        "scores": totals.totals,
        "winners": totals.winners,
        "categories": {},
        "totals_only": True,
    }
    hint = "" if game in games else suggestion(game, games)
    misspelt = hint and f"`{shortened(game, 40)}` counts as a game of its own.{hint}"
    if warnings := [warning for warning in (misspelt, totals.warning) if warning]:
        result["warnings"] = warnings
    return result


def refusal_of(entry: Entry, error: TilewrightError) -> ScoreResult:
    """Return the result of an entry that could not be scored, with all that is known of where it went wrong."""
    details: ScoreError = {"message": str(error)}
    if isinstance(error, IllegalMove):
        details["setup_line" if error._is_setup_line else "move"] = error.number
        details["rule"] = error.refusal.rule
        if error.refusal.file:
            details["source"] = {"file": error.refusal.file, "line": error.refusal.line}
    elif isinstance(error, RulesError) and error._move_number:
        details["move"] = error._move_number
    if entry.file:
        details["file"], details["line"] = entry.file, error._line or entry.line
        place = error.problems[0].place if isinstance(error, RulesError) else None
        # A mistake in a sheet of tiles that the rules name has a cell too, but not in this file.
        if place and place.cell and place.file == entry.file:
            details["line"], details["column"] = place.line, place.cell
    name = entry.content.get("id") if isinstance(entry.content, dict) else error._record_id
    return {"id": name, "status": "error", "error": details}


def rows_of(file: str, line: int, result: ScoreResult) -> Iterator[Row]:
    """Yield a flat row for each player, or one for a refusal, as in the CSV."""
    head: Row = {
        "file": file,
        "line": line,
        "id": result["id"],
        "game": result.get("game"),
        "status": status_of(result),
    }
    if error := result.get("error"):
        yield head | {"error": error["message"]}
    for seat, player in enumerate(result.get("players", ())):
        row: Row = head | {"seat": seat + 1, "player": player, "score": result["scores"][seat]}
        row["win"] = _share(seat, result["winners"])
        if before := result.get("before"):
            row |= {"score_before": before["scores"][seat], "win_before": _share(seat, before["winners"])}
            row["winner_changed"] = int(result["winner_changed"])
        row.update((f"points_{name}", points[seat]) for name, points in result["categories"].items())
        yield row


class MissingPoints:
    """Fills in the categories that a result leaves out because nobody has points in them. In a table, they are 0."""

    def __init__(self) -> None:
        self.zeros: dict[object, Row] = {}  # For each game's name, this has a 0 in each column of points.

    def note(self, result: ScoreResult) -> None:
        """Remember the categories of a result."""
        if "categories" in result:
            self.zeros.setdefault(result["game"], {}).update((f"points_{name}", 0) for name in result["categories"])

    def filled_in(self, row: Row) -> Row:
        """Return a row with 0 in each category that other games of its kind have, and it lacks."""
        zeros = self.zeros[row["game"]] if row.get("status") in ("finished", "in_progress") else {}
        return row | {name: 0 for name in zeros if name not in row}


def status_of(result: ScoreResult) -> str:
    """Return the status as tables show it, where `totals_only` is a status of its own."""
    return "totals_only" if result.get("totals_only") else result["status"]


def short_number(number: float, digits: int = 4) -> float:
    """Round a number, and drop its decimal point if it is whole."""
    return int(number) if number == int(number) else round(number, digits)


def _share(seat: int, winners: list[int]) -> float:
    """Return a player's share of the win."""
    return short_number(1 / len(winners)) if seat in winners else 0
