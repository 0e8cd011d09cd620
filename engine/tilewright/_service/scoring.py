"""Carries out the operation `score`, within the limits of one request."""

from __future__ import annotations

import base64
import io
from itertools import islice

from tilewright._data.requests import LIMITS, ScoreRequest
from tilewright._data.results import ScoreResult
from tilewright._formats.entries import Entry, content_of
from tilewright._formats.inputs import LARGEST_WHOLE, read_input
from tilewright._scoring.rules_choice import Named, RulesChoice
from tilewright._scoring.scorer import Scorer
from tilewright._selection import Selection
from tilewright._service.failures import Failure
from tilewright._service.offered_rules import OfferedRules


def results_of(request: ScoreRequest, offered: OfferedRules, backend: str) -> list[ScoreResult]:
    """Score the request's records, or the games in its file. They can name only rules that are on offer."""
    entries, seen = _entries(request), set[Selection]()

    def on_offer(named: Named, _file: str) -> Selection:
        selection = offered.select(named)
        if selection not in seen and len(seen) == LIMITS["rules_in_a_batch"]:
            raise Failure("too_large", f"A request can name {len(seen)} sets of rules. Send this in another.")
        seen.add(selection)
        return selection

    rules = offered.select(request["rules"]) if "rules" in request else None
    add = offered.select(request["with"]) if "with" in request else Selection()
    scorer = Scorer(RulesChoice(rules, add, backend, on_offer), request.get("explain", False))
    return list(map(scorer.score, entries))


def _entries(request: ScoreRequest) -> list[Entry]:
    if sum(field in request for field in ("records", "content", "base64")) != 1:
        raise Failure(
            "invalid", "`score` needs one of `records`, a file's text as `content`, or its bytes as `base64`."
        )
    if "records" in request:
        return [Entry("", 0, content_of(record)) for record in request["records"]]
    try:
        data = request["content"].encode() if "content" in request else base64.b64decode(request["base64"])
    except ValueError:
        what = "`content` is not whole Unicode text" if "content" in request else "`base64` is not valid base64"
        raise Failure("invalid", f"{what}. Send the file's bytes in base64.") from None
    found = read_input(request.get("name") or "content", io.BufferedReader(io.BytesIO(data)), LARGEST_WHOLE)
    entries = list(islice(found.entries, LIMITS["records"] + 1))
    if len(entries) > LIMITS["records"]:
        raise Failure("too_large", f"A request has at most {LIMITS['records']:,} games. Split the file.")
    return entries
