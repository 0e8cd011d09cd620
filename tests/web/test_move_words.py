"""The table words a move as the server does, but with the names of tiles in place of their ids."""

import json
import shutil
import subprocess

import pytest
from support import ROOT
from tilewright._runtime.views.options import label_of

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed.")

PLAYERS = ["Ann", "Bo"]
SCRIPT = """
import { moveWords } from "./board/move-buttons.js";
const { move, players, names } = JSON.parse(process.argv[2]);
process.stdout.write(moveWords(move, { view: { players }, pieces: { tileName: (id) => names[id] } }));
"""


def argument(kind, text, /, value=None, **more):
    return {"name": "it", "type": kind, "text": text, "value": text if value is None else value, **more}


@pytest.fixture
def words_of(tmp_path):
    folder = shutil.copytree(ROOT / "engine/tilewright/_web/table", tmp_path / "table")
    (folder / "package.json").write_text('{"type": "module"}', "utf-8")
    (folder / "words_of.js").write_text(SCRIPT, "utf-8")

    def words_of(action, arguments, names):
        move = {"action": action, "arguments": arguments, "label": label_of(action, arguments, PLAYERS)}
        given = json.dumps({"move": move, "players": PLAYERS, "names": names})
        return subprocess.check_output(["node", folder / "words_of.js", given], encoding="utf-8")

    return words_of


def test_every_type_of_argument_is_worded_as_by_the_server(words_of):
    arguments = [
        argument("tile", "T1"),
        argument("cell", "0,-1", [0, -1]),
        argument("rotation", "0", 0),
        argument("rotation", "90", 90),
        argument("segment", "N", kind="main_road"),
        argument("segment", "cloister", kind="cloister"),
        argument("player", "p2", 1),
        argument("number", "0", 0),
        argument("truth", "yes", True),
        argument("name", "iron_ore"),
    ]
    assert words_of("build_up", arguments, {"T1": "T1"}) == label_of("build_up", arguments, PLAYERS)


@pytest.mark.parametrize(
    ("action", "arguments", "words"),
    [
        ("sell_mill", [argument("tile", "mill")], "Sell mill Old mill"),
        ("buy", [argument("number", "12", 12), argument("tile", "1")], "Buy 12 Farm"),
        ("give", [argument("player", "p1", 0), argument("tile", "A")], "Give Ann Abbey"),
        ("swap", [argument("tile", "A"), argument("tile", "A")], "Swap Abbey Abbey"),
    ],
)
def test_an_id_that_is_also_another_word_of_the_label_is_replaced_only_as_the_tile(words_of, action, arguments, words):
    assert words_of(action, arguments, {"mill": "Old mill", "1": "Farm", "A": "Abbey"}) == words
