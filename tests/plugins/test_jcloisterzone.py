"""The saved games of JCloisterZone are imported as records."""

import functools
import json

import pytest
import tilewright
from support import EVERYTHING, ROOT, VILLAGE, play_randomly, played, record, scored
from support.saves import save_of
from tilewright.plugins.carcassonne.jcloisterzone import tilewright_recognisers
from tilewright.plugins.carcassonne.jcloisterzone.draws import drawn_in_vain
from tilewright.plugins.carcassonne.jcloisterzone.names import TILES
from tilewright.plugins.carcassonne.jcloisterzone.options import options_of
from tilewright.plugins.carcassonne.jcloisterzone.turns import turns_of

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
    return finished("carcassonne", f"{VILLAGE}; draw C; draw B")


@functools.cache
def with_no_place_for_the_last_tile():
    """The tile that is all city comes last, and every other tile is laid so as to leave it the fewest places."""
    game = played("carcassonne", VILLAGE)

    def places_after(move):
        twin = game.clone()
        twin.play(move)
        if twin.to_move:
            twin.play("pass")
        twin.play("draw C")
        return len(twin.legal_moves()) if twin.to_move else 0

    for tile in "QRSTFGMNOPHIDJKLEABUVWX":
        while f"draw {tile}" in game.legal_moves():
            game.play(f"draw {tile}")
            if game.to_move:
                game.play(min(game.legal_moves(), key=places_after))
            if game.to_move:
                game.play(game.legal_moves()[0])
    game.play("draw C")
    assert game.is_over
    return game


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
    designs = tilewright.load(EVERYTHING, backend="python")._runtime.program.designs
    assert dict(tile for tiles in TILES.values() for tile in tiles.values()) == {d.id: d.count for d in designs}


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_game_scores_as_it_was_played(result, seed):
    game = finished(EVERYTHING, seed=seed, players=2 + seed)
    found = result(save_of(game.record(), follows_draws=seed % 2))
    assert (found["status"], found["scores"], found["players"][1]) == ("finished", game.scores, "Zoë 1")


@pytest.mark.parametrize(
    ("played_by", "saved_as"),
    [("5.7.0", "5.7.0"), ("5.8.0", "5.8.0"), ("5.9.0", "5.9.0"), ("6.2.0", "6.2.0"), ("5.12.0", "5.8.0")],
)
def test_a_game_with_a_discarded_tile_is_finished_by_the_numbers_of_its_version(result, played_by, saved_as):
    found = result(save_of(with_a_discard().record(), True, played_by) | {"appVersion": saved_as})
    assert (found["status"], found["scores"]) == ("finished", with_a_discard().scores)


@pytest.mark.parametrize("numbers", ["right", "wrong", "absent"])
def test_a_last_tile_that_once_had_no_place_is_not_taken_for_discarded(result, numbers):
    game = played("carcassonne", VILLAGE)
    while moves := [move for move in game.legal_moves() if move != "draw C"]:
        game.play(moves[-1])
    save = save_of(game.record(), follows_draws=numbers == "right")
    if numbers == "absent":
        del save["initialRandom"]
        for message in save["replay"]:
            message["payload"].pop("random", None)
    found = result(save)
    assert (found["status"], found["scores"], found["winners"]) == ("in_progress", game.scores, [])


@pytest.mark.parametrize("follows_draws", [False, True])
def test_a_game_is_over_when_the_last_tile_has_no_place_now(result, follows_draws):
    game = with_no_place_for_the_last_tile()
    found = result(save_of(game.record(), follows_draws))
    assert (found["status"], found["scores"]) == ("finished", game.scores)


def test_a_commit_without_a_number_goes_on_from_the_last_one():
    save = save_of(record(VILLAGE), follows_draws=True)
    del save["replay"][-1]["payload"]["random"]
    options = options_of(save)
    first, *rest = drawn_in_vain(options, [], save["initialRandom"])[0]
    assert (first, drawn_in_vain(options, turns_of(save, options), save["initialRandom"])) == ("BA/C", [[], rest])


@pytest.mark.parametrize("messages", [1, 2])
def test_a_turn_that_is_not_confirmed_scores_nothing_and_does_not_end_the_game(result, messages):
    save = save_of(record(VILLAGE)) | {"gameAnnotations": {"endTurn": 1}}
    assert ((found := result(save))["status"], found["scores"]) == ("finished", [4, 0])
    del save["replay"][messages:]
    assert ((found := result(save))["status"], found["scores"]) == ("in_progress", [0, 0])
    save["replay"][0]["payload"]["rotation"] = "R0"
    assert "would touch" in result(save)["error"]["message"]


def test_a_game_is_not_over_until_its_last_turn_is_confirmed(result):
    save = save_of(with_a_discard().record(), follows_draws=True)
    assert save["replay"].pop()["type"] == "COMMIT"
    assert result(save)["status"] == "in_progress"


def test_what_was_taken_back_and_a_call_for_a_bot_are_passed_over(result):
    save = save_of(record(VILLAGE))
    place, deploy, commit = save["replay"]
    elsewhere = {**place, "payload": {**place["payload"], "position": [0, 1]}}
    undo, passes, bot = ({"type": kind, "payload": {}, "player": 0} for kind in ("UNDO", "PASS", "AI"))
    save["replay"] = [elsewhere, passes, undo, undo, bot, place, bot, deploy, commit]
    assert result(save)["scores"] == [4, 0]
    save["replay"].append(undo)
    assert "Message 10 of the replay" in result(save)["error"]["message"]


@pytest.mark.parametrize("version", ["5.7.0", "5.13.6-alpha2", "6.0.0-rc.9", "6.1.0-beta.6", "6.2.0", "6.10.1"])
def test_all_that_a_client_writes_without_effect_is_read(result, version):
    save = save_of(record(VILLAGE), version=version)
    save |= {"gameId": "x", "name": "", "created": "2026-01-02T10:00:00.000Z", "clock": 9000}
    save["chat"] = [{"player": 0, "message": "Good luck"}]
    save["setup"] |= {"ai": True, "timer": {"initial": 60, "turn": 5}, "options": {"randomizeSeating": True}}
    save["setup"]["elements"] |= {"pig-herd": True, "princess": True, "river": True}
    save["setup"]["rules"] = {"wagon-move": "C1", "tiny-city-scoring": "4", "inn-and-cathedral-final-scoring": "ignore"}
    save["players"][1] |= {"ai": True, "clientId": "abc"}
    assert result(save)["scores"] == [4, 0]


def test_seats_are_in_the_order_of_the_list_whatever_the_slots(result):
    found = result(save_of(record(VILLAGE)) | {"players": [{"name": "Bo", "slot": 7}, {"name": "Ann", "slot": 0}]})
    assert (found["players"], found["scores"]) == (["Bo", "Ann"], [4, 0])


@pytest.mark.parametrize(
    ("saved", "read"),
    [
        (["Ann", "Bo", "ann "], ["Ann (p1)", "Bo", "ann (p3)"]),
        ([None, "", " "], ["p1", "p2", "p3"]),
        (["p2", None], ["p2 (p1)", "p2 (p2)"]),
        (["Ann", "Ann", "Ann (p1)"], ["Ann (p1) (p1)", "Ann (p2)", "Ann (p1) (p3)"]),
    ],
)
def test_each_player_gets_a_name_of_their_own(result, saved, read):
    found = result(save_of(record(VILLAGE)) | {"players": [{"name": name} for name in saved]})
    assert (found["players"], found["scores"][0]) == (read, 4)


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
is_save = tilewright_recognisers()[".jcz"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_save_is_recognised_and_read_in_every_encoding(tmp_path, encoding):
    data = json.dumps(save_of(record(VILLAGE)), indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    assert is_save(data)
    (tmp_path / "game.jcz").write_bytes(data)
    (found,) = scored(tmp_path / "game.jcz")
    assert (found["players"], found["scores"]) == (["Zoë 0", "Zoë 1"], [4, 0])


def test_a_save_that_will_be_refused_is_recognised_so_that_it_is_told_why():
    save = save_of(record(VILLAGE))
    assert is_save(json.dumps(save, sort_keys=True).encode())
    assert is_save(json.dumps(save).encode()[:-40])
    assert is_save(json.dumps(save | {"appVersion": "4.6.1"}).encode())
    assert is_save(json.dumps({key: save[key] for key in ("appVersion", "setup")}).encode())


def test_other_files_are_not_taken_for_saves():
    save = json.dumps(save_of(record(VILLAGE)))
    others = [
        "",
        json.dumps(record(VILLAGE)),
        '{"appVersion": "1.0", "setup": {"theme": "dark"}}',
        '{"appVersion": "1.0", "setup": 3, "replay": []}',
        f'{{"save": {save}}}',
        f'{{"save": {save}}}\n{{"save": {save}}}',
        f"Here is the game: {save}",
        '{"appVersion": "1.0", "setup": ' + "[" * 100_000,
    ]
    assert [text[:50] for text in others if is_save(text.encode())] == []
    assert not is_save(bytes(range(256)))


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
        ("setup sets river/1:1", 1, "another `start` than `RI/s`"),
        ("setup elements fishermen", True, "the element `fishermen`"),
        ("setup teams", True, "the setting `teams`"),
        ("handicap", [5, 0], "the key `handicap`"),
        ("setup elements abbot", 1, "the element `abbot`"),
        ("setup elements small-follower", 8, "`small-follower` set to `8`"),
        ("setup elements farmers", False, "`farmers` set to `false`"),
        ("setup elements small-follower", 0, "`small-follower` is not in play"),
        ("setup elements pig", 1, "`pig` without the set"),
        ("setup elements", {"small-follower": 7, "inn": True}, "`inn` but without `cathedral`"),
        ("setup rules road-scoring", "2", "the rule `road-scoring`"),
        ("setup rules inn-and-cathedral-final-scoring", "ignore", "`inn-and-cathedral-final-scoring` set to `ignore`"),
        ("setup rules tiny-city-scoring", "3", "`tiny-city-scoring` set to `3`"),
        ("setup addons", {"fan": 1}, "the add-on `fan`"),
        ("setup start 0 rotation", 90, "another `start`"),
        ("gameAnnotations", {"tilePack": {}}, "the annotation `tilePack`"),
        ("appVersion", "4.6.1", "JCloisterZone `4.6.1`"),
        ("appVersion", "5.6.2", "JCloisterZone `5.6.2`"),
        ("appVersion", "7.0.0", "JCloisterZone `7.0.0`"),
        ("appVersion", "dev", "JCloisterZone `dev`"),
        ("players", ["Ann", "Bo"], "each of the `players` must be an object"),
        ("replay 0 type", "UNDO", "Message 1 of the replay: This save is damaged: `UNDO` has nothing to undo"),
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
