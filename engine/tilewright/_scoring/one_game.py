"""Picks one game from a file, and plays it up to a move."""

from __future__ import annotations

from itertools import islice

from tilewright._api.records import read_record
from tilewright._data.records import Record
from tilewright._errors import TilewrightError, UsageError, shortened
from tilewright._formats.entries import Entry
from tilewright._formats.inputs import open_input
from tilewright._formats.totals import Totals
from tilewright._runtime.match import Match
from tilewright._runtime.runtime import Runtime
from tilewright._scoring.scorer import with_whole_moves


def chosen_entry(file: str, wanted: str | None) -> Entry:
    """Return the game with this id, or else the one at this position from 1. With None, return the only game."""
    with open_input(file) as found:
        if wanted is None:
            first, *more = islice(found.entries, 2)
            if more and not isinstance(first.content, Totals):
                advice = "Choose one with --game, by its id or its position from 1."
                raise UsageError(f"{file} holds several records. {advice}")
            return first
        by_position, count = None, 0
        for count, entry in enumerate(found.entries, 1):
            if (name := _id_of(entry)) is not None and str(name) == wanted:
                return entry
            if str(count) == wanted or (count == 1 and not isinstance(entry.content, dict)):
                by_position = entry
    if by_position is None:
        raise UsageError(f"{file} has no game `{shortened(wanted, 40)}`. Give an id, or a position from 1 to {count}.")
    return by_position


def _id_of(entry: Entry) -> object:
    if isinstance(entry.content, TilewrightError):
        return entry.content._record_id
    return entry.content.get("id") if isinstance(entry.content, dict) else None


def match_after(record: Record, runtime: Runtime, moves: int | None) -> Match:
    """Play so many moves of a record. With None, return the position that is scored, after the last defaults."""
    record = with_whole_moves(record, runtime)
    if moves is None:
        reader = read_record(record, runtime)
        reader.take_defaults()
        return reader.match
    if moves > len(record["moves"]):
        raise UsageError(f"There is no move {moves} in this record. Give --move from 0 to {len(record['moves'])}.")
    return read_record({**record, "moves": record["moves"][:moves], "ended_early": False}, runtime).match
