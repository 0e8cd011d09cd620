"""The commands `compare` and `sweep` find the true differences, and report them."""

import csv
import html
import re
import shlex

import pytest
from support import command, json_lines, slow

QUICK = ("--games", 40, "--seed", 1, "--jobs", 1)


def by_name(rows, key="name"):
    return {row[key]: row for row in rows}


def test_differences_and_usage_are_those_worked_out_by_hand(purse, result, backend):
    found = result("compare", purse, f"{purse}+lucky.rules", *QUICK, backend=backend)
    metrics = by_name(found["metrics"])
    assert [metrics["mean_score"][key] for key in ("a", "b", "difference", "low", "high")] == [12, 14, 2, 2, 2]
    assert [metrics[name]["verdict"] for name in ("mean_score", "points_kept", "game_length")] == ["changed"] * 2 + [
        "same"
    ]
    assert {"margin", "win_rate_p1", "win_rate_p2", "draws", "lead_changes", "edge_points"} < set(metrics)
    usage = by_name(found["b"]["usage"], "rule")
    assert [usage["worth.lucky"][key] for key in ("used", "games_used", "points", "line")] == [1, 1, 4, 3]
    keep, swap = (
        by_name([row for row in found["b"]["usage"] if row["kind"] == "action"], "rule")[n] for n in ("keep", "swap")
    )
    assert keep["available"] == swap["available"] == keep["used"] + swap["used"] == 6
    assert keep["points"] + swap["points"] == 28 and 2 < swap["used"] < 3
    assert found["summary"][0].startswith("The mean score rose from 12.00 to 14.00") and not found["warnings"]


@pytest.mark.slow
def test_the_village_lowers_the_mean_score(result):
    pytest.importorskip("llvmlite")
    found = result("compare", "carcassonne", "carcassonne+village", "--games", 100, "--seed", 1, backend="native")
    row = by_name(found["metrics"])["mean_score"]
    assert row["low"] < row["difference"] < row["high"] < 0 and row["verdict"] == "changed"
    assert any(row["games_needed"] > 100 for row in found["metrics"] if row["verdict"] == "noise")


def test_a_rule_that_never_fires_is_warned_of(purse, variant):
    variant("add worth.never: 1 when tile.points == 7", "idle", "purse")
    variant("action bow at decide:\n  player scores -1", "polite", "purse")
    shown = command("compare", purse, f"{purse}+idle.rules", *QUICK, "--backend", "python").stdout
    assert "Nothing changed" in shown and "Warning: `idle` never fired in 40 games" in shown
    shown = command("compare", purse, f"{purse}+polite.rules", *QUICK, "--backend", "python").stdout
    assert "`bow` of `polite`, line 2, was never used, although it was legal" in " ".join(shown.split())


def test_games_that_do_not_end_are_counted_and_left_out(purse, result):
    found = result("compare", purse, f"{purse}+lucky.rules", *QUICK, "--max-moves", 5)
    assert found["b"]["truncated"] == 40 and "mean_score" not in by_name(found["metrics"])
    assert "40 of 40 games did not end within 5 moves" in found["warnings"][-1]


def test_rows_and_records_agree_with_the_findings(purse, result, tmp_path):
    files = ("--csv", "games.csv", "--records", "games.jsonl")
    found = result("compare", purse, f"{purse}+lucky.rules", *QUICK, "--bots", "greedy,random", *files)
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    scored = json_lines(command("score", "games.jsonl", "--json", "--backend", "python").stdout)
    assert [[int(row["p1_score"]), int(row["p2_score"])] for row in rows] == [game["scores"] for game in scored]
    assert [row["p1_bot"] for row in rows[:4]] == ["greedy", "greedy", "random", "random"]
    assert sum(sum(game["scores"]) for game in scored[1::2]) / 80 == by_name(found["metrics"])["mean_score"]["b"]


@pytest.mark.slow
def test_a_sweep_compiles_once_for_all_its_values(purse, result, tmp_path):
    def compiled(values):
        cache = tmp_path / f"cache {values}"
        found = result(
            "sweep",
            f"{purse}+lucky.rules",
            "--vary",
            f"lucky.extra={values}",
            *QUICK,
            backend="native",
            env={"TILEWRIGHT_CACHE": str(cache)},
        )
        return found, sum(b"tw_begin" in file.read_bytes() for file in cache.rglob("*") if file.is_file())

    pytest.importorskip("llvmlite")
    (found, many), (_, one) = compiled("0..2,10"), compiled("1")
    assert [by_name(side["metrics"])["mean_score"]["difference"] for side in found["sides"][1:]] == [-2, -1.5, -1, 3]
    assert many == one > 0


@pytest.mark.parametrize(
    ("values", "message"),
    [("lucky.extra", "cannot read"), ("lucky.extra=1..99", "at most 60"), ("lucky.exta=1", "Did you mean `extra`")],
)
def test_a_bad_sweep_is_refused(purse, values, message):
    done = command("sweep", f"{purse}+lucky.rules", "--vary", values, "--backend", "python")
    assert done.returncode == 2 and message in done.stderr


@pytest.mark.slow
def test_the_table_of_tiles_counts_players(result):
    pytest.importorskip("llvmlite")
    (side,) = result("sweep", "neom", "--players", 3, "--bots", "random", *QUICK, backend="native")["sides"]
    tiles = by_name(side["tiles"], "tile")
    starts = [tiles[name] for name in ("woodland", "stone_hill", "coal_seam", "ore_ridge", "oil_seep", "gas_marsh")]
    assert sum(row["built"] for row in starts) == 120
    assert sum(row["built"] * row["win_rate"] for row in starts) == pytest.approx(40)
    assert tiles["quarry"]["offered"] > 40 >= tiles["quarry"]["picked"] > tiles["quarry"]["built"] > 0
    assert all(row["low"] <= row["win_rate"] <= row["high"] for row in tiles.values() if row["built"])
    assert tiles["casino"]["offered"] == 0


@pytest.mark.parametrize(
    "start",
    [
        "compare ./purse.rules ./purse.rules+<b>.rules",
        slow("sweep ./purse.rules+<b>.rules --vary lucky.extra=1..3"),
        slow("sweep ./purse.rules+<b>.rules"),
    ],
)
def test_a_report_stands_alone_and_says_how_to_repeat_it(purse, result, tmp_path, start):
    name = "&amp;$x$"
    (tmp_path / f"{name}.rules").write_text((tmp_path / "lucky.rules").read_text() + "  # <script>\n")
    found = result(*start.replace("<b>", name).split(), "--games", 10, "--jobs", 1, "--report", "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "<script" not in page and "# &lt;script&gt;" in page and f"{name}.rules" not in page
    assert not re.search(r'(src|href)="[^#]|url\([^#]', page)
    assert page.count("<figure><svg") >= 4 and page.count("<h3>Game ") == 3
    again = shlex.split(html.unescape(re.search("<pre>tilewright (.*)</pre>", page)[1]))
    assert result(*again) == found
