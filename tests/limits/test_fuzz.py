"""Short, seeded runs. For long ones with new inputs: TILEWRIGHT_FUZZ=100 pytest tests/limits/test_fuzz.py"""

import os
import re
from contextlib import suppress
from importlib.util import find_spec
from itertools import count
from random import Random

import pytest
import tilewright
from fuzzing import ODD_TOKENS, SHIPPED, SMALL, course_of, made_up_game, with_tokens_changed
from hypothesis import given, settings
from hypothesis import strategies as st
from support import played

TIMES = int(os.environ.get("TILEWRIGHT_FUZZ", "1"))
NUMBERS = count()
randoms = st.integers(0, 2**32).map(Random)


def runs(examples):
    return settings(max_examples=examples * TIMES, derandomize=TIMES == 1)


def saved(folder, data):
    path = folder / f"{next(NUMBERS)}.rules"
    path.write_bytes(data)
    return path


def pieces(*words, joint=""):
    return st.lists(st.sampled_from(words) | st.text(max_size=3), max_size=6).map(joint.join)


@runs(60)
@given(st.sampled_from(SMALL), st.integers(0, 900), st.integers(0, 900), st.binary(max_size=30))
def test_any_bytes_load_or_are_refused(tmp_path, sample, start, length, data):
    text = sample.read_bytes()
    assert course_of([saved(tmp_path, text[:start] + data + text[start + length :])], "python")


@runs(30)
@given(st.sampled_from(SMALL), randoms)
def test_a_game_with_changed_words_plays_or_is_refused(tmp_path, sample, random):
    text = with_tokens_changed(random, sample.read_text("utf-8"))
    assert course_of([saved(tmp_path, text.encode())], "python")


@runs(5)
@given(st.sampled_from(SHIPPED), randoms)
def test_a_variant_with_changed_words_plays_or_is_refused(tmp_path, sample, random):
    text = sample.read_text("utf-8")
    others = re.findall(r"\w+", " ".join(re.findall(r"^(?:variant \w+ for| *needs) (.*)", text, re.M)))
    assert course_of([*others, saved(tmp_path, with_tokens_changed(random, text).encode())], "python", moves=3)


@runs(2)
@given(randoms)
def test_a_made_up_game_runs_alike_on_both_back_ends(tmp_path, random):
    path = saved(tmp_path, made_up_game(random).encode())
    course = course_of([path], "python")
    assert course[0] == "started" or "too large" in course[0] or "too deeply" in course[0]
    assert not find_spec("llvmlite") or course == course_of([path], "native")


@runs(50)
@given(
    pieces(
        "village", "+", ".", "=", "knight_points", "neom", ".tiles=", ".rules", ".csv", "/", "~", "-1", "\0", "\ud800"
    )
)
def test_any_rules_string_loads_or_is_refused(text):
    try:
        assert tilewright.load(f"carcassonne+{text}", backend="python").backend == "python"
    except tilewright.RulesError as error:
        assert error.problems[0].message


WORDS = ("0,-1", "1,0", "-2046,2047", "180", "90", "S", "NNE", "E", "D", "p1", "p2:", "p9", "9" * 10, "city", "\ud800")


def texts(*first):
    return st.builds("{} {}".format, st.sampled_from(first), pieces(*WORDS, *ODD_TOKENS, joint=" ")) | st.builds(
        lambda word, rest: " ".join([word, *rest]), st.sampled_from(first), st.lists(st.sampled_from(WORDS), max_size=3)
    )


@runs(200)
@given(
    st.sampled_from(["", "draw E", "draw E; place 0,-1 180"]),
    texts("draw", "place", "follower", "p1:", "p0: place", ""),
)
def test_any_text_is_played_or_refused_for_the_reason_that_why_not_gives(moves, text):
    game = played("carcassonne", moves)
    before, refusal = game.record(), game.why_not(text)
    if refusal is None:
        game.play(text)
        assert game.record() != before
    else:
        with pytest.raises(tilewright.IllegalMove) as caught:
            game.play(text)
        assert caught.value.refusal == refusal and game.record() == before


@runs(100)
@given(st.data())
def test_any_setup_builds_a_position_or_is_refused(data):
    rules = tilewright.load("carcassonne", backend="python")
    setup = data.draw(st.lists(texts(*rules._runtime.program.asks[0].actions), max_size=3))
    with suppress(tilewright.IllegalMove):
        assert len(rules.new_game(2, seed=1, setup=setup).record().get("setup", [])) == len(setup)
