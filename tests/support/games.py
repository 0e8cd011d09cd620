"""Writes records, plays games and checks stored ones."""

import gzip
import json
import random
from collections import Counter

import tilewright

from support.paths import DATA

EVERYTHING = "carcassonne+river+inns+traders"
VILLAGE = "draw E; place 0,-1 180; follower S"


def lines(text):
    return [line.strip() for line in text.split(";") if line.strip()]


def record(moves="", rules="carcassonne", players=2, **more):
    return {"format": 1, "rules": rules, "players": players, "moves": lines(moves), **more}


def played(rules, moves="", backend="python", players=2, setup=""):
    game = tilewright.load(rules, backend=backend).new_game(players, manual_chance=True, setup=lines(setup))
    for move in lines(moves):
        game.play(move)
    return game


def play_randomly(game, seed, most=100_000, after_each=None):
    generator = random.Random(seed)
    for _ in range(most):
        if game.is_over:
            break
        player = generator.choice(game.to_move) if game.to_move else None
        game.play(generator.choice(game.legal_moves(player)), player)
        if after_each:
            after_each(game)
    return game


def tile_count(view):
    def flat(places):
        return places if isinstance(places, list) else [places]

    on_boards = sum(len(row) if isinstance(row, list) else 1 for board in view["boards"].values() for row in board)
    return on_boards + sum(zone["count"] for zones in view["zones"].values() for zone in flat(zones))


def stored_games(name):
    with gzip.open(DATA / name, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def check_stored_game(stored, backend):
    """Checks every mover, number of legal moves and running score, and the totals, against the stored ones."""
    expected = stored["meta"]["expected"]
    game = tilewright.load(stored["rules"], backend=backend).new_game(stored["players"], manual_chance=True)
    for move, (mover, legal, scores) in zip(stored["moves"], expected["steps"], strict=True):
        listed = game.legal_moves()
        assert min(game.to_move, default="chance") == mover
        assert legal in (None, len(listed), Counter(text.split()[0] for text in listed))
        assert move in listed
        game.play(move)
        assert scores in (None, game.scores)
    result = tilewright.score(stored, backend=backend)
    assert (result["status"], result["scores"]) == (expected["status"], expected["scores"])
    assert result["categories"] == {name: points for name, points in expected["categories"].items() if any(points)}
