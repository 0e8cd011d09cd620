"""Options and events describe the moves, and tell a player only what he may know."""

import json
import pickle
import re

import pytest
import tilewright
from support import VILLAGE, play_randomly, played, validator

GAMES = [("carcassonne+house2004", 2), ("neom", 3)]


def new_game(rules, players):
    return tilewright.load(rules, backend="python").new_game(players, seed=4)


def test_a_move_says_what_and_where():
    game = played("carcassonne", "draw E")
    (place,) = [move for move in game.options() if move["text"] == "place 0,-1 180"]
    assert (place["action"], place["lays"], place["label"]) == ("place", "E", "Place at 0,-1 turned 180\u00b0")
    assert [(own["type"], own["value"]) for own in place["arguments"]] == [("cell", [0, -1]), ("rotation", 180)]
    game.play(place["text"])
    default, *others = game.options()
    assert default["is_default"] and not game.options(1)
    assert {(own["kind"], own["value"], *own["cell"]) for move in others for own in move["arguments"]} == {
        ("city", "S", 0, -1),
        ("field", "NNW", 0, -1),
    }


def test_chance_moves_have_their_weights():
    game = played("carcassonne")
    assert [(move["text"], move["weight"]) for move in game.options()] == game.chance_moves()


def test_a_score_points_to_its_feature():
    events = played("carcassonne", VILLAGE).events(None, since=2)
    assert [event["type"] for event in events] == ["move", "score"]
    assert [(place["cell"], place["spot"]) for place in events[1]["places"]] == [([0, -1], "S"), ([0, 0], "N")]


def test_events_follow_an_undo_and_cannot_be_changed_from_outside():
    game = played("carcassonne", VILLAGE)
    game.events(0)[-1]["terms"].clear()
    assert game.events(0) == played("carcassonne", VILLAGE).events(0) == pickle.loads(pickle.dumps(game)).events(0)
    game.undo()
    game.play("follower NNW")
    assert [event["type"] for event in game.events(0, since=2)] == ["move", "figure"]


@pytest.mark.parametrize(("rules", "players"), GAMES)
def test_the_events_add_up_to_the_view_and_all_follows_the_schemas(rules, players):
    def check(game):
        for player in game.to_move:
            options = game.options(player)
            assert [move["text"] for move in options] == game.legal_moves(player)
            validator("move").validate(options[-1])

    game = play_randomly(new_game(rules, players), 4, after_each=check)
    view, events = game.view(0), game.events(0)
    validator("view").validate(view)
    laid, figures, scores, counters = {}, {}, [0] * players, {}
    for event in events:
        if event["type"] == "tiles" and "cell" in event["to"]:
            laid[event["to"]["owner"], *event["to"]["cell"]] = event["tiles"][0], event["to"]["rotation"]
        if event["type"] == "tiles" and "cell" in event["from"]:
            key = event["from"]["owner"], *event["from"]["cell"]
            laid = {cell: tile for cell, tile in laid.items() if (cell, tile[0]) != (key, event["tiles"][0])}
        if event["type"] == "figure":
            figures[event["figure"]] = (event["to"] or {}).get("cell")
        if event["type"] == "score":
            scores[event["player"]] += event["points"]
        if event["type"] == "counter":
            counters[event["player"], event["name"]] = event["to"]
    for event in {event["type"]: event for event in events}.values():
        validator("event").validate(event)
    (board,) = view["boards"].values()
    # The start tile is part of the set-up, so it has no event.
    boards = enumerate(board) if rules == "neom" else [(None, board[1:])]
    assert laid == {(owner, *tile["cell"]): (tile["tile"], tile["rotation"]) for owner, own in boards for tile in own}
    assert all(view["figures"][index]["cell"] == cell for index, cell in figures.items())
    assert scores == view["scores"] and events[-1]["winners"] == view["winners"]
    assert all(view["player_state"][player][name] == n for (player, name), n in counters.items() if player is not None)


def test_events_do_not_change_with_what_is_hidden():
    """Two hands swap a tile that neither player picks."""
    game = play_randomly(new_game("neom", 3), 1, 3)
    record = game.record()
    # These tiles were dealt to p3 and p2.
    left = [game.view(player)["zones"]["hand"][player]["tiles"][0] for player in (0, 2)]
    text = json.dumps(record["moves"])
    swapped = re.sub("|".join(left), lambda name: left[1 - left.index(name[0])], text)
    unseen = [game.view(1)["zones"]["hand"][1]["tiles"][0]]
    other = tilewright.replay(record | {"moves": json.loads(swapped)}, backend="python")
    assert other.events(None) == game.events(None) and other.events(0) != game.events(0)
    assert not any(name in json.dumps(game.events(None)) for name in left + unseen)


@pytest.mark.parametrize(("rules", "players"), GAMES)
def test_a_private_deal_is_named_to_its_player_alone(rules, players):
    game = play_randomly(new_game(rules, players), 2, 60)
    for player in (None, 0, 1):
        deals = [event["text"].split() for event in game.events(player) if event.get("action") == "deal"]
        assert deals and all(
            (tile == "?") == (seat != f"p{(player or 0) + 1}" or player is None) for _, seat, tile in deals
        )


def test_an_all_at_once_step_has_no_events_until_it_is_over():
    game = new_game("neom", 3)
    before = game.events(None)
    for player in (2, 0):
        game.play(game.legal_moves(player)[0], player)
        assert game.events(None) == before
    game.play(game.legal_moves(1)[0], 1)
    assert [event["player"] for event in game.events(None)[len(before) :] if event["type"] == "move"] == [0, 1, 2]
