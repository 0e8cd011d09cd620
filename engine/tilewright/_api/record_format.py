"""Checks that something is a record. The JSON Schema is slow, so it is asked only to explain a refusal."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from tilewright._api.game import RECORD_FORMAT
from tilewright._common.resources import grammar_file
from tilewright._errors import RecordError, shortened, suggestion

MAX_MOVES = 100_000
TOO_MANY_MOVES = f"A record has at most {MAX_MOVES:,} moves and setup lines. Is this several games in one?"
_REQUIRED = {"format", "rules", "players", "moves"}
_TYPES: dict[str, tuple[type, ...]] = {
    "format": (int,),
    "id": (str, int),
    "rules": (str, list),
    "players": (int, list),
    "moves": (list,),
    "setup": (list,),
    "ended_early": (bool,),
    "seed": (int,),
    "rules_hash": (str,),
    "engine": (str,),
}


def checked_record(record: object) -> Mapping[str, Any]:
    if not isinstance(record, Mapping):
        raise RecordError(
            f"A record is a JSON object with `format`, `rules`, `players` and `moves`, not {_shown(record)}."
        )
    if record.keys() >= _REQUIRED and record["format"] == RECORD_FORMAT and all(map(_is_valid, record.items())):
        if len(record["moves"]) + len(record.get("setup", ())) > MAX_MOVES:
            raise RecordError(TOO_MANY_MOVES)
        return record
    raise RecordError(_explanation(record))


def is_result(value: object) -> bool:
    """Whether it is a line that `score --json` writes, for a game or for a player's standing."""
    if not isinstance(value, Mapping) or "moves" in value:
        return False
    if value.get("status") == "error":
        return value.keys() >= {"id", "error"}
    return value.keys() >= {"status", "scores", "categories"} or value.keys() >= {"rank", "player", "by_game"}


def _is_valid(entry: tuple[str, Any]) -> bool:
    key, value = entry
    if key == "meta":
        return True
    return type(value) in _TYPES.get(key, ()) and (type(value) is not list or _are_texts(value))


def _are_texts(items: list[Any]) -> bool:
    try:
        "".join(items)  # far quicker than asking each
    except TypeError:
        return False
    return True


def _explanation(record: Mapping[str, Any]) -> str:
    from jsonschema import Draft202012Validator

    schema = json.loads(grammar_file("record.schema.json").read_text(encoding="utf-8"))
    keys = schema["properties"]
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
        if key not in keys:
            hint = suggestion(str(key), keys) or " Put your own data under `meta`."
            return f"A record has no key `{shortened(str(key), 40)}`.{hint}"
    for key in schema["required"]:
        if key not in record:
            return f"The record has no `{key}`. Add it: {keys[key]['description']}"
    key = next(key for key in record if not _is_valid((key, record[key])) or (key == "format" and record[key] != 1))
    error = next(Draft202012Validator(keys[key]).iter_errors(record[key]), None)
    where, found = (
        (f"Item {error.path[0] + 1} of `{key}`", error.instance) if error and error.path else (f"`{key}`", record[key])
    )
    return f"{where} cannot be {_shown(found)}. `{key}` is {keys[key]['description']}"


def _shown(value: object) -> str:
    kinds: dict[type, str] = {dict: "an object", list: "a list", tuple: "a tuple"}
    return kinds.get(type(value)) or shortened(json.dumps(value, default=repr), 40)
