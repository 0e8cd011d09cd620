"""The result of scoring one game. `grammar/result.schema.json` says the same for other languages."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, Required, TypedDict

from tilewright._api.game import Game
from tilewright._api.records import Record, read_record
from tilewright._errors import IllegalMove, RulesError, TilewrightError, shortened, suggestion
from tilewright._formats.entries import Entry
from tilewright._formats.totals import Totals
from tilewright._plugins import catalogue
from tilewright._runtime.runtime import Runtime

Row = dict[str, Any]


class Source(TypedDict):
    file: str
    line: int | None


class ScoreError(TypedDict, total=False):
    """Why a game was refused. `file`, `line` and `column` are the input's; `source` is the condition's."""

    message: Required[str]
    file: str
    line: int
    column: str
    move: int
    setup_line: int
    rule: str
    source: Source


class Outcome(TypedDict):
    scores: list[int]
    winners: list[int]


class ScoreResult(TypedDict, total=False):
    """A line of `tilewright score --json`. With the status `error` it has `error` in place of the scores."""

    id: Required[str | int | None]
    game: str
    status: Required[Literal["finished", "in_progress", "error"]]
    players: list[str]
    scores: list[int]
    winners: list[int]
    categories: dict[str, list[int]]
    ledger: list[dict[str, Any]]
    totals_only: bool
    warnings: list[str]
    before: Outcome
    winner_changed: bool
    error: ScoreError


def result_of(record: Record, runtime: Runtime, explain: bool) -> ScoreResult:
    reader = read_record(record, runtime, keeps_history=explain)
    reader.take_defaults()
    game = Game(reader.match)
    result: ScoreResult = {
        "id": record.get("id"),
        "game": runtime.program.game,
        "status": "finished" if game.is_over else "in_progress",
        "players": reader.match.player_names(),
        "scores": game.scores,
        "winners": game.winners,
        "categories": reader.match.reading().categories(),
    }
    if explain:
        result["ledger"] = game.ledger
    return result


def result_of_totals(totals: Totals) -> ScoreResult:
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
    details: ScoreError = {"message": str(error)}
    if isinstance(error, IllegalMove):
        details["move" if error._what == "move" else "setup_line"] = error.number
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
    """Gives a flat row for each player, or one for a refusal, as in the CSV."""
    head = {"file": file, "line": line, "id": result["id"], "game": result.get("game"), "status": status_of(result)}
    if error := result.get("error"):
        yield head | {"error": error["message"]}
    for seat, player in enumerate(result.get("players", ())):
        row = head | {"seat": seat + 1, "player": player, "score": result["scores"][seat]}
        row["win"] = _share(seat, result["winners"])
        if before := result.get("before"):
            row |= {"score_before": before["scores"][seat], "win_before": _share(seat, before["winners"])}
            row["winner_changed"] = int(result["winner_changed"])
        yield row | {f"points_{name}": points[seat] for name, points in result["categories"].items()}


class MissingPoints:
    """A result leaves out a category in which nobody has points. In a table, that is 0 rather than unknown."""

    def __init__(self) -> None:
        self.zeros: dict[str, Row] = {}  # by game

    def note(self, result: ScoreResult) -> None:
        if "categories" in result:
            self.zeros.setdefault(result["game"], {}).update((f"points_{name}", 0) for name in result["categories"])

    def filled_in(self, row: Row) -> Row:
        zeros = self.zeros[row["game"]] if row.get("status") in ("finished", "in_progress") else {}
        return row | {name: 0 for name in zeros if name not in row}


def status_of(result: ScoreResult) -> str:
    return "totals_only" if result.get("totals_only") else result["status"]


def short_number(number: float, digits: int = 4) -> float:
    return int(number) if number == int(number) else round(number, digits)


def _share(seat: int, winners: list[int]) -> float:
    return short_number(1 / len(winners)) if seat in winners else 0
