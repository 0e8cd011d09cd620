"""A folder is scored in order, and the files that hold no games are named."""

import gzip
import json
from pathlib import Path

import pytest
import tilewright
from support import DATA, VILLAGE, command, json_lines, record
from tilewright._errors import UsageError

RECORD = json.dumps(record(VILLAGE))


@pytest.fixture
def opened(caplog):
    """Scores a folder. Returns the files that gave results, and what was said of the others."""

    def opened(folder, rules=None, add=None):
        caplog.clear()
        rows = tilewright.score_files(folder, rules=rules, add=add, backend="python").rows()
        return list(dict.fromkeys(Path(row["file"]).relative_to(folder).as_posix() for row in rows)), caplog.text

    return opened


def test_a_folder_is_scored_in_order_and_the_rest_is_named(write, tmp_path):
    for name in ("b/game-10.json", "b/game-2.JSONL", ".git/x.json", "notes.md", "mine.rules"):
        write(json.dumps(record(VILLAGE, id=name)), name)
    write("# Friday\nid: typed\nrules: carcassonne\nplayers: 2", "C.txt")
    write("", "out.jsonl")
    write("Bring the expansions.", "readme.txt")
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(RECORD.encode()))
    done = command("score", ".", "-o", "out.jsonl", "--backend", "python", cwd=tmp_path)
    results = json_lines((tmp_path / "out.jsonl").read_text("utf-8"))
    assert [result["id"] for result in results] == [None, "b/game-2.JSONL", "b/game-10.json", "typed"]
    for words in ("as hidden: .git.", "as no records: mine.rules, notes.md and readme.txt.", "otherwise: out.jsonl"):
        assert words in done.stderr


def test_sheets_of_tiles_are_no_games(opened, write, tmp_path):
    write(json.dumps(record("", "neom+neom.tiles=my tiles.csv")), "games.json")
    for name in ("my tiles.csv", "chosen.csv"):
        write((DATA / "format-1/tiles.csv").read_text("utf-8"), name)
    write((DATA / "format-1/cities.csv").read_text("utf-8").replace("coins", "cash"), "cities.csv")
    assert opened(tmp_path)[0] == ["games.json"]
    files, notes = opened(tmp_path, "neom", [f"neom.tiles={tmp_path / 'chosen.csv'}"])
    assert files == ["cities.csv", "games.json"] and "boards of neom: my tiles.csv" in notes
    assert "uses them otherwise: chosen.csv" in notes


def test_results_are_passed_over_but_a_faulty_sheet_of_totals_is_refused(opened, write, tmp_path):
    write(RECORD, "game.json")
    assert command("score", "game.json", "-o", "old.jsonl", "--csv", "old.csv", cwd=tmp_path).returncode == 0
    write("Datum;Spieler;Punkte\n1.2.2026;Ann;3\n", "club.csv")
    files, notes = opened(tmp_path)
    assert files == ["club.csv", "game.json"] and "as results: old.csv and old.jsonl" in notes


def test_links_neither_loop_nor_count_a_game_twice(opened, write, tmp_path):
    write(RECORD, "a/game.json")
    try:
        for name, target in {"a/up": "", "b.json": "a/game.json", "c.json": "c.json", "d.json": "gone"}.items():
            (tmp_path / name).symlink_to(tmp_path / target)
    except OSError:
        pytest.skip("links cannot be made here")
    files, notes = opened(tmp_path)
    assert files == ["a/game.json"] and "a/up and b.json" in notes and "nowhere: c.json and d.json" in notes


def test_a_folder_with_nothing_to_score_is_wrong_usage(opened, write, tmp_path):
    write("", "notes.md")
    with pytest.raises(UsageError, match=r"(?s)nothing to score.*notes\.md"):
        opened(tmp_path)
