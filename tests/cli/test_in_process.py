"""The tests call commands in their own process, and must see what a real process would show."""

import json
import sys
from pathlib import Path

import pytest
from support import VILLAGE, command, command_in_subprocess, record
from tilewright._cli import app

GOOD, BAD = (json.dumps(record(moves, players=["Zoë", "Bo"])) for moves in (VILLAGE, "place 9,9 0"))


@pytest.mark.parametrize(
    ("words", "stdin", "status"),
    [
        ("score - --with pass_right --backend python", GOOD, 0),
        ("score - --csv - --backend python", f"{GOOD}\n{BAD}", 1),
        ("simulate --games many", "", 2),
    ],
    ids=["a warning", "a refusal", "wrong usage"],
)
def test_a_command_gives_the_same_status_and_output_either_way(tmp_path, words, stdin, status):
    here, there = (run(*words.split(), stdin=stdin, cwd=tmp_path) for run in (command, command_in_subprocess))
    assert (here.returncode, here.stdout, here.stderr) == (status, there.stdout, there.stderr)
    assert there.returncode == status


def test_a_crash_fails_the_test_and_leaves_the_process_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(app, "app", lambda **_: 1 / 0)
    before = Path.cwd(), sys.argv, sys.stdin, sys.stdout, sys.stderr
    with pytest.raises(ZeroDivisionError):
        command("list", cwd=tmp_path)
    assert (Path.cwd(), sys.argv, sys.stdin, sys.stdout, sys.stderr) == before
