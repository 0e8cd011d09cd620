"""The command `score` writes results as CSV, JSON and standings."""

import csv
import io
import json
import os
import signal
import subprocess

import jsonschema
import pytest
import tilewright
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, ROOT, TILEWRIGHT, VILLAGE, command, json_lines, record

# Ann's village is worth 4, or 2 under the house rule; Bo's road is worth 3.
CLOSE = record(
    VILLAGE + "; draw U; place 1,0 0; follower E; draw U; place 2,0 0",
    players=["Ann", "Bo"],
    id="close",
    ended_early=True,
)


def totals(players, points, rules="neom", **more):
    return {"format": 1, "rules": rules, "players": players, "totals": points, **more}


@pytest.fixture
def score(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def score(records, *arguments):
        (tmp_path / "in.jsonl").write_text(
            "\n".join(one if isinstance(one, str) else json.dumps(one) for one in records)
        )
        files = ["in.jsonl"] if records else []
        return command("score", *files, *arguments, "--backend", "python")

    return score


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_with_shows_the_scores_before_and_whose_win_it_was(score):
    batch = [CLOSE, record(VILLAGE), totals(["Ann"], [3], "carcassonne")]
    done = score(batch, "--with", "village", "--json", "--csv", "out.csv")
    close, unfinished, given_totals = json_lines(done.stdout)
    assert (close["before"], close["scores"], close["winners"]) == ({"scores": [4, 3], "winners": [0]}, [2, 3], [1])
    assert close["winner_changed"] and not unfinished["winner_changed"] and "before" not in given_totals
    assert "3 games scored, 0 refused. The winner changes in 1 of 2." in done.stderr
    assert score(batch, "--with", "village").stdout.split()[-3:] == ["close", "Ann", "Bo"]


def test_csv_has_a_row_for_each_player_and_each_refusal(score, tmp_path):
    done = score([record(VILLAGE), "{oops", CLOSE, totals(["Cy"], [-5])], "-o", "out.csv")
    rows = rows_of((tmp_path / "out.csv").read_text("utf-8"))
    assert (done.returncode, done.stdout) == (1, "") and "in.jsonl:2:" in done.stderr
    assert [(row["line"], row["status"], row["score"], row["win"], row["points_roads"]) for row in rows] == [
        ("1", "in_progress", "4", "0", "0"),
        ("1", "in_progress", "0", "0", "0"),
        ("2", "error", "", "", ""),
        ("3", "finished", "4", "1", "0"),
        ("3", "finished", "3", "0", "3"),
        ("4", "totals_only", "-5", "1", ""),
    ]
    assert "not valid JSON" in rows[2]["error"]


@pytest.mark.parametrize("more", [[], ["--standings"]])
def test_no_name_becomes_a_formula_whichever_way_a_spreadsheet_splits(score, more):
    names = ["=1+1", "+1", "-x", "@SUM(A1)", " =2", "\t=3", "a;=4", 'b;"=5', "c\r=6", "Zo\u00eb, Jr."]
    text = score([totals(names, list(range(10)), "=game", id="=id")], "--csv", "-", *more).stdout
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]
    assert {"'=1+1", "Zo\u00eb, Jr."} < {row["player"] for row in rows_of(text)}


def test_standings_mix_games_and_totals(score):
    batch = [
        CLOSE,
        totals(["ann ", "Cy"], [90, 90]),
        totals(["BO", "Cy"], [1, 9], "Go"),
        record(VILLAGE, players=["Di", "Ed"]),
    ]
    done = score([*batch, totals(["Ed", "ed"], [1, 2])], "--standings", "--json", "--with", "village")
    rows = json_lines(done.stdout)
    assert [[row[key] for key in ("rank", "player", "games", "wins", "wins_before")] for row in rows] == [
        [1, "Cy", 2, 1.5, 1.5],
        [2, "Bo", 2, 1, 0],
        [3, "Ann", 2, 0.5, 1.5],
    ]
    assert rows[2]["by_game"] == {"carcassonne": {"games": 1, "mean_score": 2}, "neom": {"games": 1, "mean_score": 90}}
    assert (
        "in.jsonl:5: warning: Two players of this game have one name" in done.stderr
        and "1 unfinished game" in done.stderr
    )
    assert [row["rank"] for row in rows_of(score(batch[1:2], "--standings", "--csv", "-").stdout)] == ["1", "1"]


def test_the_first_formats_of_totals_still_open(score):
    results = json_lines(score([], DATA / "format-1/totals.csv", DATA / "format-1/totals.json", "--json").stdout)
    assert [(own["id"], own["game"], own["scores"], own["winners"]) for own in results] == [
        ("fri-1", "neom", [102, 97, 88], [0]),
        ("fri-2", "carcassonne", [81, 81], [0]),
        (7, "neom", [90, 90], [1]),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [("b;;Ann;1.200;", "total: This must be a whole"), ("b;;;1;", "names its player"), ("b;;Ann;1;maybe", "yes or no")],
)
def test_a_bad_row_of_totals_refuses_its_game_alone(score, write, row, message):
    sheet = write(f"Our club\nID;Game;Player;Total;Wins\na;Neom;Ann;\u22123;\n{row}\nc;;Bo;5;ja\n", "club.csv")
    first, bad, last = json_lines(score([], sheet, "--json").stdout)
    assert (first["scores"], bad["error"]["line"], last["scores"]) == ([-3], 4, [5]) and message in bad["error"][
        "message"
    ]


VALUES = st.recursive(st.none() | st.booleans() | st.integers(-2, 2) | st.text(max_size=2), st.lists, max_leaves=3)


@settings(max_examples=200)
@given(
    st.dictionaries(st.sampled_from(["format", "id", "rules", "players", "totals", "winners", "x"]), VALUES, max_size=2)
)
def test_totals_are_scored_only_if_they_follow_the_schema(changes):
    given_totals = totals(["Ann", "Bo"], [1, 2]) | changes
    if tilewright.score(given_totals)["status"] != "error":
        assert jsonschema.Draft202012Validator(json.loads((ROOT / "grammar/totals.schema.json").read_text())).is_valid(
            given_totals
        )
    else:
        assert changes


@pytest.mark.parametrize(
    "arguments",
    [
        ["-o", "in.jsonl"],
        ["--csv", "./in.jsonl"],
        ["-o", "x.pdf"],
        ["--json", "--csv", "-"],
        ["-o", "no/such/x.csv"],
        ["--explain", "--standings"],
    ],
)
def test_wrong_outputs_are_refused_and_the_input_is_kept(score, tmp_path, arguments):
    assert score([CLOSE], *arguments).returncode == 2
    assert [file.name for file in tmp_path.iterdir()] == ["in.jsonl"] and json_lines(
        (tmp_path / "in.jsonl").read_text()
    ) == [CLOSE]


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_leaves_the_old_file_and_no_traceback(tmp_path, write, jobs):
    write((json.dumps(CLOSE) + "\n") * 5000, "many.jsonl")
    write("old", "out.csv")
    words = [*TILEWRIGHT, "score", "many.jsonl", "--json", "--csv", "out.csv", "--jobs", jobs]
    words.append("--force")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*words, "--backend", "python"], cwd=tmp_path, start_new_session=True, **pipes) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)  # A terminal signals the whole process group.
        assert process.communicate()[1] == b"" and process.returncode == 130
    assert sorted(file.name for file in tmp_path.iterdir()) == ["many.jsonl", "out.csv"]
    assert (tmp_path / "out.csv").read_text() == "old"


def test_a_mixed_folder_gives_one_table_of_standings(score, write):
    write("rules: neom,,,\n" + (ROOT / "examples/cities.csv").read_text(), "club/cities.csv")
    write('Friday\n"Rules:",carcassonne+inns\n' + (ROOT / "examples/board.csv").read_text(), "club/board.csv")
    for name in ("club/a.json", "club/a - Copy.json"):
        write(json.dumps(CLOSE), name)
    write(json.dumps(CLOSE | {"players": 2}), "club/unnamed.json")
    done = score([], "club", "--standings", "--json", "--with", "village")
    ann = next(row for row in json_lines(done.stdout) if row["player"] == "Ann")
    assert {game: own["games"] for game, own in ann["by_game"].items()} == {"carcassonne": 2, "neom": 1}
    assert done.returncode == 0 and "these scores came before" in done.stderr and "1 game without names" in done.stderr


@pytest.mark.parametrize(
    ("rows", "outcomes"),
    [
        ("2026-03-01,1,neom,Ann,1|,,,Bo,2|2026-03-08,1,,Ann,3", ["2026-03-01 1", "2026-03-08 1"]),
        (",1,neom,Ann,1|,2,,Bo,2|,1,,Cy,3", ["several places", "has one player", "several places"]),
        (",1,neom,Ann,1|,,,Bo,2|,,neom,Cy,3", ["A new game seems to start"]),
        (",1,neom,Ann,", ["is missing"]),
        (",1,carcasonne,Ann,1", ["Did you mean `carcassonne`"]),
    ],
)
def test_games_in_a_sheet_of_totals_are_never_merged(score, write, rows, outcomes):
    sheet = write("date,id,game,player,score\n" + rows.replace("|", "\n"), "club.csv")
    for result, outcome in zip(json_lines(score([], sheet, "--json").stdout), outcomes, strict=True):
        assert outcome in str(result.get("error") or result.get("warnings") or result["id"])
