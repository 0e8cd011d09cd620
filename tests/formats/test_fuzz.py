"""Whatever a file holds, each record gets a result that can be printed. For a long run, set FUZZ_EXAMPLES."""

import gzip
import json
import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, VILLAGE, record, scored
from support.saves import save_of

EXAMPLES = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "60")), database=None)
GAME = record(f"{VILLAGE}; draw U; place 1,0 0; follower NNW", id="a", setup=["score p1 2"], ended_early=True)
TEXTS = [
    f"{json.dumps(GAME)}\n{json.dumps(GAME)}\n",
    json.dumps([GAME, GAME], indent=1),
    (DATA / "format-1/typed.txt").read_text("utf-8").replace("+inns", ""),
]
PIECES = st.sampled_from(
    [*'{}[]",:;#\\\n\r\0 -', "\\ud800", "\u2028", "\ufeff", "9" * 5000, "p0:", "p9:", "setup:", "CCFF", "pass", "take"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | PIECES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")

    def check(data, name="games"):
        (folder / name).write_bytes(data)
        results = scored(folder / name)
        assert results and json.loads(json.dumps(results)) == results
        for error in (result["error"] for result in results if result["status"] == "error"):
            assert error["line"] >= 1 and error["message"] and "Tell its author" not in error["message"]
        return results

    return check


@st.composite
def edited(draw):
    words = re.findall(r"\w+|\W", draw(st.sampled_from(TEXTS)))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 3))] = draw(st.lists(PIECES | st.sampled_from(words), max_size=3))
    return "".join(words)


def with_a_value_changed(whole, data):
    def places(holder):
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            yield holder, key
            if isinstance(holder[key], dict | list):
                yield from places(holder[key])

    whole = json.loads(json.dumps(whole))
    every = list(places(whole))
    holder, key = every[data.draw(st.integers(0, len(every) - 1))]
    if data.draw(st.integers(0, 4)):
        holder[key] = data.draw(VALUES)
    else:
        del holder[key]
    return json.dumps(whole).encode()


@EXAMPLES
@given(edited(), st.sampled_from(["utf-8", "utf-16", "utf-32", "cp1252"]))
def test_edited_text(check, text, encoding):
    check(text.encode(encoding, "replace"))


@EXAMPLES
@given(st.sampled_from([b"", b"\xff\xfe", gzip.compress(TEXTS[0].encode(), mtime=0)]), st.integers(0, 200), st.binary())
def test_any_bytes(check, start, length, rest):
    for name in ("games", "game.jcz"):
        check(start[:length] + rest, name)


@EXAMPLES
@given(st.data())
def test_a_record_with_any_value_anywhere(check, data):
    check(with_a_value_changed(GAME, data))


@pytest.fixture(scope="module")
def save():
    return save_of(GAME) | {"gameAnnotations": {"drawOrder": ["BA/C"], "endTurn": 2}}


@EXAMPLES
@given(st.data())
def test_a_save_with_any_value_anywhere(check, save, data):
    check(with_a_value_changed(save, data), "game.jcz")
