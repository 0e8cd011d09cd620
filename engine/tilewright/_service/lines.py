"""Offers the operations as JSON lines: one request on each line, and one answer for each, in order."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from typing import IO

from tilewright._common.text import decode
from tilewright._data.annotations import ForeignJson
from tilewright._data.requests import LIMITS
from tilewright._errors import TilewrightError, shortened
from tilewright._service.failures import Failure, error_data
from tilewright._service.service import Service

_MAX_DEPTH = 60


def too_large() -> Failure:
    """Return the failure for a request that has too many bytes."""
    return Failure("too_large", f"A request has at most {LIMITS['request_bytes']:,} bytes. Send less at a time.")


def parsed(data: bytes) -> ForeignJson:
    """Parse a request, or raise a Failure. It must be a JSON object that has finite numbers and is not too deep."""

    def finite(text: str) -> float:
        if not math.isfinite(number := float(text)):
            raise ValueError(f"{shortened(text, 20)} is no finite number")
        return number

    try:
        request = json.loads(decode(data), parse_constant=finite, parse_float=finite)
    except (ValueError, RecursionError) as error:
        raise Failure("invalid", f"This is not valid JSON ({error}).") from None
    if not isinstance(request, dict):
        raise Failure("invalid", "A request is a JSON object.")
    level: list[dict[str, object] | list[object]] = [request]
    for _ in range(_MAX_DEPTH):
        level = [
            item
            for own in level
            for item in (own.values() if isinstance(own, dict) else own)
            if isinstance(item, dict | list)
        ]
    if level:
        raise Failure("invalid", f"A request is nested at most {_MAX_DEPTH} deep.")
    return request


def answer_lines(service: Service, requests: IO[bytes], answers: IO[str]) -> None:
    """Answer requests until the input ends."""
    for line in _lines(requests):
        request_id = None
        try:
            if line is None:
                raise too_large()
            request = dict(parsed(line))
            request_id, name = request.pop("id", None), request.pop("op", None)
            if not isinstance(name, str):
                raise Failure("invalid", 'A request names its operation, as in {"op": "rules"}.')
            answer = json.dumps({"id": request_id, "result": service.call(name, request)})
        except TilewrightError as error:
            answer = json.dumps({"id": request_id, "error": error_data(error)})
        answers.write(answer + "\n")
        answers.flush()


def _lines(stream: IO[bytes]) -> Iterator[bytes | None]:
    """Yield the lines that are not blank, with None in place of one that is too long."""
    limit = LIMITS["request_bytes"]
    while line := stream.readline(limit + 1):
        if len(line) <= limit:
            yield from [line] * bool(line.strip())
            continue
        while line and not line.endswith(b"\n"):
            line = stream.readline(limit)
        yield None
