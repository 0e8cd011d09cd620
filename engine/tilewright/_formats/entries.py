"""What every reader gives: one game of an input, or the reason why it cannot be had."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from tilewright._api.record_format import checked_record
from tilewright._data.records import Record
from tilewright._errors import RecordError, TilewrightError, shortened
from tilewright._formats.totals import Totals, checked_totals, is_totals
from tilewright._spreadsheets.tables import SheetFile

Content = Record | Totals | SheetFile | TilewrightError
# These come from text in another encoding, such as that of DOS, or from a program that could not read it.
_GARBLED = re.compile("[\x80-\x9f\ufffd]")


class Entry(NamedTuple):
    """One game of an input, with the place where it stands.

    A record has been checked, but its `rules` may be empty. A SheetFile holds the finished boards of one game.
    """

    file: str  # This is empty for a record that was passed as a value.
    line: int
    content: Content


def content_of(value: object) -> Content:
    """Check a record or a result with totals, in whichever format it came."""
    try:
        if isinstance(value, Mapping) and is_totals(value):
            totals = checked_totals(value)
            _require_legible(totals.players)
            return totals
        record = checked_record({"rules": "", **value} if isinstance(value, Mapping) else value)
        _require_legible(record["players"])
        record.pop("meta", None)  # It can be large, and would be sent to a worker for nothing.
        return record
    except RecordError as error:
        return with_id(error, value)


def with_id(error: TilewrightError, value: object) -> TilewrightError:
    """Let the refusal carry the id of what was refused, if that has a usable one."""
    name = value.get("id") if isinstance(value, Mapping) else None
    error._record_id = name if type(name) in (str, int) else None
    return error


def _require_legible(players: int | list[str]) -> None:
    for name in players if isinstance(players, list) else ():
        if _GARBLED.search(name):
            cause = "has a letter that was lost, or is in an unknown encoding"
            raise RecordError(f"The name `{shortened(name, 40)}` {cause}. Type it again, and save the file as UTF-8.")
