"""Neom plays as a second implementation does, and keeps its players' secrets."""

import json
import random
import re
from collections import Counter

import pytest
import tilewright
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, check_stored_game, command, play_randomly, played, slow_except, stored_games, tile_count
from tilewright._loading.examples import examples_of
from tilewright._selection import select

TILES = json.loads(command("tiles", "neom", "--json").stdout)
DISASTERS = ("flood", "fire", "crime")
few = settings(max_examples=15)


@pytest.mark.both_backends
@pytest.mark.parametrize("stored", stored_games("neom.jsonl.gz"), ids=lambda stored: stored["id"])
def test_games_agree_with_a_second_implementation(stored, backend, monkeypatch):
    monkeypatch.chdir(DATA)
    check_stored_game(stored, backend)


def test_the_stand_in_set_has_its_decks():
    generations = {(deck, players): count for deck in "123" for players, count in (("1+", 24), ("4+", 8), ("5+", 8))}
    decks = Counter((tile["deck"], tile["players"]) for tile in TILES)
    assert decks == generations | {("start", "1+"): 6, ("anchor", "1+"): 30}
    assert [(t["deck"], t["players"], t["type"]) for t in TILES if t["type"] in DISASTERS] == [
        (deck, "1+", kind) for deck, kind in zip("123", DISASTERS, strict=True)
    ]
    assert len({tile["effect"] for tile in TILES if tile["deck"] == "anchor"}) == 30
    assert len({good for tile in TILES for good in tile.get("produces", "").split("+") if good}) == 17


def test_each_effect_has_an_example():
    titles = [example.title for example in examples_of(select("neom"))]
    assert {tile["name"] for tile in TILES if "effect" in tile} <= {title.split(":")[0] for title in titles}


@pytest.mark.slow
def test_every_stand_in_tile_is_built_in_some_game():
    wanted = {tile["id"] for tile in TILES if tile["type"] not in DISASTERS}
    rules, generator = tilewright.load("neom"), random.Random(1)
    for seed in range(400):
        game = rules.new_game(5, seed=seed)
        while not game.is_over:
            moves = game.legal_moves()
            eager = [move for move in moves if wanted & {*move.split()} or move.startswith("build")]
            game.play(generator.choice(eager if eager and generator.random() < 0.7 else moves))
        wanted -= {tile["tile"] for city in game.view(None)["boards"]["city"] for tile in city}
        if not wanted:
            break
    assert wanted == set()


@pytest.mark.parametrize("players", slow_except(range(1, 6), 1, 3))
@settings(max_examples=3)
@given(seed=st.integers())
def test_tiles_are_conserved_nobody_is_in_debt_and_the_ledger_adds_up(players, seed):
    def check(game):
        view = game.view(None)
        assert tile_count(view) == 156 and all(state["coins"] >= 0 for state in view["player_state"])

    game = play_randomly(tilewright.load("neom").new_game(players, seed=seed), seed, after_each=check)
    assert [sum(e["points"] for e in game.ledger if e["player"] == p) for p in range(players)] == game.scores
    assert tilewright.score(game.record(), backend="python")["scores"] == game.scores


def at_a_decision(players, seed, length):
    return play_randomly(tilewright.load("neom").new_game(players, seed=seed), seed, length)


@few
@given(players=st.integers(3, 5), seed=st.integers(), length=st.integers(0, 120), viewer=st.integers(0, 2))
def test_a_view_names_no_hidden_tile_and_survives_dealing_them_anew(players, seed, length, viewer):
    game = at_a_decision(players, seed, length)
    view = game.view(viewer)
    zones = view["zones"]
    own = [zones[name][viewer] for name in ("hand", "pick")]
    visible = {tile for zone in (*own, *zones["shown"], *zones["anchors"]) for tile in zone["tiles"]}
    visible |= {tile["tile"] for city in view["boards"]["city"] for tile in city}
    named = set(re.findall(r'"(\w+)"(?!:)', json.dumps(view))) & {tile["id"] for tile in TILES}
    assert named - set(DISASTERS) == visible - set(DISASTERS)
    for other in (game.sample(viewer, number) for number in range(3)):
        assert other.view(viewer) == view and other.legal_moves(viewer) == game.legal_moves(viewer)


@few
@given(players=st.integers(3, 5), seed=st.integers(), first=st.randoms(), second=st.randoms())
def test_other_hands_and_other_picks_leave_a_view_unchanged(players, seed, first, second):
    """Two games differ only in what the others are dealt and what they pick."""
    start = tilewright.load("neom").new_game(players, manual_chance=True)
    play_randomly(start, seed, players + 4)  # This deals the start tiles and the first player's anchors.
    views = []
    for generator in (first, second):
        game, seen = start.clone(), []
        while game.is_chance:
            game.play(generator.choice(game.legal_moves()))
            seen.append(game.view(0))
        for player in range(1, players):
            game.play(generator.choice(game.legal_moves(player)), player)
            seen.append((game.view(0), game.legal_moves(0), game.why_not("pick mint", 0)))
        views.append(seen)
    assert views[0] == views[1]


@few
@given(players=st.integers(3, 5), seed=st.integers())
def test_the_moves_of_a_step_give_the_same_game_in_any_order(players, seed):
    game = at_a_decision(players, seed, 1000)
    again = tilewright.replay(game.record())  # The record is in seat order, and the game had a random one.
    assert again._match.state == game._match.state and again.record() == game.record()


def test_a_sample_keeps_what_a_player_knows():
    game = at_a_decision(3, 5, 0)
    passed = set(game.view(0)["zones"]["hand"][0]["tiles"])
    for _ in range(3):
        game.play(game.legal_moves()[0])
    passed -= set(game.view(0)["zones"]["pick"][0]["tiles"])
    samples = [game.sample(0, seed) for seed in range(10)]
    assert all(set(sample.view(1)["zones"]["hand"][1]["tiles"]) == passed for sample in samples)
    assert len({tuple(sample.view(2)["zones"]["hand"][2]["tiles"]) for sample in samples}) > 5
    assert play_randomly(samples[0], 1).is_over


CITIES = "tile p1 woodland 0,0; tile p2 stone_hill 0,0; tile p3 coal_seam 0,0; generation 2; coins p1 2"


@pytest.mark.parametrize(
    ("pick", "move", "rule", "sentence"),
    [
        ("strip_mine", "build 2,2", "fits.linked", "No road would lead from 2,2 to the origin."),
        (
            "gaslit_crescent",
            "build 0,1",
            "affordable.supply",
            "gaslit_crescent needs gas or glass, which nobody sells.",
        ),
        ("gem_cutters", "build 1,0", "affordable.money", "gem_cutters would cost 5 in all, and p1 is 3 short."),
        (
            "faculty_houses",
            "build 0,1",
            "affordable.earlier",
            "faculty_houses needs schoolhouse or library in the city first.",
        ),
        ("strip_mine", "build 3,0", "build.cell", "3,0 is outside the city."),
    ],
)
def test_a_refused_build_says_why(pick, move, rule, sentence):
    game = played("neom", f"deal p1 {pick}", players=3, setup=CITIES)
    while game.is_chance:
        game.play(game.legal_moves()[0])
    game.play(f"pick {pick}")
    for player in (1, 2):
        game.play(game.legal_moves(player)[-1], player)
    refusal = game.why_not(move, 0)
    assert (refusal.rule, refusal.message) == (rule, sentence)


@pytest.mark.parametrize(
    ("rules", "generation", "receiver"), [("neom", 2, 1), ("neom+pass_right", 2, 2), ("neom+pass_right", 1, 1)]
)
def test_pass_right_turns_the_second_generation_round(rules, generation, receiver):
    setup = [*CITIES.split("; "), f"generation {generation}"]
    game = tilewright.load(rules, backend="python").new_game(3, seed=1, setup=setup)
    hand = game.view(0)["zones"]["hand"][0]["tiles"]
    for _ in range(3):
        game.play(game.legal_moves()[0])
    assert game.view(receiver)["zones"]["hand"][receiver]["tiles"] == hand[1:]
