"""The database is private and whole in its one file, and its owner can list and remove its games."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest
from support import DATA, TILEWRIGHT, command, record
from tilewright import TilewrightError
from tilewright._service.service import Service

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes and signals")
OVER = record("draw E; place 0,-1 180; follower S", ended_early=True)


@pytest.fixture
def database(tmp_path):
    (tmp_path / "server").mkdir()
    usual = os.umask(0)
    yield tmp_path / "server/games.db"
    os.umask(usual)


def modes(database):
    return {file.stat().st_mode & 0o777 for file in database.parent.iterdir()}


def first_format(database):
    with closing(sqlite3.connect(database)) as old:
        old.executescript((DATA / "format-1/games.sql").read_text())


def games(database, *words):
    done = command("games", "--database", database, "--json", *words)
    assert done.returncode == 0, done.stderr
    return {game["id"]: game for game in json.loads(done.stdout)["games"]}


@posix
@pytest.mark.parametrize("before", ["missing", "empty", "link"])
def test_a_new_database_is_private_with_all_beside_it(database, tmp_path, before):
    named = tmp_path / "link.db" if before == "link" else database
    if before == "empty":
        database.touch(0o644)
    elif before == "link":
        named.symlink_to(database)
    with closing(Service([], named, "python").tables.store) as store, store.connected() as connection:
        connection.executescript("BEGIN; INSERT INTO games VALUES ('', '', '')")
        assert database.with_name("games.db-journal").exists() and modes(database) == {0o600}


@posix
def test_a_database_of_the_first_release_becomes_private_and_takes_in_its_log(database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as old:
        old.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL")
        old.executescript((DATA / "format-1/games.sql").read_text())
        for name in ("games.db", "games.db-wal"):  # A kill would leave the files like this.
            shutil.copy(tmp_path / name, database.parent)
    assert modes(database) == {0o644}
    with closing(Service([], database, "python").tables.store):
        assert modes(database) == {0o600}
        copy = Service([], shutil.copy(database, tmp_path / "copy.db"), "python")
    with closing(copy.tables.store):
        assert copy.call("view", {"game": "sample"})["view"]["scores"] == [7, 0]


@posix
def test_what_is_not_our_database_keeps_its_mode(database):
    database.write_text("just some text, " * 20)
    os.mkfifo(pipe := database.with_name("pipe"))
    for path, reason in ((database, "not a database"), (pipe, "no plain file"), (database / "x", "Not a directory")):
        with pytest.raises(TilewrightError, match=reason):
            Service([], path, "python")
    assert modes(database) == {0o666}


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGKILL"])
def test_a_copy_of_the_one_file_has_all_games_after_a_signal_to_the_engine(database, tmp_path, name):
    words = [*TILEWRIGHT, "engine", "--backend", "python", "--database", database]
    with subprocess.Popen(words, text=True, **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)) as engine:
        print(*[json.dumps({"op": "create", "rules": "carcassonne"})] * 3, sep="\n", file=engine.stdin, flush=True)
        made = [json.loads(engine.stdout.readline())["result"]["game"] for _ in range(3)]
        engine.send_signal(signal.Signals[name])
        assert engine.wait() == (130 if name == "SIGINT" else -signal.Signals[name]) and engine.stderr.read() == ""
    assert list(games(shutil.copy(database, tmp_path / "copy.db"))) == made


def test_the_owner_makes_room_in_a_full_server_while_it_runs(start, database):
    service = Service([], database, "python", max_games=2)
    over, running = start(service, record=OVER), start(service, rules="carcassonne+village", bots=[None, "random"])
    with pytest.raises(TilewrightError, match="`tilewright games`"):
        start(service, rules="carcassonne")
    listed = games(database)
    assert [(game["rules"], game["players"], game["status"]) for game in listed.values()] == [
        ("carcassonne", ["p1", "p2"], "finished"),
        ("carcassonne+village", ["p1", "random"], "in_progress"),
    ]
    assert running.made["game"] in command("games", "--database", database).stdout
    assert list(games(database, "--finished", "--remove")) == [over.made["game"]]
    assert over("view")["code"] == over("undo", "host", position="0.3")["code"] == "unknown"
    assert over.made["game"].encode() not in database.read_bytes()
    running.play_on(2)
    newest = start(service, rules="carcassonne")
    assert list(games(database, running.made["game"], "--remove")) == [running.made["game"]]
    assert running("view")["code"] == "unknown" and list(games(database)) == [newest.made["game"]]
    service.tables.store.close()


def test_games_are_removed_by_age_and_those_of_unknown_age_only_on_request(start, database):
    first_format(database)
    service = Service([], database, "python")
    old, new = (start(service, rules="carcassonne").made["game"] for _ in range(2))
    store = service.tables.store
    store.update(old, store.get(old)[1] | {"changed": "2001-01-01T00:00:00+00:00"})
    store.close()
    done = command("games", "--database", database, "--older-than", 30, "--remove")
    assert old in done.stdout and "Left out 1 game of unknown age" in done.stderr and "Removed 1 game." in done.stderr
    left = games(database)
    assert list(left) == ["sample", new]
    assert (left["sample"]["status"], left["sample"]["players"]) == ("in_progress", ["Ann", "random"])
    assert games(database, "--all", "--remove") == left and games(database) == {}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--remove"], "Say which games"),
        (["sample", "simple", "--remove"], "no game `simple`"),
        (["sample", "--all", "--remove"], "--all means every game"),
        (["--database", "elsewhere.db"], "There is no database"),
    ],
)
def test_an_unclear_request_removes_nothing(database, words, message):
    first_format(database)
    done = command("games", "--database", database, *words, cwd=database.parent)
    assert done.returncode == 2 and message in done.stderr
    assert list(games(database)) == ["sample"] and list(database.parent.iterdir()) == [database]
