"""Replays records."""

from __future__ import annotations

import warnings
from pathlib import Path

from tilewright._api.game import Game
from tilewright._api.record_format import checked_record
from tilewright._api.rules_arguments import FunctionsLike, RulesLike, additions_of, selection_of
from tilewright._data.annotations import ForeignJson
from tilewright._data.records import Record
from tilewright._errors import RecordError, RulesError, UsageError
from tilewright._runtime.consistency import require_consistent
from tilewright._runtime.match import Match
from tilewright._runtime.record_reader import RecordReader
from tilewright._runtime.runtime import Runtime, runtime_for
from tilewright._selection import select


def replay(
    record: Record | ForeignJson,
    *,
    rules: RulesLike | None = None,
    backend: str = "auto",
    functions: FunctionsLike | None = None,
) -> Game:
    """Play a record again, and return the game right after its last move.

    If the record has a `seed`, the game goes on drawing by itself; otherwise the caller plays chance. `rules` stand in
    for the record's own rules. `backend` and `functions` are as for `load`.

    Raises RecordError if the record is not valid, RulesError if its rules fail, and IllegalMove at a refused move.
    """
    checked = checked_record(record)
    if rules is None:
        selection = select(checked["rules"], confined_to=Path.cwd()).adding(additions_of(None, functions))
    else:
        selection = selection_of(rules, functions)
    runtime = runtime_for(selection, backend)
    if warning := stale_warning(checked, runtime):
        warnings.warn(warning, stacklevel=2)
    return Game(resumed(checked, runtime))


def resumed(record: Record, runtime: Runtime) -> Match:
    """Play a checked record, and return the match ready to be played on."""
    match = read_record(record, runtime).match
    match.resume(record.get("seed"))
    return match


def read_record(record: Record, runtime: Runtime, keeps_history: bool = True) -> RecordReader:
    """Play a checked record up to its last move. This is much quicker if the history need not be kept."""
    reader = RecordReader(_started(record, runtime))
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
    count, names = (len(players), tuple(players)) if isinstance(players, list) else (players, None)
    try:
        return Match(runtime, count, names, tuple(record.get("setup", ())))
    except UsageError as error:
        raise RecordError(str(error)) from None


def stale_warning(record: Record, runtime: Runtime) -> str | None:
    """Return a warning if the rules have changed since the record was made."""
    if record.get("rules_hash", runtime.program.rules_hash) == runtime.program.rules_hash:
        return None
    maker = f" with tilewright {record['engine']}" if "engine" in record else ""
    return f"The rules have changed since this record was made{maker}, so the result may differ from then."
