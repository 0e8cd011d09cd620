"""The command `score` scores each record or refuses it, and exits with the right status."""

import json
import subprocess
import sys

import pytest
from support import ROOT, TILEWRIGHT, VILLAGE, command, json_lines, record

GAMES = ROOT / "examples/games.jsonl"


def score(*arguments, records=None, **options):
    stdin = records and "\n".join(one if isinstance(one, str) else json.dumps(one) for one in records)
    return command("score", *arguments, *(["-"] if records else []), "--backend", "python", stdin=stdin, **options)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_record_is_reported_and_the_rest_are_scored_in_order(jobs):
    batch = [record(VILLAGE, id="a"), record("draw E; place 1,0 270", id="b"), "{oops", record(VILLAGE, id="d")]
    done = score("--json", "--jobs", jobs, records=batch)
    results = json_lines(done.stdout)
    assert done.returncode == 1 and [result["id"] for result in results] == ["a", "b", None, "d"]
    error = results[1]["error"]
    assert (error["line"], error["move"], error["rule"]) == (2, 2, "placeable.edges")
    assert "The city at 1,0 would touch a road" in error["message"]
    assert results[2]["error"]["line"] == 3 and results[3]["scores"] == [4, 0]


def test_explain_shows_the_rule_its_line_and_what_it_replaced():
    done = score("--with", "village", "--explain", records=[record(VILLAGE)])
    assert done.returncode == 0
    for part in (
        "city_value.tiles = 2 by village",
        "village.rules:",
        "replaces city_value.tiles = 4",
        "scoring.rules:",
    ):
        assert part in done.stdout


def test_with_wins_over_the_record_and_rules_replaces_it():
    given = [record(VILLAGE, "carcassonne+village.knight_points=1")]
    assert json_lines(score("--json", "--with", "village.knight_points=3", records=given).stdout)[0]["scores"] == [3, 0]
    assert json_lines(score("--json", "--rules", "carcassonne", records=given).stdout)[0]["scores"] == [4, 0]


@pytest.mark.parametrize("addition", ["river", "inns"])
def test_a_variant_that_changes_the_draws_is_refused_saying_so(addition):
    result = json_lines(score(GAMES, "--json", "--with", addition).stdout)[1]
    assert "change the draws" in result["error"]["message"]


def test_a_record_finds_rules_files_beneath_its_own_folder_only(write, tmp_path):
    for name in ("club/mine.rules", "mine.rules"):
        write("variant mine for carcassonne\n  add city_value.more: 1\n", name)
    lines = [json.dumps(record(VILLAGE, f"carcassonne+{path}")) for path in ("./mine.rules", "../mine.rules")]
    inside, outside = json_lines(score(write("\n".join(lines), "club/games.jsonl"), "--json", cwd=tmp_path).stdout)
    assert inside["scores"] == [5, 0] and "beneath" in outside["error"]["message"]


@pytest.mark.parametrize(
    "arguments", [["--with", "vilage"], ["--rules", "nothing"], ["missing.jsonl"], ["--jobs", "0"]]
)
def test_wrong_usage_exits_with_2_and_scores_nothing(arguments):
    done = score(GAMES, *arguments)
    assert (done.returncode, done.stdout) == (2, "") and done.stderr


def test_names_stay_text():
    shown = score(records=[record(VILLAGE, players=["[bold]Ann[/]", "\x1b[2JBo"])]).stdout
    assert "[bold]Ann[/]" in shown and "\x1b" not in shown


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_closed_pipe_gives_no_traceback(write):
    path = write((json.dumps(record(VILLAGE)) + "\n") * 5000, "many.jsonl")
    arguments = [*TILEWRIGHT, "score", path, "--json", "--backend", "python"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("jobs", [1, 2])
def test_with_applies_to_the_records_of_its_game_and_warns_if_there_is_none(jobs):
    done = score("--json", "--with", "village+pass_right", "--jobs", jobs, records=[record(VILLAGE)])
    assert json_lines(done.stdout)[0]["scores"] == [2, 0]
    assert done.stderr.splitlines()[0] == "warning: --with names something for neom, but no record of neom was scored."
