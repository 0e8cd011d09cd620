"""The service uses only the files that it was offered, and its games come back from the database."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from support import DATA, VILLAGE, command, record
from tilewright import TilewrightError
from tilewright._service.service import Service

BONUS = "parameter points = 1\nadd city_value.more: points"


def test_a_loaded_variant_and_sheet_go_by_their_names(start, variant):
    service = Service([variant(BONUS), DATA / "neom-test-tiles.csv"], backend="python")
    listed = service.call("rules", {})
    assert "mine" in [own["name"] for own in listed["games"][0]["variants"]] and listed["sheets"] == [
        "neom-test-tiles.csv"
    ]
    game = start(service, record=record(VILLAGE, "carcassonne+mine.points=3"))
    assert game("view")["view"]["scores"] == [7, 0]
    assert start(service, record=game("record", "host"))("view")["view"]["scores"] == [7, 0]
    assert start(service, rules="neom+neom.tiles=neom-test-tiles.csv")("view")["rules"].endswith(
        "=./neom-test-tiles.csv"
    )


def test_no_request_can_name_a_file(variant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = variant(BONUS)
    shutil.copy(DATA / "neom-test-tiles.csv", tmp_path / "t.csv")
    service = Service([variant(BONUS, "offered")], backend="python")
    names = [
        f"carcassonne+{name}"
        for name in (path, "./mine.rules", "mine.rules ", "MINE.RULES", tmp_path / "offered.rules")
    ]
    for rules in [
        *names,
        ["carcassonne", str(path)],
        "neom+neom.tiles=t.csv",
        "neom+neom.tiles = ./t.csv",
        "neom+neom.tiles=a=t.csv",
    ]:
        for name, fields in (
            ("create", {"rules": rules}),
            ("pieces", {"rules": rules}),
            ("create", {"record": record(rules=rules)}),
        ):
            with pytest.raises(TilewrightError, match="cannot name a file"):
                service.call(name, fields)
        (result,) = service.call("score", {"records": [record(rules=rules)]})["results"]
        assert "cannot name a file" in result["error"]["message"]
    with pytest.raises(TilewrightError, match="cannot name a file"):
        service.call("score", {"records": [], "with": "mine.rules"})


def test_a_game_comes_back_as_it_was_even_without_its_file(start, variant, tmp_path):
    path, database = variant("add sale.more: 2", game="neom"), tmp_path / "games.db"
    game = start(Service([path], database, "python"), rules="neom+mine", players=4, bots=[None, "random", None, None])
    game.play_on(14)
    before = [game("view", who) for who in (None, 0, 2, 3, "host")]
    game.service.tables.store.close()
    path.unlink()
    game.service = Service([], database, "python")
    assert [game("view", who) for who in (None, 0, 2, 3, "host")] == before
    assert not any(token.encode() in database.read_bytes() for token in game.made["seats"])
    game.play_on(3)


def test_the_first_database_format_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((DATA / "format-1/games.sql").read_text())
    service = Service([], tmp_path / "old.db", "python")
    state = service.call("view", {"game": "sample", "token": "first"})
    assert (state["view"]["scores"], state["bots"], state["view"]["to_move"]) == ([7, 0], [None, "random"], [0])
    assert (
        service.call("bot", {"game": "sample", "token": "first", "position": state["position"]})["played"]
        > state["played"]
    )


def test_a_move_that_cannot_be_stored_is_not_played(start):
    game = start(record=record("draw E", seed=1))
    game.service.tables.store.run("PRAGMA query_only = ON")
    assert game("play", 0, move="place 0,-1 180")["code"] == "storage" and game("view")["played"] == 1


def test_the_number_of_games_is_limited(start):
    game = start(Service(backend="python", max_games=1), rules="carcassonne")
    with pytest.raises(TilewrightError, match="limit of 1 games"):
        start(game.service, rules="carcassonne")
    game("delete", "host")
    assert game("view")["code"] == "unknown" and start(game.service, rules="carcassonne")("view")["played"] == 1


def test_a_database_that_is_not_for_us_is_refused_and_left_alone(tmp_path, write):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE mine (x)")
    Service([], tmp_path / "later.db").tables.store.connection.executescript(
        "PRAGMA user_version = 99"
    ).connection.close()
    write("just some text, " * 20, "text.db")
    in_use = Service([], tmp_path / "busy.db")
    for name, message in {
        "other": "not ours",
        "later": "Upgrade",
        "text": "not a database",
        "busy": "another program",
    }.items():
        path = tmp_path / f"{name}.db"
        before = name == "busy" or path.read_bytes()
        done = command("engine", "--database", path, stdin="")
        assert done.returncode == 2 and message in done.stderr and (name == "busy" or path.read_bytes() == before)
    in_use.tables.store.close()
