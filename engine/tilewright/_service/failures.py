"""Why a request fails, as a code for programs and a sentence for people."""

from __future__ import annotations

import re
from typing import Any

from tilewright._errors import IllegalMove, Refusal, RulesError, TilewrightError

STATUSES = {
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
# The folders above a file's own, which are no business of a client.
_FOLDERS = re.compile(
    r"(?m)(^|(?<=see )|(?<=: ))(?:[A-Za-z]:)?[/\\](?:[^/\\\n]+[/\\])+(?=[^/\\\n]+[/\\][^/\\\n]+\.\w+\b)"
)


class Failure(TilewrightError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def without_folders(value: Any) -> Any:
    """Data in which each `file` and `message` has short paths."""
    if isinstance(value, list):
        return [without_folders(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: _FOLDERS.sub("", item) if key in ("file", "message") and isinstance(item, str) else without_folders(item)
        for key, item in value.items()
    }


def refusal_data(refusal: Refusal) -> dict[str, Any]:
    source = {"file": refusal.file, "line": refusal.line} if refusal.file else {}
    return dict(without_folders({"rule": refusal.rule, "message": refusal.message, **source}))


def error_data(error: TilewrightError) -> dict[str, Any]:
    if isinstance(error, IllegalMove):
        return {"code": "illegal", **refusal_data(error.refusal)}
    code = error.code if isinstance(error, Failure) else "rules" if isinstance(error, RulesError) else "invalid"
    return dict(without_folders({"code": code, "message": str(error)}))
