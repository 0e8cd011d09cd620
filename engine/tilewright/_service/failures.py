"""Says why a request fails, with a code for programs and a sentence for people."""

from __future__ import annotations

import re
from typing import TypeVar, cast

from tilewright._data.answers import ErrorCode, ErrorInfo, MessagePart, RefusalInfo
from tilewright._errors import IllegalMove, Refusal, RulesError, Sentence, TilewrightError

_Data = TypeVar("_Data")
HTTP_STATUSES: dict[ErrorCode, int] = {
    "invalid": 400,
    "token": 401,
    "forbidden": 403,
    "unknown": 404,
    "stale": 409,
    "too_large": 413,
    "illegal": 422,
    "rules": 422,
    "full": 429,
    "storage": 507,
}
# This matches the folders above a file's own, which are no business of a client.
_FOLDERS = re.compile(
    r"(?m)(^|(?<=see )|(?<=: ))(?:[A-Za-z]:)?[/\\](?:[^/\\\n]+[/\\])+(?=[^/\\\n]+[/\\][^/\\\n]+\.\w+\b)"
)


class Failure(TilewrightError):
    """A request is refused for a reason that has its own code."""

    def __init__(self, code: ErrorCode, message: str | Sentence) -> None:
        super().__init__(str(message))
        self.code = code
        self.sentence = message if isinstance(message, Sentence) else None


def without_folders(data: _Data) -> _Data:
    """Return a deep copy of JSON data in which each `file` and `message` has its paths cut short.

    Messages are searched too, because they can quote a plugin or the operating system, whose paths we cannot know.
    """
    return cast("_Data", _redacted(data))


def _redacted(value: object) -> object:
    if isinstance(value, list):
        return [_redacted(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: _FOLDERS.sub("", item) if key in ("file", "message") and isinstance(item, str) else _redacted(item)
        for key, item in value.items()
    }


def refusal_data(refusal: Refusal) -> RefusalInfo:
    """Return a refusal as a client gets it."""
    data: RefusalInfo = {"rule": refusal.rule, "message": refusal.message}
    if refusal.file and refusal.line is not None:
        data["file"], data["line"] = refusal.file, refusal.line
    if parts := _parts_of(refusal._sentence):
        data["parts"] = parts
    return without_folders(data)


def error_data(error: TilewrightError) -> ErrorInfo:
    """Return any error as a client gets it."""
    if isinstance(error, IllegalMove):
        return {"code": "illegal", **refusal_data(error.refusal)}
    data: ErrorInfo = {"code": "rules" if isinstance(error, RulesError) else "invalid", "message": str(error)}
    if isinstance(error, Failure):
        data["code"] = error.code
        if parts := _parts_of(error.sentence):
            data["parts"] = parts
    return without_folders(data)


def _parts_of(sentence: Sentence | None) -> list[MessagePart]:
    """Return the pieces of a sentence that names a seat, so that a front end can show the player's name instead."""
    if sentence is None or not sentence.seats():
        return []
    return [
        {"text": part.text, "player": part.seat - 1} if part.seat else {"text": _FOLDERS.sub("", part.text)}
        for part in sentence.parts
    ]
