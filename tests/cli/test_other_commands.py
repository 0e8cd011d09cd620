"""The commands `simulate`, `check`, `test` and `list` do their jobs, and every command has help."""

import json

import pytest
from support import command, json_lines
from tilewright._cli.app import app


def simulate(*arguments):
    return command("simulate", "carcassonne", "--games", 24, "--json", *arguments)


@pytest.mark.both_backends
def test_a_seed_gives_the_same_games_for_any_jobs_and_back_end(backend, tmp_path):
    expected = json.loads(simulate("--seed", 3, "--backend", "python").stdout)
    assert json.loads(simulate("--seed", 3, "--backend", backend, "--jobs", 2).stdout) == expected
    assert json.loads(simulate("--seed", 4, "--backend", backend).stdout)["mean_scores"] != expected["mean_scores"]
    assert expected["games"] == 24 and sum(expected["win_rates"]) == pytest.approx(1)
    assert expected["bot_win_rates"] == {"random": 1}

    path = tmp_path / "games.jsonl.gz"
    assert json.loads(simulate("--seed", 3, "--backend", backend, "--records", path).stdout) == expected
    results = json_lines(command("score", path, "--json", "--backend", backend).stdout)
    assert [sum(result["scores"][seat] for result in results) / 24 for seat in (0, 1)] == expected["mean_scores"]


def test_a_game_that_does_not_end_is_reported_as_truncated():
    assert json.loads(simulate("--max-moves", 10, "--backend", "python").stdout)["truncated"] == 24


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", 9], "1 to 6 players"),
        (["--bots", "randon"], "Did you mean `random`?"),
        (["--bots", "random,random,random"], "3 bots for 2 players"),
        (["--records", "no/such/folder/x.jsonl"], "Cannot write"),
    ],
)
def test_simulate_refuses_wrong_usage(arguments, message):
    done = simulate("--backend", "python", *arguments)
    assert done.returncode == 2 and message in done.stderr


def test_check_shows_the_line_and_a_suggestion(variant):
    path = variant("replace city_value.tile with 1")
    done = command("check", path)
    assert done.returncode == 2
    assert done.stderr.splitlines()[:3] == [
        f"{path}:2:11: There is no rule called `city_value.tile`. Did you mean `city_value.tiles`?",
        "      replace city_value.tile with 1",
        "              ^",
    ]
    assert json.loads(command("check", path, "--json").stdout)["errors"][0]["column"] == 11


def test_a_lone_variant_brings_its_game_and_what_it_needs(variant):
    done = command("check", variant("needs river"))
    assert done.returncode == 0 and "carcassonne+mine+river" in done.stdout


def test_a_failed_example_shows_both_values_and_the_ledger(variant):
    body = """
        example "right"
          play draw E; place 0,-1 180; follower S
          expect scores 4, 0
        example "wrong score"
          play draw E; place 0,-1 180; follower S
          expect scores 5, 0
        example "wrong claim"
          expect that count bag is 70
        example "wrong refusal"
          expect refusal edges of draw E
        example "illegal move"
          play draw E; place 0,-1 0
          expect scores 0, 0
        example "no expectation"
          play draw E
    """
    done = command("test", variant(body))
    assert done.returncode == 1 and done.stdout.endswith("1 passed, 5 failed\n")
    for part in (
        "mine.rules:7:5: Expected the scores 5, 0, but they are 4, 0.",
        "city_value.tiles = 4",
        "the two sides are 71 and 70",
        "`draw E` is legal",
        "mine.rules:13:18: move 2 (place 0,-1 0): The field at 0,-1 would touch a city",
        "expects nothing",
    ):
        assert part in done.stdout


def test_the_examples_are_reported_as_json(variant):
    done = command("test", variant('example "right"\n  expect scores 0, 0'), "--json", "--backend", "python")
    assert done.returncode == 0 and [example["title"] for example in json.loads(done.stdout)["examples"]] == ["right"]


def test_list_shows_games_variants_and_parameters():
    assert "+village.farmer_points=2" in command("list").stdout
    listed = json.loads(command("list", "--json").stdout)
    assert {"river", "inns", "traders", "village"} <= {variant["name"] for variant in listed["variants"]}


@pytest.mark.parametrize("name", [own.name or own.callback.__name__ for own in app.registered_commands])
def test_every_command_has_help_with_an_example(name):
    assert f"Example: tilewright {name}" in command(name, "--help").stdout


def test_check_warns_of_a_misspelt_parameter_in_a_description(variant):
    done = command("check", variant('"Take {gian} points."\nparameter gain = 1'))
    assert "no parameter `gian` to fill in. Did you mean `gain`?" in done.stdout + done.stderr
