"""Replays records."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tilewright._api.game import Game
from tilewright._api.record_format import checked_record
from tilewright._api.rules_arguments import FunctionsLike, RulesLike, additions_of, selection_of
from tilewright._errors import RecordError, RulesError, UsageError
from tilewright._runtime.explain.consistency import require_consistent
from tilewright._runtime.match import Match
from tilewright._runtime.record_reader import RecordReader
from tilewright._runtime.runtime import Runtime, runtime_for
from tilewright._selection import select

Record = Mapping[str, Any]


def replay(
    record: Record, *, rules: RulesLike | None = None, backend: str = "auto", functions: FunctionsLike | None = None
) -> Game:
    """The game right after the record's last move. With a `seed` it goes on drawing; without, the caller plays chance.

    `rules` stand in for its own. Raises RecordError, RulesError or IllegalMove.
    """
    record = checked_record(record)
    if rules is None:
        selection = select(record["rules"], confined_to=Path.cwd()).adding(additions_of(None, functions))
    else:
        selection = selection_of(rules, functions)
    runtime = runtime_for(selection, backend)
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


def read_record(record: Record, runtime: Runtime, keeps_history: bool = True) -> RecordReader:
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
    names = tuple(players) if isinstance(players, list) else None
    try:
        return Match(runtime, players if names is None else len(names), names, tuple(record.get("setup", ())))
    except UsageError as error:
        raise RecordError(str(error)) from None


def stale_warning(record: Record, runtime: Runtime) -> str | None:
    if record.get("rules_hash", runtime.program.rules_hash) == runtime.program.rules_hash:
        return None
    maker = f" with tilewright {record['engine']}" if "engine" in record else ""
    return f"The rules have changed since this record was made{maker}, so the result may differ from then."
