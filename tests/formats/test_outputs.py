"""An output replaces no input, and no other file but the same command's earlier output."""

import gzip
import json
import os
import shutil
import stat
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import DATA, ROOT, TILEWRIGHT, VILLAGE, command, json_lines, record
from tilewright._formats.outputs import Output

GAME = json.dumps(record(VILLAGE, players=["Ann", "Bo"], ended_early=True)) + "\n"
PLAY = "--games 4 --seed 1 --backend python --jobs 1"
# These are all the ways to write a file, each with a name for that file.
WRITERS = {
    "score game.json --backend python -o": "out.jsonl",
    "score game.json --backend python --explain -o": "out.txt",
    "score game.json --backend python --csv": "out.csv",
    "score game.json --backend python --standings --csv": "out.csv.gz",
    f"simulate ./purse.rules {PLAY} --csv": "out.csv",
    f"simulate ./purse.rules {PLAY} --records": "out.jsonl.gz",
    f"compare ./purse.rules ./purse.rules {PLAY} --records": "out.jsonl",
    f"sweep ./purse.rules {PLAY} --csv": "out.csv",
    f"sweep ./purse.rules {PLAY} --report": "out.html",
    "render game.json --backend python -o": "out.svg",
    "describe ./purse.rules --html -o": "out.html",
    "tiles ./purse.rules -o": "out.csv",
}
every_writer = pytest.mark.parametrize(("words", "name"), WRITERS.items())
posix = pytest.mark.skipif(os.name == "nt", reason="needs links, pipes and modes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DATA / "purse.rules", tmp_path)
    (tmp_path / "game.json").write_text(GAME, "utf-8")


def run(*words):
    return command(*" ".join(map(str, words)).split())


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@every_writer
def test_only_a_commands_own_output_is_replaced_without_force(words, name):
    path = Path(name)
    path.write_text("my own\n")
    before, done = files(), run(words, name)
    assert done.returncode == 2 and "--force" in done.stderr and files() == before
    assert run(words, name, "--force").returncode == run(words, name).returncode == 0
    written = path.read_bytes()
    path.write_bytes(written + b"my note\n")
    assert run(words, name).returncode == 2 and files().keys() == before.keys()


@pytest.mark.parametrize(("words", "name"), [one for one in WRITERS.items() if one[1][4:7] in ("csv", "jso")][:-1])
def test_json_lines_and_csv_are_known_without_the_cache(words, name):
    assert run(words, "first" + name).returncode == 0
    written = Path("first" + name).read_bytes()
    packed = gzip.compress if name.endswith(".gz") else bytes
    Path(name).write_bytes(written + packed(GAME.encode()))
    assert run(words, name).returncode == 2
    Path(name).write_bytes(written)
    other = f"simulate ./purse.rules {PLAY} --csv" if "simulate" not in words else "score game.json --csv"
    assert run(other, name).returncode == 2 and run(words, name).returncode == 0


@pytest.mark.parametrize(
    "words",
    [
        "score club --standings --csv club/totals.csv",
        "score club -o club/games.jsonl",
        "score club/games.jsonl --csv club/../club/games.jsonl",
        "score cities.csv --rules neom+neom.tiles=my.csv --csv my.csv",
        "score cities.csv --rules neom --with neom.tiles=my.csv --csv my.csv",
        "score names-tiles.json --csv my.csv",
        "score names-tiles.json --csv my.csv --jobs 2",
        "describe ./mine.rules --html -o mine.rules",
        "describe ./mine.rules --html -o part.rules",
        "tiles neom+neom.tiles=my.csv -o my.csv",
        "simulate carcassonne+./mine.rules --games 1 --csv part.rules",
        "compare carcassonne carcassonne+./mine.rules --games 2 --report part.rules",
        "render game.svg -o game.svg",
    ],
)
def test_nothing_lets_an_output_replace_an_input(write, words):
    write(GAME, "club/games.jsonl"), write(GAME, "game.svg")
    write(json.dumps(record("", "neom+neom.tiles=my.csv")), "names-tiles.json")
    write('variant mine for carcassonne\n  include "part.rules"', "mine.rules")
    write("add city_value.more: 1", "part.rules")
    for source, name in {"totals.csv": "club/totals.csv", "cities.csv": "cities.csv", "tiles.csv": "my.csv"}.items():
        shutil.copy(DATA / "format-1" / source, name)
    before = files()
    done = run(words, "--force", "--backend python" * (words.split()[0] not in ("describe", "tiles")))
    assert done.returncode == 2 and "This command reads" in done.stderr and files() == before


def test_a_pattern_that_puts_a_sheet_in_the_outputs_place_loses_nothing():
    for name in ("a.csv", "b.csv"):
        shutil.copy(ROOT / "examples/totals.csv", name)
    before = files()
    assert run("score --csv a.csv b.csv").returncode == 2 and files() == before


def test_an_earlier_output_in_the_folder_is_replaced_and_not_scored():
    for _ in range(2):
        done = run("score . --standings --csv table.csv --backend python")
        assert done.returncode == 0 and "1 game scored" in done.stderr


def test_force_replaces_a_file_in_the_folder_that_holds_no_games():
    Path("old.txt").write_text("Bring cake.")
    assert "--force" in run("score . -o old.txt").stderr and run("score . -o old.txt --force").returncode == 0


def test_files_that_the_shell_has_opened_count_too():
    def score(*words, **streams):
        words = [*TILEWRIGHT, "score", *words, "--backend", "python"]
        return subprocess.run(words, stderr=subprocess.DEVNULL, **streams).returncode

    with Path("game.json").open() as source:
        assert score("-", "-o", "game.json", "--force", stdin=source) == 2
    with Path("game.json").open("a") as target:
        assert score("game.json", "--json", stdout=target) == score(".", "--json", stdout=target) == 2
    with Path("new.jsonl").open("w") as target:
        assert score("game.json", "--json", "--csv", "new.jsonl", stdout=target) == 2
        assert score(".", "--json", stdout=target) == 0
    assert Path("game.json").read_text("utf-8") == GAME and len(json_lines(Path("new.jsonl").read_text())) == 1


def test_two_outputs_never_share_a_file():
    done = run(f"simulate ./purse.rules {PLAY} --csv same --records ./same")
    assert done.returncode == 2 and not Path("same").exists()


def test_a_file_with_the_drafts_name_is_left_alone():
    Path("out.csv.part").write_text("mine")
    assert run(f"simulate ./purse.rules {PLAY} --csv out.csv").returncode == 0
    assert Path("out.csv.part").read_text() == "mine" and len(files()) == 4


def test_a_second_run_into_one_file_is_refused():
    words = ["simulate", "./purse.rules", "--backend", "python", "--csv", "same.csv"]
    with subprocess.Popen([*TILEWRIGHT, *words, "--games", str(10**9)]) as first:
        while first.poll() is None and not Path("same.csv.part").exists():
            time.sleep(0.02)
        second = command(*words, "--games", 5)
        first.kill()
    assert second.returncode == 2 and "Another run is writing same.csv" in second.stderr
    assert command(*words, "--games", 5).returncode == 0 and Path("same.csv").read_text().count("\n") == 6


def test_writers_that_overlap_never_mix_and_a_newcomer_is_not_replaced():
    first, second = (Output(Path("out"), "score", False) for _ in range(2))
    with first.opened() as one, second.opened() as other:
        one.write(b"a" * 99_999), other.write(b"b" * 9), one.write(b"a")
    assert Path("out").read_bytes() == b"a" * 100_000
    with pytest.raises(ValueError, match=r"the output is in new\.part"), Output(Path("new"), "score", False).opened():
        Path("new").write_text("mine")
    assert Path("new").read_text() == "mine" and Path("new.part").exists()


@posix
@every_writer
def test_links_and_modes_are_kept(words, name):
    real = Path("elsewhere/real")
    real.parent.mkdir()
    real.touch(0o600)
    Path(name).symlink_to(real)
    assert run(words, name).returncode == 0
    assert Path(name).is_symlink() and real.stat().st_size and stat.S_IMODE(real.stat().st_mode) == 0o600
    Path("twin").hardlink_to(real)
    real.write_text("old")
    assert run(words, name, "--force").returncode == 0 and Path("twin").read_bytes() == real.read_bytes() != b"old"


@posix
@every_writer
def test_a_pipe_is_written_into(words, name):
    os.mkfifo(name)
    with ThreadPoolExecutor() as pool:
        read = pool.submit(Path(name).read_bytes)
        assert run(words, name).returncode == 0 and len(read.result()) > 20
    assert Path(name).is_fifo()


@posix
def test_dev_stdout_goes_where_the_shell_has_led_it():
    Path("log").write_text("before\n")
    with Path("log").open("a") as log:
        words = [*TILEWRIGHT, "score", "game.json", "--csv", "/dev/stdout", "-o", "/dev/null"]
        assert subprocess.run([*words, "--backend", "python"], stdout=log).returncode == 0
    assert Path("log").read_text("utf-8").startswith("before\n") and ",Ann,4," in Path("log").read_text("utf-8")


def test_new_keeps_a_file_unless_it_is_forced():
    Path("mine.rules").write_text("mine")
    assert run("new mine --for neom").returncode == 2 and Path("mine.rules").read_text() == "mine"
    assert run("new mine --for neom --force").returncode == 0 and "variant mine" in Path("mine.rules").read_text()
