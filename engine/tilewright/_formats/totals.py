"""Results that are given only as totals. Nothing is replayed, so their game need not be installed."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tilewright._common.resources import grammar_file
from tilewright._errors import RecordError, shortened, suggestion
from tilewright._program.types import LARGEST_NUMBER

_REQUIRED = ("format", "rules", "players", "totals")
_ITEMS: dict[str, type] = {"players": str, "totals": int, "winners": int}
_VALUES: dict[str, tuple[type, ...]] = {"format": (int,), "id": (str, int), "rules": (str,)}


@dataclass(frozen=True, slots=True)
class Totals:
    id: str | int | None
    rules: str
    players: list[str]
    totals: list[int]
    winners: list[int]
    warning: str | None = None  # of a sheet that may have been meant otherwise


def is_totals(record: Mapping[str, Any]) -> bool:
    return "totals" in record and "moves" not in record


def checked_totals(record: Mapping[str, Any]) -> Totals:
    _check_form(record)
    players, totals = record["players"], record["totals"]
    if len(players) != len(totals) or not players:
        raise RecordError(f"There are {len(players)} players and {len(totals)} totals. Give one total for each.")
    if max(map(abs, totals)) > LARGEST_NUMBER:
        raise RecordError(f"A total stays within {LARGEST_NUMBER:,} of zero.")
    best = max(totals)
    winners = sorted(set(record.get("winners", (seat for seat, total in enumerate(totals) if total == best))))
    if winners and not (winners[0] >= 0 and winners[-1] < len(players)):
        raise RecordError(f"`winners` counts the players from 0 to {len(players) - 1}.")
    return Totals(record.get("id"), record["rules"], list(players), list(totals), winners)


def _check_form(record: Mapping[str, Any]) -> None:
    for key, value in record.items():
        if key in _ITEMS:
            is_valid = type(value) is list and all(type(item) is _ITEMS[key] for item in value)
        elif key in _VALUES:
            is_valid = type(value) in _VALUES[key] and (key != "format" or value == 1)
        elif not (is_valid := key == "meta"):
            hint = suggestion(str(key), [*_ITEMS, *_VALUES]) or " Put your own data under `meta`."
            raise RecordError(f"A result with `totals` has no key `{shortened(str(key), 40)}`.{hint}")
        if not is_valid:
            raise RecordError(f"`{key}` must be {_description(key)}")
    for key in _REQUIRED:
        if key not in record:
            raise RecordError(f"The result has no `{key}`. Add it: {_description(key)}")


def _description(key: str) -> str:
    schema = json.loads(grammar_file("totals.schema.json").read_text(encoding="utf-8"))
    return str(schema["properties"][key]["description"])
