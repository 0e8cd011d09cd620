"""Files in the released formats still open, and what is written follows the schemas."""

import json

import pytest
import tilewright
from support import DATA, VILLAGE, command, json_lines, record, validator


def test_the_first_record_and_rules_formats_still_open():
    (result,) = json_lines(command("score", DATA / "format-1/record.json", "--json", "--backend", "python").stdout)
    assert result["status"] == "finished"
    assert result["categories"] == {"cities": [4, 0], "roads": [0, 3], "earlier": [0, 5], "small_towns": [0, -1]}


def test_what_is_written_follows_the_published_schemas():
    written = tilewright.replay(record(VILLAGE, "carcassonne+village", seed=1), backend="python").record()
    assert validator("record").is_valid(written)
    assert validator("record").is_valid(json.loads((DATA / "format-1/record.json").read_text()))
    for given in (written, record("place 9,9 0"), 5):
        assert validator("result").is_valid(tilewright.score(given, explain=True, backend="python"))


@pytest.mark.parametrize("key", ["format", "id", "rules", "players", "moves", "setup", "ended_early", "seed", "engine"])
@pytest.mark.parametrize("value", [None, True, 1.5, 7, "x", [], ["x"], [1], {}])
def test_the_quick_check_refuses_what_the_schema_refuses(key, value):
    given = record() | {key: value}
    message = tilewright.score(given, backend="python").get("error", {}).get("message", "")
    is_refused_for_its_form = "cannot be" in message or "has format" in message
    assert is_refused_for_its_form == (not validator("record").is_valid(given))
