"""Picks one record from a file, and plays it up to a move."""

from __future__ import annotations

from itertools import islice
from pathlib import Path

from tilewright._build import split_by_game
from tilewright._errors import RecordError, UsageError, mistake, shortened
from tilewright._formats.files import Found, parse_record, records_in
from tilewright._formats.spelling import spelt_out
from tilewright._formats.typed_games import is_typed
from tilewright._play.match import Match
from tilewright._play.records import Record, read_record
from tilewright._play.runtime import Runtime
from tilewright._selection import Selection


def chosen_record(file: str, wanted: str | None) -> Found:
    """The record with this id, or else at this position from 1. Without either, the file's only one."""
    if wanted is None:
        first, *more = islice(records_in(file), 2)
        if more:
            raise UsageError(f"{file} holds several records. Choose one with --game, by its id or its position from 1.")
        return first
    by_position, count = None, 0
    for count, found in enumerate(records_in(file), 1):
        try:
            record = parse_record(found)
        except RecordError as error:
            record = {"id": error._record_id}
        if isinstance(record, dict) and record.get("id") is not None and str(record["id"]) == wanted:
            return found
        if str(count) == wanted or (count == 1 and found.problem and not by_position):
            by_position = found
    if by_position is None:
        raise UsageError(f"{file} has no game `{shortened(wanted, 40)}`. Give an id, or a position from 1 to {count}.")
    return by_position


def folder_of(file: str) -> Path:
    return Path.cwd() if file == "-" else Path(file).parent


def with_additions(rules: Selection, additions: Selection) -> Selection:
    game, by_game = next(iter(split_by_game(rules)), ""), split_by_game(additions)
    if by_game and game not in by_game:
        raise mistake(f"--with names something for {next(iter(by_game))}, but this is a game of {game}.")
    return rules.adding(by_game.get(game, Selection()))


def match_after(record: Record, runtime: Runtime, moves: int | None) -> Match:
    """Right after so many moves. With None it is the position that is scored: after the defaults that are left."""
    if is_typed(record):
        record = spelt_out(record, runtime)
    if moves is None:
        reader = read_record(record, runtime)
        reader.take_defaults()
        return reader.match
    if moves > len(record["moves"]):
        raise UsageError(f"There is no move {moves} in this record. Give --move from 0 to {len(record['moves'])}.")
    return read_record({**record, "moves": record["moves"][:moves], "ended_early": False}, runtime).match
