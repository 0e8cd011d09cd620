"""Replays and scores records."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tilewright._errors import IllegalMove, RecordError, RulesError, TilewrightError, UsageError
from tilewright._play.consistency import require_consistent
from tilewright._play.game import Game
from tilewright._play.match import Match
from tilewright._play.reader import Reader
from tilewright._play.record_format import checked_record
from tilewright._play.runtime import Runtime, chosen_backend, runtime_for
from tilewright._play.totals import is_totals, totals_result
from tilewright._selection import select

Record = Mapping[str, Any]
Result = dict[str, Any]


def replay(record: Record, *, backend: str = "auto") -> Game:
    """The game right after the record's last move. With a `seed` it goes on drawing; without, the caller plays chance.

    Raises RecordError, RulesError or IllegalMove.
    """
    record = checked_record(record)
    runtime = runtime_for(select(record["rules"], confined_to=Path.cwd()), backend)
    if warning := stale_warning(record, runtime):
        warnings.warn(warning, stacklevel=2)
    return Game(resumed(record, runtime))


def resumed(record: Record, runtime: Runtime) -> Match:
    match = read_record(record, runtime).match
    # From here on, moves are numbered as in the game's own record, which writes out the defaults.
    history = [played._replace(number=number) for number, played in enumerate(match.history(), 1)]
    match.last = None
    for played in history:
        match.last = played._replace(before=match.last, number=played.number - (not played.keys))
    match.seed = record.get("seed")
    match.typed_draws = dict(enumerate(played.keys for played in history if played.keys and not played.seat))
    match.play_chance()
    return match


def score(record: Record, *, explain: bool = False, backend: str = "auto") -> Result:
    """The result that `tilewright score --json` prints. A bad record gives the status `error`, and raises nothing."""
    chosen_backend(backend)
    try:
        if is_totals(record):
            return totals_result(record)
        record = checked_record(record)
        runtime = runtime_for(select(record["rules"], confined_to=Path.cwd()), backend)
        return with_warning(result_of(record, runtime, explain), stale_warning(record, runtime))
    except TilewrightError as error:
        return failure(record, error)


def read_record(record: Record, runtime: Runtime, keeps_history: bool = True) -> Reader:
    reader = Reader(_started(record, runtime))
    if record.get("setup") and record.get("ended_early") and not record["moves"]:
        require_consistent(reader.match)
    if keeps_history:
        try:
            for text in record["moves"]:
                reader.read(text)
        except RulesError as error:
            error._move_number = reader.number + 1
            raise
    elif not runtime.script.play(runtime.machine, reader.match.state, record["moves"]):
        return read_record(record, runtime)
    if record.get("ended_early"):
        reader.end_early()
    return reader


def _started(record: Record, runtime: Runtime) -> Match:
    players = record["players"]
    names = tuple(players) if isinstance(players, list) else None
    try:
        return Match(runtime, players if names is None else len(names), names, tuple(record.get("setup", ())))
    except UsageError as error:
        raise RecordError(str(error)) from None


def result_of(record: Record, runtime: Runtime, explain: bool) -> Result:
    reader = read_record(record, runtime, keeps_history=explain)
    reader.take_defaults()
    game = Game(reader.match)
    result = {
        "id": record.get("id"),
        "game": runtime.program.game,
        "status": "finished" if game.is_over else "in_progress",
        "players": reader.match.player_names(),
        "scores": game.scores,
        "winners": game.winners,
        "categories": reader.match.reading().categories(),
    }
    return result | {"ledger": game.ledger} if explain else result


def failure(record: object, error: TilewrightError) -> Result:
    details: dict[str, Any] = {"message": str(error)}
    if isinstance(error, IllegalMove):
        refusal = error.refusal
        details |= {error._what.replace(" ", "_"): error.number, "rule": refusal.rule}
        if refusal.file:
            details["source"] = {"file": refusal.file, "line": refusal.line}
    elif isinstance(error, RulesError) and error._move_number:
        details["move"] = error._move_number
    name = record.get("id") if isinstance(record, Mapping) else error._record_id
    return {"id": name if isinstance(name, str | int) else None, "status": "error", "error": details}


def stale_warning(record: Record, runtime: Runtime) -> str | None:
    if record.get("rules_hash", runtime.program.rules_hash) == runtime.program.rules_hash:
        return None
    maker = f" with tilewright {record['engine']}" if "engine" in record else ""
    return f"The rules have changed since this record was made{maker}, so the result may differ from then."


def with_warning(result: Result, warning: str | None) -> Result:
    return result | {"warnings": [warning]} if warning else result
