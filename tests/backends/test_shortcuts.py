"""The quick ways through a game give what the plain ways give."""

import copy
from collections import Counter

import pytest
import tilewright
from support import DATA, EVERYTHING, play_randomly, played, record, slow, stored_games
from tilewright._scoring.results import result_of

LIFTS = "tile D 0,0 0; tile U 1,0 0; tile U 2,0 0; tile B 0,1 0; tile B 1,1 0; follower p2 0,0 N; score p1 9"


def neom_action():
    game = tilewright.load("neom", backend="python").new_game(1, seed=3)
    while len(game.record()["moves"]) < 40 or "sell" not in game.legal_moves():
        game.play(game.legal_moves()[0])
    return game


@pytest.mark.parametrize(
    "position",
    [
        lambda: played("carcassonne", "draw V", setup=LIFTS),
        lambda: played(EVERYTHING, "draw R9; place 1,0 0; pass; draw R6"),
        lambda: played("carcassonne+relocate_tile", setup=LIFTS),
        lambda: played("carcassonne+relocate_tile", "lift 1,1", setup=LIFTS),
        neom_action,
    ],
    ids=["guessed", "guessed with conditions", "costly conditions", "one ruled out", "several actions"],
)
def test_a_random_pick_is_even_among_the_legal_moves(position):
    game = position()
    legal, seen = game.legal_moves(), Counter()
    for seed in range(200 * len(legal)):
        match = copy.copy(game._match)
        match.play_at_random(seed)
        seen[match.runtime.notation.move(match.last.keys)] += 1
    assert set(seen) == set(legal)
    assert all(145 < count < 255 for count in seen.values())  # four standard deviations


@pytest.mark.parametrize("name", ["carcassonne.jsonl.gz", slow("house.jsonl.gz"), "neom.jsonl.gz"])
def test_the_quick_reader_agrees_with_the_full_one(name, monkeypatch):
    monkeypatch.chdir(DATA)
    for stored in stored_games(name)[:3]:
        runtime = tilewright.load(stored["rules"], backend="python")._runtime
        for length in (len(stored["moves"]), 50, 51, 52):
            given = stored | {"moves": [move for move in stored["moves"][:length] if move not in ("pass", "take")]}
            assert runtime.script.play(runtime.machine, runtime.opening(stored["players"]), given["moves"])
            full = result_of(given, runtime, explain=True)
            assert result_of(given, runtime, explain=False) == {key: full[key] for key in full if key != "ledger"}


def test_a_record_longer_than_the_quick_readers_buffer(variant, monkeypatch):
    monkeypatch.chdir(variant("action wait at choose:\n  player scores 1\n  end turn").parent)
    given = record("wait;" * 5001, "carcassonne+./mine.rules")
    assert tilewright.score(given, backend="python")["scores"] == [2501, 2500]


def test_the_table_of_fitting_rotations_agrees_with_the_rule_as_it_is_explained():
    game = tilewright.load(EVERYTHING, backend="python").new_game(2, seed=4)
    for length in range(6):
        play_randomly(game, length, 18)
        while not game.legal_moves()[0].startswith("place"):
            play_randomly(game, length, 1)
        match, laid = game._match, [tile["cell"] for tile in game.view(0)["boards"]["land"]]
        for x, y in {(x + dx, y + dy) for x, y in laid for dx, dy in ((0, 1), (1, 0))}:
            move = match.ask_in(0).actions["place"]
            arguments = (f"{x},{y}", "0")
            keys = match.runtime.notation.read(move, arguments)
            refusal = match.runtime.tracer.why_not(match.state, 0, keys, arguments)
            assert (refusal is None) == (f"place {x},{y} 0" in game.legal_moves())
