"""Checks that something is a record, and explains why if it is not."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import cast

from tilewright._data.annotations import ForeignJson
from tilewright._data.checks import ObjectCheck
from tilewright._data.records import RECORD_FORMAT, Record
from tilewright._errors import RecordError, shortened, suggestion

MAX_MOVES = 100_000
TOO_MANY_MOVES = f"A record has at most {MAX_MOVES:,} moves and setup lines. Is this several games in one?"
_CHECK = ObjectCheck(Record)


def checked_record(record: object) -> Record:
    """Return the same object as a Record, or raise a RecordError that says what is wrong with it."""
    if not isinstance(record, Mapping):
        raise RecordError(
            f"A record is a JSON object with `format`, `rules`, `players` and `moves`, not {_shown(record)}."
        )
    if not _CHECK.accepts(record):
        raise RecordError(_explanation(record))
    if len(record["moves"]) + len(record.get("setup", ())) > MAX_MOVES:
        raise RecordError(TOO_MANY_MOVES)
    return cast("Record", record)


def is_result(value: object) -> bool:
    """Tell whether a value is a line that `score --json` writes, for a game or for a player's standing."""
    if not isinstance(value, Mapping) or "moves" in value:
        return False
    if value.get("status") == "error":
        return value.keys() >= {"id", "error"}
    return value.keys() >= {"status", "scores", "categories"} or value.keys() >= {"rank", "player", "by_game"}


def _explanation(record: ForeignJson) -> str:
    fields = _CHECK.fields
    if is_result(record):
        return "This is a result that `score` wrote, not a record. Keep results apart from the records."
    if "moves" not in record and (given := next((key for key in ("scores", "totals") if key in record), None)):
        advice = "call them `totals`" if given == "scores" else "it can only be scored"
        return f"This has `{given}` and no `moves`. If it is a result with no game behind it, {advice}."
    if record.keys().isdisjoint(("format", "players", "moves")):
        return "This is no record. A record is a JSON object with `format`, `rules`, `players` and `moves`."
    if type(record.get("format")) is int and record["format"] > RECORD_FORMAT:
        return (
            f"This record has format {record['format']}, and this tilewright reads format {RECORD_FORMAT}. Upgrade it."
        )
    for key in record:
        if key not in fields:
            hint = suggestion(str(key), fields) or " Put your own data under `meta`."
            return f"A record has no key `{shortened(str(key), 40)}`.{hint}"
    for key in _CHECK.required:
        if key not in record:
            return f"The record has no `{key}`. Add it: {fields[key].description}"
    key = next(key for key in record if not _CHECK.accepts_field(key, record[key]))
    where, found = f"`{key}`", record[key]
    if isinstance(found, list) and (index := _CHECK.first_wrong_item(key, found)) is not None:
        where, found = f"Item {index + 1} of `{key}`", found[index]
    return f"{where} cannot be {_shown(found)}. `{key}` is {fields[key].description}"


def _shown(value: object) -> str:
    kinds: dict[type, str] = {dict: "an object", list: "a list", tuple: "a tuple"}
    return kinds.get(type(value)) or shortened(json.dumps(value, default=repr), 40)
