"""The example program learns a game by playing it."""

import re
import runpy
import sys

import pytest
from support import ROOT


@pytest.fixture
def learn(monkeypatch, capsys):
    """Runs the example. Returns its win rate and the ends of that rate's interval, before and after learning."""

    def learn(games, test_games):
        monkeypatch.setattr(sys, "argv", f"learner carcassonne --games {games} --test-games {test_games}".split())
        runpy.run_path(str(ROOT / "examples/learner.py"), run_name="__main__")
        lines = capsys.readouterr().out.splitlines()
        return [[float(rate) for rate in re.findall(r"(\d+\.\d)%", line)] for line in lines]

    return learn


def test_the_learner_reports_its_win_rate_before_and_after_learning(learn):
    before, after = learn(games=2, test_games=2)
    assert all(low <= rate <= high and low < high for rate, low, high in (before, after))


@pytest.mark.slow
def test_the_learner_comes_to_beat_random_play(learn):
    (_, low_before, high_before), (_, low_after, _) = learn(games=80, test_games=40)
    assert low_before < 50 < high_before
    assert low_after > 50
