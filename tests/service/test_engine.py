"""The command `engine` answers each line of JSON with one line."""

import io
import json
import shutil
import subprocess
import sys

import pytest
import tilewright
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, command, json_lines
from tilewright._service.lines import answer_lines
from tilewright._service.operations import OPERATIONS
from tilewright._service.service import Service


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
@pytest.mark.parametrize("rules", ["carcassonne+village", "neom"])
def test_the_node_client_plays_a_whole_game(rules):
    words = ["node", ROOT / "examples/engine-client.mjs", rules, sys.executable, "-m", "tilewright", "engine"]
    played = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)
    result = tilewright.score(played["record"], backend="python")
    assert (result["status"], result["scores"]) == ("finished", played["scores"])


def test_each_line_gets_one_answer_whatever_it_holds():
    lines = [
        "{oops",
        "[1]",
        '{"id": 1}',
        '{"id": "a", "op": "veiw"}',
        "",
        "x" * 4_000_001,
        '{"id": NaN}',
        '{"id": 1e999}',
    ]
    lines += [
        '{"meta": ' + "[" * 99 + "]" * 99 + "}",
        '\ufeff{"id": 2, "op": "create", "rules": "neom", "players": 3.0}\r',
    ]
    done = command("engine", stdin="\n".join(lines))
    assert "Infinity" not in done.stdout
    *bad, good = json_lines(done.stdout)
    assert [own["error"]["code"] for own in bad] == ["invalid"] * 3 + ["unknown", "too_large"] + ["invalid"] * 3
    assert (bad[3]["id"], good["id"], len(good["result"]["seats"])) == ("a", 2, 3) and "`view`" in bad[3]["error"][
        "message"
    ]


WORDS = [
    "carcassonne",
    "pass",
    "place 0,1 0",
    "draw E",
    "random",
    "E",
    "png",
    "",
    "\ud800",
    "\0",
    "a+b",
    "x.y=1",
    "0.1",
]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 7)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["format", "rules", "players", "moves"]), inner)
    ),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def running():
    service = Service(backend="python")
    return service, service.call("create", {"rules": "carcassonne"})


@settings(max_examples=400)
@given(st.sampled_from(sorted(OPERATIONS.keys() - {"delete", "rules"})), st.data())
def test_any_request_gets_an_answer(running, name, data):
    service, made = running
    own = {"game": made["game"], "token": made["host"], "player": 0}
    own |= {
        "position": service.call("moves", own)["position"],
        "rules": "carcassonne",
        "records": [],
        "move": "pass",
        "at": 0,
        "tile": "E",
    }
    fields = list(OPERATIONS[name].fields)
    request = {key: own[key] for key in fields if key in own} | data.draw(
        st.dictionaries(st.sampled_from(fields), VALUES, max_size=2)
    )
    answers = io.StringIO()
    answer_lines(service, io.BytesIO(json.dumps({"op": name, **request}).encode()), answers)
    assert json.loads(answers.getvalue()).keys() & {"result", "error"}
