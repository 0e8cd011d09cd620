"""Results that are given only as totals. Nothing is replayed, so their game need not be installed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from tilewright._data.annotations import ForeignJson
from tilewright._data.checks import ObjectCheck
from tilewright._data.records import TotalsRecord
from tilewright._errors import RecordError, shortened, suggestion
from tilewright._program.types import LARGEST_NUMBER

_CHECK = ObjectCheck(TotalsRecord)


@dataclass(frozen=True, slots=True)
class Totals:
    """A checked result, with its winners filled in."""

    id: str | int | None
    rules: str
    players: list[str]
    totals: list[int]
    winners: list[int]
    warning: str | None = None  # This is set if the sheet may have been meant otherwise.


def is_totals(record: ForeignJson) -> bool:
    return "totals" in record and "moves" not in record


def checked_totals(value: ForeignJson) -> Totals:
    record = _typed(value)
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


def _typed(value: ForeignJson) -> TotalsRecord:
    fields = _CHECK.fields
    for key, item in value.items():
        if key not in fields:
            hint = (
                suggestion(str(key), [name for name in fields if name != "meta"]) or " Put your own data under `meta`."
            )
            raise RecordError(f"A result with `totals` has no key `{shortened(str(key), 40)}`.{hint}")
        if not _CHECK.accepts_field(key, item):
            raise RecordError(f"`{key}` must be {fields[key].description}")
    for key in _CHECK.required:
        if key not in value:
            raise RecordError(f"The result has no `{key}`. Add it: {fields[key].description}")
    return cast("TotalsRecord", value)
