import functools
import json

import pytest
import tilewright
from saves import save_of
from support import EVERYTHING, ROOT, VILLAGE, play_randomly, played, record, scored
from tilewright.plugins.jcloisterzone.draws import drawn_in_vain
from tilewright.plugins.jcloisterzone.names import TILES
from tilewright.plugins.jcloisterzone.options import options_of
from tilewright.plugins.jcloisterzone.turns import turns_of

SAMPLES = ROOT.parent / "shared/samples/jcz"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="JCloisterZone's own saves are not here")


@pytest.fixture
def result(tmp_path):
    def result(save, **options):
        (tmp_path / "game.jcz").write_text(json.dumps(save), "utf-8")
        (only,) = scored(tmp_path / "game.jcz", **options)
        return only

    return result


def finished(rules, moves="", seed=0, players=2):
    return play_randomly(played(rules, moves, players=players), seed)


@functools.cache
def with_a_discard():
    """The only city is closed in the first turn, so the tile that is all city has no place."""
    return finished("carcassonne", f"{VILLAGE}; draw C")


@needs_samples
@pytest.mark.parametrize(
    ("name", "status", "scores"),
    [
        ("generated-base-000", "finished", [82, 38]),
        ("generated-all-001", "finished", [59, 19, 66]),
        ("upstream-city-and-road-scoring", "in_progress", [7, 16]),
        ("upstream-cathedrals-scoring", "finished", [15, 0]),
        ("upstream-cloth-scoring-tie", "finished", [10, 10]),
    ],
)
def test_real_saves_give_their_scores_and_their_draws_can_be_followed(name, status, scores):
    (result,) = scored(SAMPLES / f"{name}.jcz")
    assert (result["id"], result["status"], result["scores"]) == (f"{name}.jcz", status, scores)
    save = json.loads((SAMPLES / f"{name}.jcz").read_bytes())
    options = options_of(save)
    assert not any(drawn_in_vain(options, turns_of(save, options), save["initialRandom"])[:-1])


def test_the_tiles_and_their_copies_are_those_of_the_rules():
    from tilewright._pictures.designs import designs_of

    designs = designs_of(tilewright.load(EVERYTHING, backend="python")._runtime)
    assert dict(tile for tiles in TILES.values() for tile in tiles.values()) == {
        d.id: d.count for d in designs.values()
    }


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_game_scores_as_it_was_played(result, seed):
    game = finished(EVERYTHING, seed=seed, players=2 + seed)
    found = result(save_of(game.record(), follows_draws=seed % 2))
    assert (found["status"], found["scores"], found["players"][1]) == ("finished", game.scores, "Zoë 1")


@pytest.mark.parametrize("follows_draws", [False, True])
def test_a_game_with_a_discarded_tile_is_finished(result, follows_draws):
    found = result(save_of(with_a_discard().record(), follows_draws))
    assert (found["status"], found["scores"]) == ("finished", with_a_discard().scores)


def test_a_last_tile_that_once_had_no_place_is_not_taken_for_discarded(result):
    game = played("carcassonne", VILLAGE)
    while moves := [move for move in game.legal_moves() if move != "draw C"]:
        game.play(moves[-1])
    found = result(save_of(game.record(), follows_draws=True))
    assert (found["status"], found["scores"]) == ("in_progress", game.scores)


def moves_of(turns):
    return "; ".join("draw {}; place {} {}; {}".format(*turn.split(maxsplit=3)) for turn in turns.split(";"))


def test_a_river_tile_that_the_look_ahead_discards_is_found(result):
    river = "R7 1,0 180; R3 1,-1 90; R4 1,-2 90; R6 1,-3 90; R9 1,-4 0; R2 0,-4 0; R8 -1,-4 270; R6 -1,-3 90"
    start = moves_of(river.replace(";", " pass;") + " pass") + "; draw R5"
    assert played("carcassonne+river", start).to_move
    game = finished("carcassonne+river+river_look_ahead", f"{start}; draw R9")
    for follows_draws in (False, True):
        found = result(save_of(game.record(), follows_draws))
        assert (found["status"], found["scores"]) == ("finished", game.scores)


def test_a_builders_second_tile_is_his_owners(result):
    turns = "U 1,0 0 follower E; B 0,1 0 pass; U 2,0 0 builder E; B 0,2 0 pass; U 3,0 0 pass; E 0,-1 180 follower S"
    save = save_of(record(moves_of(turns), "carcassonne+traders"))
    assert result(save)["scores"] == [4, 0]
    save["replay"][-3]["player"] = 1
    save["replay"][-2]["payload"]["meepleId"] = "1.small.1"
    assert "Message 16 of the replay" in (message := result(save)["error"]["message"]) and "0 is to move" in message


def test_tiny_cities_pay_their_knights_2_and_their_farmers_3(result):
    save = save_of(record(f"{VILLAGE}; draw U; place 1,0 0; follower NNW")) | {"gameAnnotations": {"endTurn": 2}}
    assert result(save)["scores"] == [4, 3]
    save["setup"]["rules"]["tiny-city-scoring"] = "2"
    assert result(save)["scores"] == [2, 3]


def test_a_set_without_its_elements_is_only_tiles(result):
    road = "draw IC14; place -1,0 0; follower E; draw A; place 1,0 90; pass"
    save = save_of(record(road, "carcassonne+inns"))
    assert result(save)["scores"] == [6, 0]
    save["setup"]["elements"] = {"small-follower": 5}
    assert result(save)["scores"] == [3, 0]


def test_a_save_is_scored_again_under_a_variant_with_its_ledger(result):
    found = result(save_of(record(VILLAGE)), additions=["village"], explain=True)
    assert (found["before"]["scores"], found["scores"], found["ledger"][0]["move"]) == ([4, 0], [2, 0], 3)


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("setup sets tower:1", 1, "the set `tower:1`"),
        ("setup sets", {"basic:2": 1}, "gardens (`basic:2`)"),
        ("setup sets basic:1", 2, "`2` copies of the set `basic:1`"),
        ("setup sets", {"inns-and-cathedrals:1": 1}, "no base game"),
        ("setup sets river/1:1", 1, "without the element `river`"),
        ("setup elements abbot", 1, "the element `abbot`"),
        ("setup elements small-follower", 8, "`small-follower` set to `8`"),
        ("setup elements farmers", False, "`farmers` set to `false`"),
        ("setup elements small-follower", 0, "`small-follower` is not in play"),
        ("setup elements pig", 1, "`pig` without the set"),
        ("setup elements", {"small-follower": 7, "inn": True}, "`inn` but without `cathedral`"),
        ("setup rules wagon-move", "C1", "the rule `wagon-move`"),
        ("setup rules tiny-city-scoring", "3", "`tiny-city-scoring` set to `3`"),
        ("setup addons", {"fan": 1}, "the add-on `fan`"),
        ("setup start 0 rotation", 90, "another `start`"),
        ("gameAnnotations", {"tilePack": {}}, "the annotation `tilePack`"),
        ("appVersion", "4.6.1", "JCloisterZone `4.6.1`"),
        ("players", [{"name": "x"}] * 7, "7 `players`"),
        ("replay 1 type", "RETURN_MEEPLE", "Message 2 of the replay: This save uses the message `RETURN_MEEPLE`"),
        ("replay 0 type", "COMMIT", "`COMMIT` cannot come first"),
        ("replay 0 payload tileId", "BA/CG", "the tile `BA/CG`"),
        ("replay 0 payload rotation", "R0", "would touch"),
        ("replay 1 payload meepleId", "0.mayor.1", "the figure `0.mayor.1`"),
        ("replay 1 payload pointer position", [0, 0], "another tile"),
        ("replay 1 payload pointer feature", "Garden", "`Garden`"),
    ],
)
def test_anything_else_is_refused_by_name(result, path, value, named):
    holder = save = save_of(record(VILLAGE, "carcassonne+inns"))
    *steps, last = [int(step) if step.isdigit() else step for step in path.split()]
    for step in steps:
        holder = holder[step]
    holder[last] = value
    assert named in result(save)["error"]["message"]
