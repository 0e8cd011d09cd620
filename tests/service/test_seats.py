"""Each seat sees and does only what it may."""

import json

import pytest
import tilewright
from support import VILLAGE, record, validator

DRAWN = record("draw E", seed=1)


def test_a_move_cannot_be_played_twice(start):
    game = start(record=DRAWN)
    position = game("view", 0)["position"]
    state = game("play", 0, position=position, move="place 0,-1 180")
    assert [event["type"] for event in state["events"]] == ["move", "tiles"]
    assert game("play", 0, position=position, move="pass")["code"] == "stale"
    game("undo", 0)
    assert game("play", 0, position=position, move="place 0,-1 180")["code"] == "stale"


def test_a_refusal_says_why_and_names_no_folder(start):
    game = start(record=DRAWN)
    refusal = game("why_not", 0, move="place 1,0 270")["refusal"]
    assert (refusal["rule"], refusal["file"]) == ("placeable.edges", "carcassonne/turn.rules")
    assert game("play", 0, move="place 1,0 270") == {"code": "illegal", **refusal}
    assert game("why_not", 0, move="place 0,-1 180") == {"refusal": None}
    assert [[own["action"] for own in game("view", who)["actions"]] for who in (0, 1, None)] == [["place"], [], []]


@pytest.mark.parametrize(
    ("name", "who", "fields", "code"),
    [
        ("play", 1, {"move": "place 0,-1 180"}, "illegal"),
        ("play", 1, {"move": "p1: place 0,-1 180"}, "illegal"),
        ("play", None, {"move": "place 0,-1 180"}, "token"),
        ("play", "host", {"move": "place 0,-1 180"}, "invalid"),
        ("view", 1, {"player": 0}, "forbidden"),
        ("view", None, {"player": 0}, "token"),
        ("view", "host", {"player": 2}, "invalid"),
        ("view", 0, {"token": "guess"}, "token"),
        ("view", 0, {"sinse": 1}, "invalid"),
        ("history", 0, {"at": 2}, "invalid"),
        ("bot", 1, {}, "invalid"),
        ("bot", 0, {"bot": "mcts:5001"}, "invalid"),
        ("undo", 0, {}, "forbidden"),
        ("undo", "host", {}, "forbidden"),
        ("delete", 0, {}, "forbidden"),
        ("view", 0, {"game": "\ud800"}, "unknown"),
    ],
)
def test_what_a_caller_may_not_do_changes_nothing(start, name, who, fields, code):
    game = start(record=DRAWN)
    assert game(name, who, **fields)["code"] == code and game("record", "host")["moves"] == ["draw E"]


def all_that_is_shown(game, who):
    played = game("view", who)["played"]
    asked = [("view", {}), ("moves", {}), ("record", {}), ("picture", {}), ("history", {"at": played})]
    asked += [("why_not", {"move": move}) for move in ("pick manor", "p2: pick mint", "sell", "build 0,1")]
    asked += [("bot", {"bot": "random", "advise": True})]
    answers = [game(name, who, **fields) for name, fields in asked]
    return answers + [game("undo", who)] * (not answers[0]["can_undo"])


def test_nothing_that_a_seat_can_ask_changes_while_others_move_in_secret(start):
    game = start(rules="neom", players=4, seed=3)
    for _ in range(9):
        movers = game("view")["view"]["to_move"]
        watchers = (None, movers[0])
        before = [all_that_is_shown(game, who) for who in watchers]
        for other in movers[1:]:
            game("play", other, move=game("moves", other)["moves"][0]["text"])
            assert "code" not in game("undo", other)
            while own := game("moves", other)["moves"]:
                game("play", other, move=own[0]["text"])
        assert [all_that_is_shown(game, who) for who in watchers] == before
        played = game("view")["played"]
        while game("view")["played"] == played:
            game.play_on(1)


def test_no_answer_names_a_tile_that_the_seat_has_not_seen(start):
    game, seen = start(rules="neom", players=3, seed=5, bots=[None, "random", "random"]), set()
    every = {tile["id"] for tile in game("game_pieces")["tiles"]}
    for step in range(100):
        state = game("view", 0)
        if state["view"]["is_over"]:
            break
        # Whatever lay open between two of his moves counts as seen.
        whole = tilewright.replay(game("record", "host"), backend="python") if step % 8 == 0 else None
        if whole:
            moves = whole.record()["moves"]
            walk = tilewright.load("neom", backend="python").new_game(3, manual_chance=True)
            for move in moves:
                walk.play(move)
                seen.update(json.dumps(walk.view(0)).split('"'))
            answers = [state, game("record", 0), game("history", 0, at=state["played"] // 2)]
            named = every & set(json.dumps(answers).replace(" ", '"').split('"'))
            assert named <= seen and len(every - seen) > 20 and "seed" not in json.dumps(answers)
        game.play_on(1, step)
    assert game("record", 0) == game("record", "host") and "seed" in game("record")


def test_a_running_games_record_lacks_its_seed_or_is_the_hosts_alone(start):
    assert start(record=DRAWN)("record", 0).keys() & {"moves", "seed"} == {"moves"}
    assert start(rules="carcassonne+private_hand")("record", 0)["code"] == "forbidden"


def test_a_seat_cannot_undo_once_a_tile_is_shown_but_the_host_can(start):
    game = start(record=DRAWN, bots=[None, "greedy"])
    assert game("play", 0, move="place 0,-1 180")["can_undo"]
    state = game("play", 0, move="follower S")
    assert {event["player"] for event in state["events"] if event["type"] == "move"} == {0, 1, None}
    assert not state["can_undo"] and game("undo", 0)["code"] == "forbidden"
    assert game("undo", "host", player=0)["played"] == 2
    assert game("play", 0, move="follower S")["view"] == state["view"]


def test_at_a_real_table_the_host_plays_the_draws(start):
    game = start(rules="carcassonne", manual_chance=True)
    assert not game("moves", 0)["moves"] and game("play", 0, move="draw E")["code"] == "illegal"
    assert sum(move["weight"] for move in game("moves", "host")["moves"]) == 71
    assert game("bot", "host")["move"].startswith("draw ") and game("undo", "host")["played"] == 0
    for move in VILLAGE.split(";"):
        state = game("play", "host", player=0, move=move)
    assert state["view"]["scores"] == [4, 0] and game("history", at=2)["scores"] == [0, 0]


def test_names_stay_text_in_pictures(start):
    svg = start(rules="carcassonne", players=["<script>", "Bo"])("picture", 0)["svg"]
    assert "&lt;script&gt;" in svg and "<script" not in svg


def test_the_answers_follow_the_published_schemas(start):
    game = start(record=record(VILLAGE, "carcassonne+village", seed=1))
    answers = {
        "created": game.made,
        "rules": game.service.call("rules", {}),
        "pieces": game("game_pieces"),
        "state": game("view", 1),
        "moves": game("moves", 1),
        "bot": game("bot", 1),
        "why_not": game("why_not", 1, move="jump"),
        "results": game.service.call("score", {"records": [record(VILLAGE), 5], "with": "village", "explain": True}),
        "deleted": game("delete", "host"),
        "error": {"error": game("view")},
    }
    for name, answer in answers.items():
        validator(f"api#/$defs/{name}").validate(answer)
    assert [own.get("scores") for own in answers["results"]["results"]] == [[2, 0], None]
    assert answers["pieces"]["tiles"][4]["faces"]["180"]["spots"]["S"]["kind"] == "city"


@pytest.mark.parametrize(("player", "left"), [(None, "p1"), (0, "p2"), (2, "p1")])
def test_a_hosts_undo_cannot_be_done_twice_in_an_all_at_once_step(start, player, left):
    game = start(rules="neom", players=3)
    for seat in (0, 1):
        game("play", seat, move=game("moves", seat)["moves"][0]["text"])
    position = game("view", "host", player=player)["position"]
    assert [game("undo", "host", player=player, position=position).get("code") for _ in range(2)] == [None, "stale"]
    assert [move[:2] for move in game("record", "host")["moves"] if ":" in move] == [left]
