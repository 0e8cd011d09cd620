"""These properties hold in any game. The random games are seeded."""

import pickle
import random
from collections import Counter

import pytest
import tilewright
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EVERYTHING, play_randomly, slow, tile_count

RULES = ["carcassonne", slow(f"{EVERYTHING}+village"), slow("carcassonne+house2004")]
GAMES = {"players": st.integers(1, 6), "seed": st.integers(-(2**70), 2**70)}
few = settings(max_examples=5)
pytestmark = pytest.mark.parametrize("rules", RULES)


def started(rules, players, seed, backend="auto"):
    return tilewright.load(rules, backend=backend).new_game(players, seed=seed)


@few
@given(**GAMES)
def test_figures_and_tiles_are_conserved(rules, players, seed):
    game = started(rules, players, seed)
    first = game.view(None)

    def check(game):
        view = game.view(None)
        standing = [tuple(figure["cell"]) for figure in view["figures"] if figure["cell"]]
        cells = [tuple(tile["cell"]) for tile in view["boards"]["land"]]
        assert tile_count(view) == tile_count(first)
        assert [(f["owner"], f["kind"]) for f in view["figures"]] == [(f["owner"], f["kind"]) for f in first["figures"]]
        assert len(set(standing)) == len(standing) and set(standing) <= set(cells)
        assert len(set(cells)) == len(cells)

    last = play_randomly(game, seed, after_each=check).view(None)
    drawn = Counter(move.split()[-1] for move in game.record()["moves"] if move.startswith(("draw", "deal", "reveal")))
    assert drawn == Counter([tile["tile"] for tile in last["boards"]["land"][1:]] + last["zones"]["box"]["tiles"])


@few
@given(**GAMES, length=st.integers(0, 400))
def test_the_ledger_adds_up_to_the_scores(rules, players, seed, length):
    game = play_randomly(started(rules, players, seed), seed, length)
    ledger = game.ledger
    assert [sum(e["points"] for e in ledger if e["player"] == p) for p in range(players)] == game.scores
    for name, totals in game.view(0)["categories"].items():
        assert sum(entry["points"] for entry in ledger if entry["category"] == name) == sum(totals)
    assert all(sum(term["points"] for term in entry["terms"]) == entry["points"] for entry in ledger)


@few
@given(**GAMES, length=st.integers(0, 300))
def test_a_record_replays_to_the_same_state_and_goes_on_alike(rules, players, seed, length):
    game = play_randomly(started(rules, players, seed), seed, length)
    again = tilewright.replay(game.record())
    assert again._match.state == game._match.state
    assert play_randomly(again, 1).record() == play_randomly(game, 1).record()


@few
@given(
    **GAMES,
    length=st.integers(0, 60),
    copy=st.sampled_from([tilewright.Game.clone, lambda g: pickle.loads(pickle.dumps(g))]),
)
def test_clones_and_pickles_are_independent(rules, players, seed, length, copy):
    game = play_randomly(started(rules, players, seed), seed, length)
    before = game.view(0), game.record(), game.legal_moves()
    twin = copy(game)
    assert (twin.view(0), twin.record(), twin.legal_moves()) == before
    finished = play_randomly(twin, 2).record()
    assert (game.view(0), game.record(), game.legal_moves()) == before
    assert play_randomly(game, 2).record() == finished == twin.record()


@few
@given(**GAMES)
def test_both_back_ends_play_the_same_games(rules, players, seed):
    pytest.importorskip("llvmlite")
    slow, fast = (started(rules, players, seed, backend) for backend in ("python", "native"))
    generator = random.Random(seed)
    while not slow.is_over:
        assert slow.legal_moves() == fast.legal_moves()
        move = generator.choice(slow.legal_moves())
        slow.play(move)
        fast.play(move)
    assert slow._match.state == list(fast._match.state)


@few
@given(**GAMES, length=st.integers(0, 60))
def test_undo_goes_back_and_the_same_draws_come_again(rules, players, seed, length):
    game = play_randomly(started(rules, players, seed), seed, length)
    before, move = game.view(0), game.legal_moves()[-1]
    game.play(move)
    after = game.view(0)
    game.undo()
    assert game.view(0) == before
    game.play(move)
    assert game.view(0) == after
