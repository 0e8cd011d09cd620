"""Python programs can score batches and use the lab, with rules as text and with plain callables."""

import json
import pickle
import shutil
import subprocess
import sys

import pandas
import pytest
import tilewright
from support import DATA, ROOT, VILLAGE, command, json_lines, play_randomly, record

EXAMPLES = [ROOT / "examples" / name for name in ("games.jsonl", "totals.csv", "evening.txt")]
PURSE = (DATA / "purse.rules").read_text("utf-8")
HAMLET = """
    variant hamlet for carcassonne
      replace city_value.tiles with 2 when city.finished and count city.tiles == 2
    """
LUCKY = "variant lucky for purse\n  parameter extra = 4\n  add worth.lucky: extra when tile.points == 6\n"
SQUARED = """variant squared for purse
  function square(n: number) gives number
  replace worth.printed with square(tile.points)
"""
QUICK = {"games": 12, "seed": 1, "backend": "python", "jobs": 1}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DATA / "purse.rules", tmp_path)
    (tmp_path / "lucky.rules").write_text(LUCKY, "utf-8")


def test_results_go_into_pandas_as_the_csv_does():
    frame = pandas.DataFrame(tilewright.score_files(*EXAMPLES, add="village", backend="python").rows())
    command("score", *EXAMPLES, "--with", "village", "--csv", "out.csv", "--backend", "python")
    expected = pandas.read_csv("out.csv").drop(columns="error")
    pandas.testing.assert_frame_equal(frame, expected, check_like=True, check_dtype=False)
    assert len(pandas.DataFrame(tilewright.score_files(*EXAMPLES, backend="python"))) == len(set(frame["id"]))


def test_standings_are_those_of_the_command():
    printed = json_lines(command("score", *EXAMPLES, "--standings", "--json", "--backend", "python").stdout)
    assert tilewright.score_files(*EXAMPLES, backend="python").standings() == printed and printed


def test_showing_results_uses_none_up_and_names_stay_text(write):
    games = [record(VILLAGE, players=["<b>Ann", "Bo"], id=number) for number in range(40)]
    results = tilewright.score_files(write("\n".join(map(json.dumps, [5, *games])), "a.jsonl"), backend="python")
    page = results._repr_html_()
    assert "&lt;b&gt;Ann" in page and "<b>" not in page and "first 30 games" in page and "a.jsonl:1: " in page
    assert page == results._repr_html_() and [result["id"] for result in results] == [None, *range(40)]


def test_wrong_arguments_raise_at_once():
    for call in (
        lambda: tilewright.score_files("missing.jsonl"),
        lambda: tilewright.score_files(EXAMPLES),
        lambda: tilewright.score_files(*EXAMPLES, jobs=0),
        lambda: tilewright.simulate("./purse.rules", games=0),
        lambda: tilewright.simulate("./purse.rules", bots=[5, 6]),
        lambda: tilewright.simulate("./purse.rules", csv=True),
        lambda: tilewright.sweep("./purse.rules", vary={"lucky.extra": []}),
        lambda: tilewright.load("./purse.rules", functions=len),
    ):
        with pytest.raises(tilewright.TilewrightError) as caught:
            call()
        assert isinstance(caught.value, ValueError)
    with pytest.raises(tilewright.RulesError, match="village"):
        tilewright.score(record(), add="vilage")


@pytest.mark.parametrize(
    ("name", "rules", "keywords", "words", "column"),
    [
        ("simulate", ["./purse.rules"], {"bots": ["greedy", "random"]}, ["--bots", "greedy,random"], "win_rate"),
        ("compare", ["./purse.rules", "./purse.rules+./lucky.rules"], {"tiles": True}, ["--tiles"], "difference"),
        (
            "sweep",
            ["./purse.rules+./lucky.rules"],
            {"vary": {"lucky.extra": range(2)}},
            ["--vary", "lucky.extra=0..1"],
            "lucky.extra",
        ),
    ],
)
def test_the_lab_gives_what_its_commands_print(name, rules, keywords, words, column):
    result = getattr(tilewright, name)(*rules, **keywords, **QUICK)
    words = [name, *rules, *words, *(word for key, value in QUICK.items() for word in (f"--{key}", value))]
    assert result.as_dict() == json.loads(command(*words, "--json").stdout)
    assert f"{result}\n" == command(*words).stdout and "<table>" in result._repr_html_()
    assert pandas.api.types.is_numeric_dtype(pandas.DataFrame(result.rows())[column])


@pytest.mark.parametrize("rules", [HAMLET, ["carcassonne", HAMLET], f"carcassonne+inns+{HAMLET}"], ids=range(3))
def test_rules_can_be_text(rules, tmp_path):
    loaded = tilewright.load(rules, backend="python")
    game = loaded.new_game(manual_chance=True)
    for move in VILLAGE.split(";"):
        game.play(move)
    assert (
        game.scores == pickle.loads(pickle.dumps(game)).scores == [2, 0]
        and game.ledger[0]["terms"][0]["by"] == "hamlet"
    )
    assert tilewright.score(game.record(), rules=loaded, backend="python")["scores"] == [2, 0]
    assert tilewright.replay(game.record(), rules=loaded, backend="python").scores == [2, 0]
    assert not (tmp_path / "hamlet.rules").exists()


def test_text_is_added_like_any_variant_and_each_text_counts_for_itself(tmp_path):
    (tmp_path / "hamlet.rules").write_text("variant hamlet for carcassonne\n  add city_value.more: 50", "utf-8")
    for points in (2, 3):
        result = tilewright.score(record(VILLAGE), add=HAMLET.replace("with 2", f"with {points}"), backend="python")
        assert (result["scores"], result["before"]["scores"]) == ([points, 0], [4, 0])
    assert tilewright.compare([PURSE, LUCKY], [PURSE, LUCKY.replace("6", "5")], **QUICK).as_dict()["focus"] == ["lucky"]


def test_a_rules_string_of_several_lines_is_no_text():
    assert "carcassonne+river" in repr(tilewright.load("carcassonne\n+ river\n", "python"))


def test_a_mistake_in_text_has_its_line():
    with pytest.raises(tilewright.RulesError, match=r"hamlet\.rules:3:"):
        tilewright.load(HAMLET.replace("city.finished", "city.finish"))


def test_loaded_rules_keep_their_meaning_when_the_file_changes(tmp_path):
    loaded = tilewright.load("./purse.rules+./lucky.rules", backend="python")
    expected = tilewright.simulate(loaded, **QUICK).as_dict()
    (tmp_path / "lucky.rules").write_text(LUCKY.replace("= 4", "= 400"), "utf-8")
    assert tilewright.simulate(loaded, **QUICK).as_dict() == expected


def test_a_function_can_be_a_plain_callable(backend):
    def square(number):
        return number * number

    for functions, power in (([square], 2), ({"square": lambda number: pandas.Series([number**3])[0]}, 3)):
        game = tilewright.load([PURSE, SQUARED], backend, functions=functions).new_game(1, seed=1)
        while not game.is_over:
            game.play("keep")
        assert game.scores == [sum(points**power for points in range(1, 7))] == [sum(p["points"] for p in game.ledger)]
    with pytest.raises(tilewright.RulesError, match="`functions`"):
        tilewright.load([PURSE, SQUARED], backend)


def test_a_record_finds_the_functions_of_its_own_rules(tmp_path):
    (tmp_path / "squared.rules").write_text(SQUARED, "utf-8")
    functions = {"square": lambda number: 100}
    game = play_randomly(tilewright.load("./purse.rules+./squared.rules", "python", functions=functions).new_game(), 1)
    assert tilewright.score(game.record(), functions=functions, backend="python")["scores"] == game.scores


def test_a_bot_can_be_a_plain_callable():
    def greedy(game, player, random):
        return "swap"

    bots = [greedy, "greedy", lambda game, player, random: "keep"]
    result = tilewright.simulate(PURSE, players=3, bots=bots, **QUICK).as_dict()
    assert result["bots"] == ["greedy_2", "greedy", "lambda"] and result["bot_mean_scores"]["greedy_2"] == 6
    assert tilewright.load(PURSE, "python").new_game(seed=1).bot_move(greedy) == "swap"
    with pytest.raises(tilewright.TilewrightError, match="ZeroDivisionError"):
        tilewright.simulate(PURSE, bots=lambda *_: 1 / 0, **QUICK)


def test_a_plain_script_can_use_processes_with_its_own_callables(write):
    script = f"""
import tilewright
print("started")
bonus = 7
def hasty(game, player, random):
    return random.choice(game.legal_moves(player))
options = dict(bots=hasty, functions={{"square": lambda n: n + bonus}}, games=40, seed=1, backend="python")
one, two = (tilewright.simulate({[PURSE, SQUARED]!r}, jobs=jobs, **options).as_dict() for jobs in (1, 2))
print(one == two, len(list(tilewright.score_files({str(EXAMPLES[0])!r}, jobs=2, backend="python"))))
"""
    done = subprocess.run([sys.executable, write(script, "script.py")], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("started\nTrue 3\n", "")
