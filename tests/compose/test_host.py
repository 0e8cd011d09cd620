import json

import pytest
from support import ROOT, VILLAGE, command, json_lines, record

PLUGIN = """
    import pathlib, tilewright

    @tilewright.hookimpl
    def tilewright_rules():
        return [pathlib.Path(__file__).with_name("mine.rules")]
"""


def test_a_strangers_plugin_is_found_by_its_entry_point_and_a_broken_one_harms_no_other(write, variant, installed):
    variant("add city_value.more: 1")
    write(PLUGIN, "stranger.py")
    write("raise RuntimeError('out of order')", "broken.py")
    env = installed("broken", "stranger")

    batch = "\n".join(json.dumps(record(VILLAGE, rules)) for rules in ("carcassonne", "carcassonne+mine"))
    results = json_lines(command("score", "-", "--json", "--backend", "python", stdin=batch, env=env).stdout)
    assert [result["scores"] for result in results] == [[4, 0], [5, 0]]
    listed = command("list", env=env)
    assert "+mine" in listed.stdout and "`broken` did not load (RuntimeError: out of order)" in listed.stderr


def test_the_example_package_adds_a_variant_and_a_function(installed, backend):
    env = installed("tilewright_landmarks", folder=ROOT / "examples/tilewright-landmarks")
    assert command("test", "landmarks", "--backend", backend, env=env).stdout.endswith("2 passed, 0 failed\n")
    assert "This calls Python" in command("describe", "landmarks", env=env).stdout


FUNCTIONS = """
    import tilewright

    def probe(player, tile, cells, ripe):
        assert (tile, cells, ripe) == ("E", [[0, 0], [0, -1]], True)
        return [10, "ten"][player]

    @tilewright.hookimpl
    def tilewright_functions():
        return {"probe": probe}
"""
CALLING = """
    function probe(player, tile, cells: list of cell, ripe: truth) gives number
    add city_value.probed: probe(active, tile, land.cell, city.finished)
"""


def test_a_function_gets_plain_values_and_its_failures_name_the_line(write, variant, installed, backend):
    write(FUNCTIONS, "prober.py")
    batch = [record(VILLAGE), record(VILLAGE, setup=["turn p2"]), record(VILLAGE.replace("E", "D"))]
    arguments = ["score", "-", "--json", "--explain", "--with", variant(CALLING), "--backend", backend]
    good, text, raising = json_lines(command(*arguments, stdin=json.dumps(batch), env=installed("prober")).stdout)
    assert good["scores"] == [14, 0]
    assert "mine.rules:2:3: The function `probe` gave 'ten', not a whole number" in text["error"]["message"]
    assert "failed: AssertionError" in raising["error"]["message"] and raising["error"]["move"] == 3


@pytest.mark.parametrize("name", ["probe", "eval"])
def test_rules_can_call_only_what_a_plugin_offers(variant, mistakes, name):
    assert "No plugin offers" in mistakes("carcassonne", variant(f"function {name} gives number"))[0].message


IMPORTER = """
    import tilewright

    def read(data):
        for line in data.decode().splitlines():
            if line == "no":
                raise tilewright.RecordError("Line 2 says no.")
            yield {"format": 1, "rules": "carcassonne", "players": int(line), "moves": []}

    @tilewright.hookimpl
    def tilewright_importers():
        return {".count": read}
"""


def test_an_importer_reads_its_files_and_its_failures_are_named(write, installed):
    write(IMPORTER, "counter.py")
    write(IMPORTER.replace(".count", ".json"), "greedy.py")
    files = [write(text, f"{name}.COUNT") for name, text in {"a": "1\n3", "b": "2\nno", "c": "x"}.items()]
    env = installed("counter", "greedy")
    results = json_lines(command("score", *files, "--json", "--backend", "python", env=env).stdout)
    assert [(one["id"], len(one["players"])) for one in results[:3]] == [
        ("a.COUNT", 1),
        ("a.COUNT#2", 3),
        ("b.COUNT", 2),
    ]
    assert results[3]["error"]["message"] == "Line 2 says no."
    assert "plugin `counter` failed (ValueError" in results[4]["error"]["message"]
    assert "the suffix `.json` is taken" in command("list", env=env).stderr
