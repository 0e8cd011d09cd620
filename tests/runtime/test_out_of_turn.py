"""A player who has just moved and tries to go on is told why he cannot."""

import json

import pytest
import tilewright
from support import command, lines, played, record

TRADERS = "carcassonne+traders"
SENTENCE = "A builder gives only one more tile"
BUILDER = (
    "draw U; place 1,0 0; follower E; draw B; place 0,1 0; pass;"
    "draw U; place 2,0 0; builder E; draw B; place 0,2 0; pass"
)
FIRST_TILE = f"{BUILDER}; draw U; place 3,0 0; pass"
SECOND_TILE = f"{FIRST_TILE}; draw U; place 4,0 0; pass"
TYPED = """rules: carcassonne+traders
players: Ann, Bo
Ann: U 1,0 0 E
Bo: B 0,1 0
Ann: U 2,0 0 builder E
Bo: B 0,2 0
Ann: U 3,0 0
Ann: U 4,0 0
Ann: U 5,0 0
"""


def test_a_typed_third_tile_is_refused_with_the_builders_rule(write, backend):
    error = json.loads(command("score", write(TYPED, "game.txt"), "--json", "--backend", backend).stdout)["error"]
    assert (error["rule"], error["line"]) == ("turn", 9)
    assert f"It is p2's move, not p1's. {SENTENCE}" in error["message"]


@pytest.mark.parametrize("second", ["place 4,0 0", "place 4,0 0; follower NNW", "place -1,1 90"])
def test_score_says_it_whatever_he_did_with_the_second_tile(second):
    given = record(f"{FIRST_TILE}; draw U; {second}; draw V; p1: place 0,3 0", TRADERS)
    assert SENTENCE in tilewright.score(given, backend="python")["error"]["message"]


@pytest.mark.parametrize(("more", "move"), [("", "draw U"), ("", "take"), ("draw U", "place 5,0 0")])
def test_why_not_and_play_say_it_alike(backend, more, move):
    game = played(TRADERS, f"{SECOND_TILE}; {more}", backend)
    before, refusal = game.view(0), game.why_not(move, 0)
    assert refusal.rule == "turn" and SENTENCE in refusal.message
    with pytest.raises(tilewright.IllegalMove) as caught:
        game.play(move, 0)
    assert caught.value.refusal == refusal and game.view(0) == before


@pytest.mark.parametrize(
    ("moves", "move", "player"),
    [
        (f"{BUILDER}; draw U", "place 3,0 0", 1),
        (f"{BUILDER}; draw B; place 0,3 0; pass; draw U", "place 3,0 0", 0),
        (f"{FIRST_TILE}; draw U", "place 4,0 0", 1),
        (f"{SECOND_TILE}; draw U; place 5,0 0", "place 6,0 0", 0),
        (f"{SECOND_TILE}; draw U", "pig NNW", 0),
    ],
)
def test_other_moves_out_of_turn_are_not_blamed_on_the_builder(moves, move, player):
    assert SENTENCE not in played(TRADERS, moves).why_not(move, player).message


def test_a_player_who_waits_for_an_answer_about_his_second_tile_is_not_told():
    moves = [*lines(FIRST_TILE), "draw U", "offer p2"]
    game = tilewright.replay(record("; ".join(moves), f"{TRADERS}+sell_tile", setup=["score p2 9"]), backend="python")
    assert game.why_not("place 4,0 0", 0).message == "It is p2's move, not p1's."


def test_the_sentence_names_no_tile_that_he_cannot_see(variant):
    line = 'out of turn at place when active is p1 "{first of p1.hand}, {first of p2.hand}."'
    rules = ["carcassonne", "private_hand.size=1", variant(f"needs private_hand\n{line}")]
    game = played(rules, "deal p1 E; deal p2 V; take; draw U; place 1,0 0; pass")
    assert game.why_not("place 2,0 0", 0).message == "It is p2's move, not p1's. E, a hidden tile."


def test_a_game_carries_no_code_for_it():
    game = played(TRADERS, SECOND_TILE)
    assert not any("out_of_turn" in entry for entry in game._match.runtime.program.code.entries)
