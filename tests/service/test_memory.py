"""What stays in memory is bounded, and a game that has left it comes back whole."""

import gc
from collections import Counter

import pytest
from support import DATA, VILLAGE, record
from tilewright._compiler.ir.nodes import Expr
from tilewright._runtime import runtime
from tilewright._runtime.backends.machine import Machine
from tilewright._service import tables
from tilewright._service.service import Service

GAME = DATA / "counting.rules"


def alive(*kinds):
    """Counts the objects of each kind that this test has made and that are still alive."""
    gc.collect()
    types = Counter(map(type, gc.get_objects()))
    return [sum(count for own, count in types.items() if issubclass(own, kind)) for kind in kinds]


def test_more_sets_of_rules_leave_no_more_behind(start, monkeypatch, backend):
    monkeypatch.setattr(tables, "_MAX_RUNTIMES", 3)
    service, games, counts = Service([GAME], backend="python" if backend == "python" else "auto"), [], []
    for points in range(1, 31):
        games.append(start(service, rules=f"counting+counting.points={points}", bots=["greedy", None]))
        assert games[-1]("game_pieces")["game"] == "counting"
        if points % 15 == 0:
            counts.append(alive(runtime.Runtime, Machine, tables.Table, Expr))
    assert all(later <= earlier for earlier, later in zip(*counts, strict=True)), counts
    for points, game in enumerate(games, 1):
        assert game("play", 1, move="low")["view"]["scores"] == [4 * points, points]


def test_a_game_in_use_stays_in_memory_while_others_come_and_go(start, monkeypatch):
    monkeypatch.setattr(tables, "_MAX_GAMES", 3)
    game = start(Service([GAME], backend="python"), rules="counting")
    for _ in range(5):
        newest = start(game.service, rules="counting")
        assert game.made["game"] in game.service.tables.open and game("view")["played"] == 0
    newest("delete", "host")
    assert len(game.service.tables.open) == 2


@pytest.mark.parametrize(
    "fields",
    [
        {"rules": "carcassonne+private_hand+sell_tile", "players": 3, "bots": [None, "greedy", None]},
        {"rules": "neom", "players": 3, "bots": [None, None, "random"]},
        {"record": record(VILLAGE)},
        {"record": record("draw U; place 1,0 0; follower E; draw U; place 2,0 0; draw X")},
    ],
    ids=["secrets", "all at once", "from a record", "with draws to undo"],
)
def test_a_game_that_leaves_the_memory_after_each_request_goes_as_one_that_stays(start, fields, monkeypatch):
    def course():
        game, seen = start(seed=5, **fields), []
        for number, step in enumerate(["undo", "undo", "undo", *["play"] * 9, "undo", "undo", "play", "play"]):
            game.play_on(1, number) if step == "play" else game("undo", "host")
            seen += [game("view", who) | {"game": ""} for who in (None, 0, 1, "host")]
        return seen, len(game.service.tables.open)

    stayed, kept = course()
    monkeypatch.setattr(tables, "_MAX_GAMES", 0)
    assert kept == 1 and course() == (stayed, 0)
