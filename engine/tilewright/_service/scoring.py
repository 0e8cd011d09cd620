"""The operation `score`: it hands a request's records or file to the scorer, within a request's limits."""

from __future__ import annotations

import base64
import io
from collections.abc import Mapping
from itertools import islice
from typing import Any

from tilewright._formats.entries import Entry, content_of
from tilewright._formats.inputs import LARGEST_WHOLE, read_input
from tilewright._scoring.results import ScoreResult
from tilewright._scoring.rules_choice import Named, RulesChoice
from tilewright._scoring.scorer import Scorer
from tilewright._selection import Selection
from tilewright._service.failures import Failure
from tilewright._service.offered_rules import OfferedRules
from tilewright._service.operations import LIMITS


def results_of(given: Mapping[str, Any], shelf: OfferedRules, backend: str) -> list[ScoreResult]:
    entries, met = _entries(given), set[Selection]()

    def on_offer(named: Named, _file: str) -> Selection:
        selection = shelf.select(named)
        if selection not in met and len(met) == LIMITS["rules_in_a_batch"]:
            raise Failure("too_large", f"A request can name {len(met)} sets of rules. Send this in another.")
        met.add(selection)
        return selection

    rules = shelf.select(given["rules"]) if "rules" in given else None
    add = shelf.select(given["with"]) if "with" in given else Selection()
    return list(map(Scorer(RulesChoice(rules, add, backend, on_offer), given.get("explain", False)).score, entries))


def _entries(given: Mapping[str, Any]) -> list[Entry]:
    if sum(field in given for field in ("records", "content", "base64")) != 1:
        raise Failure(
            "invalid", "`score` needs one of `records`, a file's text as `content`, or its bytes as `base64`."
        )
    if "records" in given:
        return [Entry("", 0, content_of(record)) for record in given["records"]]
    try:
        data = given["content"].encode() if "content" in given else base64.b64decode(given["base64"])
    except ValueError:
        what = "`content` is not whole Unicode text" if "content" in given else "`base64` is not valid base64"
        raise Failure("invalid", f"{what}. Send the file's bytes in base64.") from None
    found = read_input(given.get("name") or "content", io.BufferedReader(io.BytesIO(data)), LARGEST_WHOLE)
    entries = list(islice(found.entries, LIMITS["records"] + 1))
    if len(entries) > LIMITS["records"]:
        raise Failure("too_large", f"A request has at most {LIMITS['records']:,} games. Split the file.")
    return entries
