"""The commands `new` and `describe`, and the pytest plugin, help the author of a variant."""

import json
import subprocess
import sys

import pytest
from support import command


@pytest.mark.parametrize("game", ["carcassonne", "neom"])
def test_a_new_variant_passes_its_example_and_is_never_overwritten(tmp_path, game):
    assert command("new", "my_rule", "--for", game, cwd=tmp_path).returncode == 0
    assert command("test", "./my_rule.rules", cwd=tmp_path).stdout.endswith("1 passed, 0 failed\n")
    assert "exists already" in command("new", "my_rule", "--for", game, cwd=tmp_path).stderr


def test_a_new_package_is_a_plugin(tmp_path, installed):
    command("new", "my_rule", "--for", "carcassonne", "--package", cwd=tmp_path)
    assert 'my_rule = "tilewright_my_rule"' in (tmp_path / "tilewright-my-rule/pyproject.toml").read_text()
    env = installed("tilewright_my_rule", folder=tmp_path / "tilewright-my-rule")
    assert command("test", "my_rule", env=env).stdout.endswith("1 passed, 0 failed\n")


def test_a_game_without_a_starter_gets_a_general_one(write, tmp_path, installed):
    write("game bare for 3 players\n  flow game\n  flow ending\n", "bare.rules")
    write(
        f"import tilewright\n@tilewright.hookimpl\ndef tilewright_rules(): return [{str(tmp_path / 'bare.rules')!r}]",
        "bare.py",
    )
    command("new", "extra", "--for", "bare", cwd=tmp_path, env=installed("bare"))
    assert command("test", "./extra.rules", cwd=tmp_path, env=installed("bare")).stdout.endswith("1 passed, 0 failed\n")


@pytest.mark.parametrize(
    ("name", "game", "message"),
    [("My Rule", "neom", "small letters"), ("village", "carcassonne", "installed already"), ("x", "noem", "`neom`")],
)
def test_new_refuses_what_would_not_work(tmp_path, name, game, message):
    done = command("new", name, "--for", game, cwd=tmp_path)
    assert done.returncode == 2 and message in done.stderr and not list(tmp_path.iterdir())


def test_describe_says_who_added_replaced_and_dropped_what():
    shown = command("describe", "carcassonne+inns+village.farmer_points=1").stdout
    for part in (
        "road_value.inn  added by inns",
        "replaced by village",
        "dropped by inns",
        "play.deploy",
        "= 1 (usually 2)",
    ):
        assert part in shown
    rules = {rule["name"]: rule for rule in json.loads(command("describe", "village", "--json").stdout)["rules"]}
    assert [change["by"] for change in rules["per_city"]["parts"][0]["changes"]] == ["village"]


def test_the_handout_has_the_numbers_in_play_and_keeps_text_as_text(variant):
    path = variant('"<script>alert(1)</script> für {n}"\nparameter n = 3')
    page = command("describe", f"carcassonne+dirt_road.points=7+{path}", "--html").stdout
    assert "It pays 7" in page and "An unfinished road scores as usual" in page
    assert "scores as usual" not in command("describe", "carcassonne+dirt_road.unfinished=true", "--html").stdout
    assert "&lt;script&gt;alert(1)&lt;/script&gt; f&#252;r 3" in page and "<script>" not in page


def test_pytest_collects_the_examples(variant, write, tmp_path):
    variant('example "right"\n  expect scores 0, 0\nexample "wrong"\n  expect scores 1, 0')
    write('ACTION=="add"', "udev.rules")
    done = subprocess.run([sys.executable, "-m", "pytest", "-q", "."], cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed, 1 passed" in done.stdout and "Expected the scores 1, 0, but they are 0, 0." in done.stdout
