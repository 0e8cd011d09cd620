"""Carcassonne and its expansions play as JCloisterZone does."""

import re
from importlib.util import find_spec

import pytest
import tilewright
from support import EVERYTHING, ROOT, check_stored_game, played, stored_games, tile_count

GAMES = stored_games("carcassonne.jsonl.gz")


@pytest.mark.parametrize("stored", GAMES, ids=lambda stored: stored["id"])
def test_games_agree_with_jcloisterzone(stored, backend):
    check_stored_game(stored, backend)


@pytest.mark.skipif(not find_spec("llvmlite"), reason="the extra `native` is not installed")
def test_a_game_of_the_base_set_agrees_with_jcloisterzone_natively():
    check_stored_game(next(stored for stored in GAMES if stored["rules"] == "carcassonne"), "native")


@pytest.mark.parametrize(("rules", "tiles"), [("carcassonne", 72), ("carcassonne+river", 84), (EVERYTHING, 126)])
def test_the_sets_have_their_tiles(rules, tiles):
    assert tile_count(played(rules).view(0)) == tiles


def test_rotations_that_look_alike_are_one_move_and_any_is_accepted():
    game = played("carcassonne", "draw U")
    assert [move for move in game.legal_moves() if "1,0" in move and "-" not in move] == ["place 1,0 0"]
    game.play("place 1,0 180")
    assert game.record()["moves"][-1] == "place 1,0 0"


def test_any_edge_of_a_segment_names_it():
    game = played("carcassonne", "draw U; place 1,0 0; follower wsw")
    assert game.record()["moves"][-1] == "follower ESE"


def test_a_field_enclosed_by_cities_is_called_inner():
    assert "follower inner" in played("carcassonne+inns", "draw IC3; place 0,-1 0").legal_moves()


def test_a_position_refuses_edges_that_do_not_match():
    with pytest.raises(
        tilewright.IllegalMove, match=r"setup line 2 \(tile C 1,0 0\): The city at 1,0 would touch a road"
    ):
        played("carcassonne", setup="tile D 0,0 0; tile C 1,0 0")


def test_the_engine_knows_no_game():
    words = re.compile(r"\b(carcassonne|neom|cit(y|ies)|roads?|monaster\w+|followers?|pennants?|village)\b", re.I)
    files = [*(ROOT / "engine").rglob("*.py"), *(ROOT / "grammar").glob("*.*")]
    found = [line for file in files for line in file.read_text("utf-8").splitlines() if words.search(line)]
    assert [line for line in found if "Example:" not in line] == []
