"""The operations as JSON lines: one request a line, and one answer for each, in order."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from typing import IO, Any

from tilewright._common.text import decode
from tilewright._errors import TilewrightError, shortened
from tilewright._service.failures import Failure, error_data
from tilewright._service.operations import LIMITS
from tilewright._service.service import Service

_DEEPEST = 60


def too_large() -> Failure:
    return Failure("too_large", f"A request has at most {LIMITS['request_bytes']:,} bytes. Send less at a time.")


def parsed(data: bytes) -> dict[str, Any]:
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
    level: list[Any] = [request]
    for _ in range(_DEEPEST):
        level = [
            item
            for own in level
            for item in (own.values() if isinstance(own, dict) else own)
            if isinstance(item, dict | list)
        ]
    if level:
        raise Failure("invalid", f"A request is nested at most {_DEEPEST} deep.")
    return request


def answer_lines(service: Service, requests: IO[bytes], answers: IO[str]) -> None:
    for line in _lines(requests):
        label = None
        try:
            if line is None:
                raise too_large()
            request = parsed(line)
            label, name = request.pop("id", None), request.pop("op", None)
            if not isinstance(name, str):
                raise Failure("invalid", 'A request names its operation, as in {"op": "rules"}.')
            answer = {"result": service.call(name, request)}
        except TilewrightError as error:
            answer = {"error": error_data(error)}
        answers.write(json.dumps({"id": label, **answer}) + "\n")
        answers.flush()


def _lines(stream: IO[bytes]) -> Iterator[bytes | None]:
    """None stands for one that is too long."""
    most = LIMITS["request_bytes"]
    while line := stream.readline(most + 1):
        if len(line) <= most:
            yield from [line] * bool(line.strip())
            continue
        while line and not line.endswith(b"\n"):
            line = stream.readline(most)
        yield None
