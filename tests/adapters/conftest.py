"""These fixtures name the rules that the adapters are tested with."""

import re
from importlib.util import find_spec

import pytest
from support import DATA, ROOT

collect_ignore_glob = [] if find_spec("pettingzoo") and find_spec("pyspiel") else ["test_*.py"]


@pytest.fixture(scope="session")
def named(tmp_path_factory):
    """Turns the short name of a case into keywords. Rules that are seldom used get no native compile."""
    brooks = tmp_path_factory.mktemp("adapters") / "brooks.rules"
    brooks.write_text(
        re.search(r"```rules\n(.*?)```", (ROOT / "docs/new-game.md").read_text("utf-8"), re.S)[1], "utf-8"
    )
    loose = {path.stem: ["carcassonne", "inns", path] for path in (ROOT / "examples/variants").glob("*.rules")}
    loose |= {"brooks": brooks, "awkward": DATA / "awkward.rules"}

    def named(name):
        return {"rules": loose[name], "backend": "python"} if name in loose else {"rules": name}

    return named
