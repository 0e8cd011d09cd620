"""Any rules, move or setup either works or is refused.

The runs are short and seeded. For long ones with new inputs:
TILEWRIGHT_FUZZ=100 pytest --slow tests/limits/test_fuzz.py
"""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import pytest
import tilewright
from hypothesis import given, settings
from hypothesis import strategies as st
from limits.fuzzing import ODD_TOKENS, SHIPPED, SMALL, made_up_game, with_tokens_changed
from support import play_randomly, played
from tilewright._common.text import decode

TIMES = int(os.environ.get("TILEWRIGHT_FUZZ", "1"))
NUMBERS = count()
ABOUT_THE_WHOLE_FILE = "too large|too deeply"
randoms = st.integers(0, 2**32).map(Random)


def runs(examples):
    return settings(max_examples=examples * TIMES, derandomize=TIMES == 1)


def saved(folder, data):
    path = folder / f"{next(NUMBERS)}.rules"
    path.write_bytes(data)
    return path


def pieces(*words, joint=""):
    return st.lists(st.sampled_from(words) | st.text(max_size=3), max_size=6).map(joint.join)


def short_game(items, backend="python", moves=8):
    """Plays a few moves. Returns the game if it started, all that was seen of it, and the mistakes that ended it."""
    game, seen = None, []
    try:
        game = tilewright.load(items, backend=backend).new_game(2, seed=1)
        play_randomly(game, 1, moves, lambda game: seen.append((game.view(0), game.legal_moves())))
    except tilewright.RulesError as error:
        return game, seen, error.problems
    return game, seen, ()


def assert_helpful(problem):
    """A mistake is blamed on the rules, in a sentence, at a line and a column that their file has."""
    assert re.search(r"[.?]$", problem.message) and "bug in tilewright" not in problem.message, problem
    if problem.place is None:
        assert re.search(ABOUT_THE_WHOLE_FILE, problem.message), problem
    else:
        lines = decode(Path(problem.place.file).read_bytes()).split("\n")
        assert 1 <= problem.place.line <= len(lines), problem
        assert 1 <= problem.place.column <= len(lines[problem.place.line - 1]) + 1, problem


def assert_consistent(game, items):
    """The record replays to the same view, the ledger adds up, and `why_not` agrees with the legal moves."""
    assert tilewright.replay(game.record(), rules=items, backend="python").view(0) == game.view(0)
    assert [sum(entry["points"] for entry in game.ledger if entry["player"] == p) for p in (0, 1)] == game.scores
    legal = game.legal_moves()
    assert [game.why_not(move) for move in legal[:3]] == [None] * len(legal[:3])


def assert_plays_or_is_refused(items, moves=8):
    try:
        game, _, problems = short_game(items, moves=moves)
    except ValueError as error:
        assert str(error).endswith("players, not 2.")
        return
    for problem in problems:
        assert_helpful(problem)
    if not problems:
        assert_consistent(game, items)


@pytest.mark.parametrize("sample", SMALL, ids=lambda sample: sample.stem)
def test_the_samples_play_until_they_are_changed(sample):
    game, _, problems = short_game([sample])
    assert problems == ()
    assert_consistent(game, [sample])


@runs(60)
@given(st.sampled_from(SMALL), st.integers(0, 900), st.integers(0, 900), st.binary(max_size=30))
def test_any_bytes_load_or_are_refused(tmp_path, sample, start, length, data):
    text = sample.read_bytes()
    assert_plays_or_is_refused([saved(tmp_path, text[:start] + data + text[start + length :])])


@runs(30)
@given(st.sampled_from(SMALL), randoms)
def test_a_game_with_changed_words_plays_or_is_refused(tmp_path, sample, random):
    text = with_tokens_changed(random, sample.read_text("utf-8"))
    assert_plays_or_is_refused([saved(tmp_path, text.encode())])


@runs(5)
@given(st.sampled_from(SHIPPED), randoms)
def test_a_variant_with_changed_words_plays_or_is_refused(tmp_path, sample, random):
    text = sample.read_text("utf-8")
    others = re.findall(r"\w+", " ".join(re.findall(r"^(?:variant \w+ for| *needs) (.*)", text, re.M)))
    assert_plays_or_is_refused([*others, saved(tmp_path, with_tokens_changed(random, text).encode())], moves=3)


@pytest.mark.slow
@runs(2)
@given(randoms)
def test_a_made_up_game_runs_alike_on_both_back_ends(tmp_path, random):
    pytest.importorskip("llvmlite")
    path = saved(tmp_path, made_up_game(random).encode())
    game, seen, problems = short_game([path])
    assert game or re.search("too large|too deeply", problems[0].message)
    assert (seen, problems) == short_game([path], "native")[1:]
    for problem in problems:
        assert_helpful(problem)
    if not problems:
        with suppress(tilewright.RulesError):  # A made-up sentence may fail when it is filled in.
            for move in ("act 1", "act p1", "act bend"):
                assert (game.why_not(move) is None) == (move in game.legal_moves())
            assert_consistent(game, [path])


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
    setup = data.draw(st.lists(texts(*rules._runtime.program.setup_ask.actions), max_size=3))
    with suppress(tilewright.IllegalMove):
        assert len(rules.new_game(2, seed=1, setup=setup).record().get("setup", [])) == len(setup)
