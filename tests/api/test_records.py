"""Records are replayed and scored, and a bad one is refused with its cause."""

from pathlib import Path

import pytest
import tilewright
from support import VILLAGE, record


def score(given, **options):
    return tilewright.score(given, backend="python", **options)


def test_a_result_has_the_documented_shape():
    assert score(record(VILLAGE, "carcassonne+village", ["Ann", "Bo"], id="club-12")) == {
        "id": "club-12",
        "game": "carcassonne",
        "status": "in_progress",
        "players": ["Ann", "Bo"],
        "scores": [2, 0],
        "winners": [],
        "categories": {"cities": [2, 0]},
    }


@pytest.mark.parametrize(
    "moves",
    [
        "draw U; place 1,0 0; draw E",
        "draw U; place 1,0 0; pass; draw E",
        "take; draw U; place 1,0 0; take; draw E",
        "p1: take; draw U; p1: place 1,0 0; pass; p2: take; draw E",
    ],
)
def test_defaults_may_be_left_out_or_written(moves):
    game = tilewright.replay(record(moves), backend="python")
    assert game.record()["moves"] == ["draw U", "place 1,0 0", "pass", "draw E"]


def test_a_silent_default_can_be_named_only_once():
    assert score(record("take; take; draw U"))["error"]["move"] == 2


def test_an_unknown_action_is_refused_before_any_default_is_taken():
    error = score(record("draw U; place 1,0 0; folower E"))["error"]
    assert error["move"] == 3 and "Did you mean `follower`?" in error["message"]


def test_replay_takes_no_default_after_the_last_move_but_score_does():
    given = record("draw G; place 0,-1 90; follower N; draw E; place 0,-2 180")
    assert tilewright.replay(given, backend="python").scores == [0, 0]
    assert score(given)["scores"] == [6, 0]


def test_a_game_ended_early_keeps_that_in_its_record():
    game = tilewright.replay(record("draw U; place 1,0 0; follower E", ended_early=True), backend="python")
    assert game.is_over and game.scores == [2, 0] and game.ledger[0]["move"] == 3
    assert score(game.record())["status"] == "finished"


def test_every_point_names_its_rule_its_line_and_what_it_replaced():
    (entry,) = score(record(VILLAGE, "carcassonne+village"), explain=True)["ledger"]
    (term,) = entry.pop("terms")
    assert [place["cell"] for place in entry.pop("places")] == [[0, -1], [0, 0]]
    assert entry == {"move": 3, "player": 0, "category": "cities", "points": 2}
    assert (term["rule"], term["by"], term["points"], term["replaced"]["points"]) == (
        "city_value.tiles",
        "village",
        2,
        4,
    )
    for cited, start in ((term, "replace city_value.tiles"), (term["replaced"], "tiles:")):
        assert Path(cited["file"]).read_text("utf-8").splitlines()[cited["line"] - 1].strip().startswith(start)


def test_a_dropped_term_is_shown_with_what_it_would_have_been():
    given = record("draw IC15; place 1,0 0; follower E", "carcassonne+inns", ended_early=True)
    (term,) = score(given, explain=True)["ledger"][0]["terms"]
    assert (term["by"], term["points"], term["dropped"]["points"]) == ("inns", 0, 2)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (record(movs=[]), "no key `movs`. Did you mean `moves`?"),
        (record(venue="x"), "under `meta`"),
        (record(format=2), "has format 2"),
        ({"format": 1, "rules": "carcassonne", "moves": []}, "no `players`"),
        (record() | {"moves": ["draw E", 4]}, "Item 2 of `moves` cannot be 4"),
        (record(players=9), "1 to 6 players"),
        (record(rules="carcasonne"), "Did you mean `carcassonne`?"),
        (record(rules="carcassonne+../outside.rules"), "only files beneath"),
        ([], "JSON object"),
    ],
)
def test_a_bad_record_says_what_is_wrong(given, message):
    assert message in score(given)["error"]["message"]
    with pytest.raises(tilewright.TilewrightError):
        tilewright.replay(given, backend="python")


def test_changed_rules_give_a_warning(variant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variant("add city_value.more: 1")
    saved = tilewright.replay(record(VILLAGE, "carcassonne+./mine.rules"), backend="python").record()
    assert saved["rules"] == "carcassonne+./mine.rules" and "warnings" not in score(saved)
    variant('"Only words."\nadd city_value.more: 1  # and a comment')
    assert "warnings" not in score(saved)
    variant("add city_value.more: 2")
    assert score(saved)["scores"] == [6, 0] and "changed" in score(saved)["warnings"][0]
    with pytest.warns(UserWarning, match="changed"):
        tilewright.replay(saved, backend="python")


@pytest.mark.parametrize(
    ("given", "rule"),
    [
        (
            record("draw U; place 1,0 0; follower E", setup=["tile D 0,0 0", *["follower p1 0,0 N"] * 7]),
            "follower.one_left",
        ),
        (record("shift 0,0 N", "carcassonne+shift_follower"), "shift.price"),
        (record("draw U; place 1,0 0; shift 0,0 N", "carcassonne+shift_follower"), "shift.price"),
    ],
)
def test_a_move_at_a_step_that_was_passed_over_is_refused_by_its_own_condition(given, rule):
    error = score(given)["error"]
    assert (error["move"], error["rule"]) == (len(given["moves"]), rule)


@pytest.mark.parametrize(
    ("moves", "sentence"),
    [
        ("p2: take; draw E", "not p2's"),
        ("p9: take", "not p9's"),
        ("draw U; place 1,0 0; p2: follower E", "It is p1's move"),
    ],
)
def test_a_wrong_seat_is_refused_and_takes_no_default(moves, sentence):
    assert sentence in score(record(moves))["error"]["message"]


def test_after_an_undo_a_records_own_draws_come_again():
    given = record("draw U; place 1,0 0; follower E; draw V", seed=1)
    game = tilewright.replay(given, backend="python")
    game.undo()
    game.play("follower E")
    assert game.record()["moves"] == given["moves"]


@pytest.mark.parametrize("more", [{}, {"seed": 1}])
def test_undo_takes_back_an_early_end_with_the_move_before_it(more):
    game = tilewright.replay(record("draw U; place 1,0 0; follower E", ended_early=True, **more), backend="python")
    game.undo()
    assert game.record()["moves"] == ["draw U", "place 1,0 0"] and not game.is_over
