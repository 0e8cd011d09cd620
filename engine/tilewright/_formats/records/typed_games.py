"""Cuts a file of typed games into games, and reads their header lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NotRequired, TypedDict

from tilewright._api.record_format import MAX_MOVES, TOO_MANY_MOVES
from tilewright._common.text import name_key, plain
from tilewright._data.annotations import ForeignJson
from tilewright._errors import RecordError, listing, shortened, suggestion
from tilewright._formats.entries import Content, content_of, with_id
from tilewright._formats.records.cursor import LARGEST_RECORD, TOO_LONG, Cursor
from tilewright._formats.records.json_records import GAP

TYPED_FORMAT = 1
_HEADERS = ("format", "id", "rules", "players")
_KEYS = (*_HEADERS, "setup", "end")
_LABEL = re.compile(r"([^:;]{1,80}):(.*)", re.DOTALL)
_COMMENT = re.compile(r"(?:(?:^|\s)#|^//|^```).*", re.DOTALL)
_TURN_NUMBER = re.compile(r"^[0-9]+[.)]\s+")
_SEAT = re.compile(r"p([0-9]{1,4})")
_PART = re.compile(r"[^;\n]+")
_MAX_PARTS = 2 * MAX_MOVES  # This quick bound is checked before any move is read.
# A comment has a space after its sign, and does not start with a number that could end a name.
_HASH_IN_NAME = re.compile(r"^(?:\S|\s(?!#))*+\s#(?:[^\s#]|\s+[0-9]+\s*(?:[,;]|$))")
_AND = re.compile(r"(?:^|\s)(?:and|und|&)\s", re.IGNORECASE)
JSON_START = re.compile(r'\[?[ \t]*\{[ \t]*("|$)|\[[ \t]*$', re.MULTILINE)
HEADER = re.compile(rf"(?:{'|'.join(_HEADERS)})[ \t]*:", re.IGNORECASE)


class TypedLine(str):
    """A line of moves or a setup line as it was typed. Only the rules can say which moves it stands for."""

    number = 0  # This is the line's number in the file.
    parts: tuple[tuple[int, str], ...] = ()  # These stand between semicolons. Each has its seat, or 0.


class _Draft(TypedDict):
    """The record of a typed game, while its lines are being read."""

    format: int
    moves: list[TypedLine]
    id: NotRequired[str]
    rules: NotRequired[str]
    players: NotRequired[int | list[str]]
    setup: NotRequired[list[TypedLine]]
    ended_early: NotRequired[bool]


def is_typed(record: ForeignJson) -> bool:
    """Tell whether a record came from a typed game, so that its moves must still be spelt out."""
    return any(lines and type(lines[0]) is TypedLine for lines in (record.get("moves"), record.get("setup")))


def typed_games(text: Cursor) -> Iterator[tuple[int, Content]]:
    """Yield each game with its line, up to any JSON. A header that follows moves, or comes twice, starts a game."""
    lines: list[tuple[int, str]] = []
    start = size = 0
    keys: set[str] = set()
    names: set[str] = set()

    def game() -> tuple[int, Content]:
        return start, RecordError(TOO_LONG) if size > LARGEST_RECORD else _game(lines, size)

    while text.pass_over(GAP) and not JSON_START.match(text.window, text.at):
        number, line = text.line, text.take_line()
        key, value = _labelled(content := _content(line or ""))
        if line is not None and not content:
            continue
        is_header = key in _HEADERS or (key not in names and _is_misspelt_header(key))
        if not start or (is_header and keys & {key, ""}):
            if start:
                yield game()
            lines, start, size, keys, names = [], number, 0, set(), set()
        keys.add(key if is_header else "")
        if key == "players":
            names = {name_key(player) for player in re.split("[,;]", value)}
        size += LARGEST_RECORD + 1 if line is None else len(line)
        if size <= LARGEST_RECORD and len(lines) <= _MAX_PARTS:
            lines.append((number, line or ""))
    if start and not text.failure:  # After a failure, the game's last turns may be missing.
        yield game()


def _content(line: str) -> str:
    return _TURN_NUMBER.sub("", _COMMENT.sub("", plain(line)).strip())


def _labelled(line: str) -> tuple[str, str]:
    found = _LABEL.match(line)
    return (name_key(found[1]), found[2].strip()) if found else ("", line)


def _is_misspelt_header(key: str) -> bool:
    from difflib import get_close_matches

    return key not in _KEYS and len(key) > 3 and bool(get_close_matches(key, _HEADERS, cutoff=0.8))


def _game(lines: list[tuple[int, str]], size: int) -> Content:
    """Return a record whose moves and setup are TypedLines."""
    parts = (part for _, line in lines for part in _PART.finditer(_content(line)))
    if size > MAX_MOVES and sum(1 for _ in islice(parts, _MAX_PARTS)) == _MAX_PARTS:
        return RecordError(TOO_MANY_MOVES)
    record: _Draft = {"format": 1, "moves": []}
    for number, line in lines:
        try:
            _read_line(record, line, number)
        except RecordError as error:
            error._line = number
            return with_id(error, record)
    if "players" not in record:
        message = "This game names no players. Write a line such as `players: Ann, Bo` before its moves."
        return with_id(RecordError(message), record)
    return content_of(record)


def _read_line(record: _Draft, typed: str, number: int) -> None:
    key, value = _labelled(line := _content(typed))
    if record.get("ended_early"):
        raise RecordError("The game is over after `end: early`. Put that line last; a new game starts with its header.")
    if key not in _KEYS:
        record["moves"].append(_typed_line(line, number, record.get("players")))
    elif not value:
        raise RecordError(f"Nothing follows `{key}:`. Write it on the same line; a `#` starts a comment.")
    elif key == "format":
        if value != str(TYPED_FORMAT):
            raise RecordError(
                f"This game has format {shortened(value, 20)}, and this tilewright reads format {TYPED_FORMAT}."
            )
    elif key == "end":
        if value.lower() != "early":
            raise RecordError("Write `end: early` to go to the final scoring. A whole game needs no such line.")
        record["ended_early"] = True
    elif key == "setup":
        if record["moves"]:
            raise RecordError("Setup lines come before the first move. Move this one up.")
        record.setdefault("setup", []).extend(_typed_line(part, number, 0) for part in value.split(";") if part.strip())
    elif key == "players":
        record["players"] = _players(value, typed)
    elif key == "id":
        record["id"] = value
    else:
        record["rules"] = value


def _players(value: str, typed: str) -> int | list[str]:
    if re.fullmatch("[0-9]{1,4}", value):
        return int(value)
    if _HASH_IN_NAME.search(plain(typed)):
        raise RecordError(
            "This `#` could start a comment or be part of a name. In a name, leave out the space before it, as in "
            "`Team#2`; a comment is safe on a line of its own."
        )
    if ("," in value and ";" in value) or re.search(r'(^|[,;])\s*"[^",;]*[,;][^"]*"', value):
        raise RecordError("A name cannot hold a comma or a semicolon. Put just commas between the players' names.")
    names = [name.strip() for name in re.split("[,;]", value)]
    if len(names) == 1 and len(value.split()) > 1:
        raise RecordError("Put commas between the players' names. If this is one player's name, put a comma after it.")
    if [bool(_AND.search(name)) for name in names] == [False] * (len(names) - 1) + [True]:
        advice = "Put only commas between the names. If this is one player's name, put a comma after it."
        raise RecordError(f"`{shortened(names[-1], 40)}` could be two players. {advice}")
    if not all(names := names[:-1] if not names[-1] else names):
        raise RecordError("A player's name is missing before a comma.")
    return names


def _typed_line(text: str, number: int, players: int | list[str] | None) -> TypedLine:
    parts, seat = [], 0
    for part in text.split(";"):
        mover, moves = _labelled(part.strip())
        seat = _seat(mover, players) if mover else seat
        if moves:
            parts.append((seat, moves))
    line = TypedLine(text)
    line.number, line.parts = number, tuple(parts)
    return line


def _seat(mover: str, players: int | list[str] | None) -> int:
    names = [name_key(name) for name in players] if isinstance(players, list) else []
    if names.count(mover) == 1:
        return names.index(mover) + 1
    if (seat := _SEAT.fullmatch(mover)) and int(seat[1]):
        return int(seat[1])
    if mover in names:
        raise RecordError(f"Several players are called `{mover}`. Write the seat, such as `p1:`.")
    known = [*(players if isinstance(players, list) else ()), *_KEYS]
    hint = suggestion(mover, known) or f" Write a seat such as `p1`, {listing(known, 'or')}."
    raise RecordError(f"`{shortened(mover, 40)}:` is neither a player nor a header.{hint}")
