"""Reads a text of records: JSON, typed games and comments, in any order."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tilewright._api.record_format import is_result
from tilewright._errors import RecordError
from tilewright._formats.entries import Content
from tilewright._formats.records.cursor import TOO_LONG, Cursor
from tilewright._formats.records.json_records import GAP, content_of_json, json_values
from tilewright._formats.records.typed_games import HEADER, typed_games

_MAX_IN_A_ROW = 10
_NEXT_RECORD = re.compile(rf"\n[ \t\ufeff]*(?=[{{\[]|{HEADER.pattern})", re.IGNORECASE)
_COMMENTS = ("#", "//", "```")
_NO_RECORD = (
    "This line starts no record. A record is a JSON object. A typed game starts with "
    "`rules:` and `players:`, and a comment with `#`."
)


class Item(NamedTuple):
    """One thing that was found in a file of records."""

    line: int
    content: Content
    is_game: bool  # This is true if it was at least meant to be a game.
    value: object = None  # If it is JSON, this is its value.


def items_in(text: Cursor) -> Iterator[Item]:
    """Yield what a file holds. Each record's first line says whether it is JSON or typed, so a file can have both."""
    others = 0  # So many lines in a row have been neither.
    while first := text.pass_over(GAP):
        line = text.line
        if first in "{[":
            others = 0
            yield from (Item(at, content_of_json(own), _is_meant_as_a_game(own), own) for at, own in json_values(text))
        elif HEADER.match(text.window, text.at):
            others = 0
            yield from (Item(at, content, True) for at, content in typed_games(text))
        elif (rest := text.take_line()) is not None and rest.startswith(_COMMENTS):
            continue
        elif (others := others + 1) < _MAX_IN_A_ROW:
            yield Item(line, RecordError(TOO_LONG if rest is None else _NO_RECORD), False)
        else:
            yield Item(line, RecordError("This line starts no record either. Reading goes on where one does."), False)
            text.skip_to(_NEXT_RECORD)
    if text.failure:
        yield Item(text.line, unreadable(text.failure, " any further"), False)


def _is_meant_as_a_game(value: object) -> bool:
    if not isinstance(value, Mapping) or is_result(value):
        return False
    return "moves" in value or "totals" in value or ("players" in value and ("format" in value or "rules" in value))


def unreadable(error: Exception, how_far: str = "") -> RecordError:
    return RecordError(f"The file cannot be read{how_far}: {getattr(error, 'strerror', None) or error}.")
