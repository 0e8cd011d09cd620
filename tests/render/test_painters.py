"""A plugin can paint parts of a picture, and is named when it fails."""

import json
import re

import pytest
from support import DATA, ROOT, command, record, slow

PLUGIN = """
    import json, tilewright

    @tilewright.hookimpl
    def tilewright_painters(game):
        if game == "{game}":
            return {parts}
"""


@pytest.fixture
def painted(write, installed, tmp_path):
    """Draws a game's tiles with a stranger's plugin installed."""

    def painted(parts, game="odd", rules=DATA / "odd.rules"):
        write(PLUGIN.format(game=game, parts=parts), "stranger.py")
        done = command("tiles", rules, "-o", tmp_path / "tiles.svg", "--force", env=installed("stranger"))
        return (tmp_path / "tiles.svg").read_text("utf-8") if done.returncode == 0 else done.stderr

    return painted


def test_a_painter_gets_plain_data_and_what_it_leaves_stays_plain(painted):
    picture = painted("""{
        "face": lambda tile: f"<desc><![CDATA[{json.dumps(tile)}]]></desc>",
        "fact willow": "", "fact bonus": lambda fact: None, "fact gold": lambda fact: f"<desc>{fact}</desc>"}""")
    tile = json.loads(re.search(r"CDATA\[(.*?)\]\]></desc>", picture)[1])
    assert tile.keys() == {"id", "name", "rotation", "facts", "effects", "segments"}
    wood = tile["segments"][-1]
    assert wood.keys() == {"kind", "ports", "facts", "point", "path", "edge", "along", "meets", "room"}
    assert (tile["name"], wood["ports"], wood["facts"]) == ("Deep <wood>", ["N", "W"], {"gold": 2})
    assert ">willow<" not in picture and ">bonus<" in picture and "{'name': 'gold', 'value': 2}" in picture


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ('{"segment rail": lambda s, t: 1 / 0}', "to paint `segment rail` of the tile a (ZeroDivisionError"),
        slow('{"ground": "<rect>"}', "not well-formed XML"),
        slow('{"ground": lambda tile: 7}', "it gave 7, not SVG text or None"),
        slow('{"segmnet rail": ""}', "a picture has no part `segmnet rail`"),
        ("missing", "to offer its art for odd (NameError"),
    ],
)
def test_a_failing_painter_is_named(painted, parts, message):
    error = painted(parts)
    assert error.startswith("The plugin `stranger` failed ") and message in error


@pytest.mark.slow
def test_two_painters_clash_only_over_a_part_that_is_needed(painted):
    assert painted('{"segment river": ""}', "carcassonne", "carcassonne").startswith("<svg")
    assert "each paint `segment river`" in painted('{"segment river": ""}', "carcassonne", "carcassonne+river")


def test_a_broken_painter_does_not_stop_scoring(write, installed):
    write(PLUGIN.format(game="carcassonne", parts="missing"), "stranger.py")
    done = command("score", "-", "--backend", "python", stdin=json.dumps(record()), env=installed("stranger"))
    assert done.returncode == 0


def test_the_manuals_painter_paints_the_manuals_game(write, installed, tmp_path):
    def last_block(page, kind, start):
        return re.findall(rf"```{kind}\n({start}.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)[-1]

    write(last_block("pictures.md", "python", "import"), "stranger.py")
    rules = write(last_block("new-game.md", "rules", "game"), "brooks.rules")
    command("tiles", rules, "-o", tmp_path / "tiles.svg", env=installed("stranger"))
    picture = (tmp_path / "tiles.svg").read_text("utf-8")
    assert "steelblue" in picture and "darkgreen" in picture
