"""These fixtures give the lab's tests a small game, and run commands on it."""

import json
import shutil

import pytest
from support import DATA, command


@pytest.fixture
def purse(tmp_path, monkeypatch, variant):
    """Puts a game that can be worked out by hand, and a variant of it, in the working directory."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(DATA / "purse.rules", tmp_path)
    variant("parameter extra = 4\nadd worth.lucky: extra when tile.points == 6", "lucky", "purse")
    return "./purse.rules"


@pytest.fixture
def result():
    def result(*arguments, backend="python", **more):
        done = command(*arguments, "--json", "--backend", backend, **more)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return result
