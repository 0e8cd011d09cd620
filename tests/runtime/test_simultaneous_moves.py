"""A small drafting game tests simultaneous moves, secret zones, bounded boards and dice."""

import itertools
import pickle

import pytest
import tilewright
from support import play_randomly, played

DRAFT = """
    game draft for 2 to 3 players
      board plot for each player: from 0,0 to 1,1
      zone deck, seen by nobody
      zone hand for each player, seen by owner
      zone kept for each player, seen by owner
      zone passing, seen by nobody
      each tile shows worth = 0
      tile a: worth 1
      tile b: worth 2
      tile c: worth 3
      tile d: worth 4
      tile e: worth 5
      tile f, 3 copies: worth 6
      each player has site: cell
      flow game:
        step deal:
          for player in seats, n in 1 to 2: ask chance
        step pick:
          together for player in seats: run picking(player)
        step build:
          for player in seats: put first of player.kept at player.site
        step roll:
          ask chance
      flow picking(player):
        step keep: ask player
        step site: ask player
      action deal at deal:
        choose receiver in [player]
        choose tile in deck
        move tile to receiver.hand
      action keep at keep:
        choose tile in player.hand
        move tile to player.kept
      action site at site:
        choose cell in player.plot.cells
        player.site = cell
      action roll at roll:
        choose pips in 1 to 6
        for player in seats: player scores pips * sum of player.plot.worth under dice
"""
DEALT = "deal p1 a; deal p1 b; deal p2 c; deal p2 d"


@pytest.fixture
def draft(write):
    return write(DRAFT)


def test_the_order_of_the_moves_does_not_matter(draft, backend):
    outcomes = []
    for order in set(itertools.permutations([0, 0, 1, 1])):
        game = played(draft, DEALT, backend)
        moves = [iter(["keep a", "site 0,0"]), iter(["keep d", "site 1,1"])]
        for player in order:
            game.play(next(moves[player]), player)
        game.play("roll 2")
        outcomes.append((game.scores, game.record(), game.view(0), game.ledger))
    assert outcomes[0][0] == [2, 8] and all(outcome == outcomes[0] for outcome in outcomes)


def test_nobody_sees_the_moves_of_another_until_the_step_is_over(draft):
    game = played(draft, DEALT + "; p1: keep a")
    before = game.view(0), game.view(None)
    game.play("keep c", 1)
    game.play("site 1,0", 1)
    assert game.to_move == (0,) and (game.view(0), game.view(None)) == before
    assert game.view(1)["player_state"][1] == {"site": [1, 0]}
    assert [zone["tiles"] for zone in game.view(0)["zones"]["hand"]] == [["b"], None]
    sample = game.sample(0, 1)
    assert sample.to_move == (0, 1) and sample.view(0) == game.view(0)
    assert sample.view(1)["zones"]["kept"][0]["count"] == 0


def test_a_game_saved_in_the_middle_of_the_step_names_the_seats(draft, monkeypatch):
    monkeypatch.chdir(draft.parent)
    game = played(draft, DEALT + "; p2: keep c; p1: keep a")
    assert game.record()["moves"][-2:] == ["p1: keep a", "p2: keep c"]
    for again in (tilewright.replay(game.record(), backend="python"), pickle.loads(pickle.dumps(game))):
        assert [again.view(p) for p in (0, 1)] == [game.view(p) for p in (0, 1)]


def test_a_sample_deals_hidden_tiles_anew(draft):
    game = played(draft, DEALT)
    samples = [game.sample(0, seed) for seed in range(40)]
    assert all(sample.view(0) == game.view(0) for sample in samples)
    assert {tile for sample in samples for tile in sample.view(1)["zones"]["hand"][1]["tiles"]} == set("cdef")
    assert play_randomly(samples[0], 1).is_over


def test_two_tiles_alike_are_one_move(draft):
    assert played(draft, "deal p1 f; deal p1 f; deal p2 c; deal p2 d").legal_moves(0) == ["keep f"]


def test_a_die_is_fair(draft):
    rules = tilewright.load(draft, backend="python")
    rolls = [play_randomly(rules.new_game(2, seed=seed), 0).record()["moves"][-1] for seed in range(1200)]
    assert all(150 < rolls.count(f"roll {pips}") < 250 for pips in range(1, 7))


@pytest.mark.parametrize("line", ["player scores 1 under dice", "put first of player.kept at cell"])
def test_changing_what_is_shared_is_refused_at_load(write, mistakes, line):
    (problem,) = mistakes(write(DRAFT.replace("player.site = cell", line)))
    assert "each changes only" in problem.message and line in problem.place.text


@pytest.mark.parametrize(
    "line", ["player.site = player.next.site", "player.next.site = cell", "move player.hand to passing"]
)
def test_touching_what_is_another_players_fails_with_its_line(write, line, backend):
    game = played(write(DRAFT.replace("player.site = cell", line)), DEALT + "; keep a", backend)
    with pytest.raises(tilewright.RulesError, match="only what he") as caught:
        game.play("site 0,0")
    assert line in caught.value.problems[0].place.text


def test_a_sentence_never_names_a_tile_that_the_player_cannot_see(write):
    telling = '      require never: no  "{tile} is not {last of deck}."\n        move tile to player.kept'
    game = played(write(DRAFT.replace("      move tile to player.kept", telling)), DEALT)
    assert game.why_not("keep a", 0).message == "a is not a hidden tile."
