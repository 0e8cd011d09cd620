import gzip
import json
from pathlib import Path

import pytest
from support import VILLAGE, command, json_lines, record
from tilewright._errors import UsageError
from tilewright._formats.folders import with_folders_opened

RECORD = json.dumps(record(VILLAGE))


def opened(folder, *options):
    files, notes = with_folders_opened([str(folder)], *options)
    return [Path(file).relative_to(folder).as_posix() for file in files], "\n".join(notes)


def test_a_folder_is_scored_in_order_and_the_rest_is_named(write, tmp_path):
    for name in ("b/game-10.json", "b/game-2.JSONL", ".git/x.json", "notes.md", "mine.rules", "out.jsonl"):
        write(json.dumps(record(VILLAGE, id=name)), name)
    write("# Friday\nid: typed\nrules: carcassonne\nplayers: 2", "C.txt")
    write("Bring the expansions.", "readme.txt")
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(RECORD.encode()))
    done = command("score", ".", "-o", "out.jsonl", "--backend", "python", cwd=tmp_path)
    results = json_lines((tmp_path / "out.jsonl").read_text("utf-8"))
    assert [result["id"] for result in results] == [None, "b/game-2.JSONL", "b/game-10.json", "typed"]
    for words in ("as hidden: .git.", "as no records: mine.rules, notes.md and readme.txt.", "otherwise: out.jsonl"):
        assert words in done.stderr


def test_sheets_that_rules_name_are_no_games(write, tmp_path):
    write(json.dumps(record("", "neom+neom.tiles=my tiles.csv")), "games.json")
    write('variant more for neom\n  tiles from "more.csv"', "more.rules")
    for name in ("my tiles.csv", "more.csv", "chosen.csv", "cities.csv"):
        write("id,roads\na,N\n", name)
    assert opened(tmp_path)[0] == ["games.json"]
    files, notes = opened(tmp_path, "neom", [f"neom.tiles={tmp_path / 'chosen.csv'}"])
    assert files == ["cities.csv", "games.json"] and "rules name: more.csv and my tiles.csv" in notes


def test_links_neither_loop_nor_count_a_game_twice(write, tmp_path):
    write(RECORD, "a/game.json")
    try:
        for name, target in {"a/up": "", "b.json": "a/game.json", "c.json": "c.json", "d.json": "gone"}.items():
            (tmp_path / name).symlink_to(tmp_path / target)
    except OSError:
        pytest.skip("links cannot be made here")
    files, notes = opened(tmp_path)
    assert files == ["a/game.json"] and "a/up and b.json" in notes and "nowhere: c.json and d.json" in notes


def test_a_folder_with_nothing_to_score_is_wrong_usage(write, tmp_path):
    write("", "notes.md")
    with pytest.raises(UsageError, match=r"(?s)nothing to score.*notes\.md"):
        opened(tmp_path)
