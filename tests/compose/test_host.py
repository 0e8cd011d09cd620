import json

from support import VILLAGE, command, json_lines, record

PLUGIN = """
    import pathlib, tilewright

    @tilewright.hookimpl
    def tilewright_rules():
        return [pathlib.Path(__file__).with_name("mine.rules")]
"""


def test_a_strangers_plugin_is_found_by_its_entry_point_and_a_broken_one_harms_no_other(write, variant, tmp_path):
    variant("add city_value.more: 1")
    write(PLUGIN, "stranger.py")
    write("raise RuntimeError('out of order')", "broken.py")
    write("Metadata-Version: 2.1\nName: stranger\nVersion: 1\n", "stranger-1.dist-info/METADATA")
    write("[tilewright]\nbroken = broken\nstranger = stranger\n", "stranger-1.dist-info/entry_points.txt")
    env = {"PYTHONPATH": str(tmp_path)}

    batch = "\n".join(json.dumps(record(VILLAGE, rules)) for rules in ("carcassonne", "carcassonne+mine"))
    results = json_lines(command("score", "-", "--json", "--backend", "python", stdin=batch, env=env).stdout)
    assert [result["scores"] for result in results] == [[4, 0], [5, 0]]
    listed = command("list", env=env)
    assert "+mine" in listed.stdout and "`broken` did not load (RuntimeError: out of order)" in listed.stderr
