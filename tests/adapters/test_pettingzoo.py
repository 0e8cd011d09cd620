"""Any rules work as a PettingZoo environment."""

import copy
import importlib.util
import pickle
import random
import re
import subprocess
import sys

import numpy as np
import pytest
import tilewright
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper
from support import slow
from tilewright._common.extras import install_command
from tilewright.adapters import openspiel, pettingzoo

CASES = [("carcassonne", 2), slow("carcassonne+house2004", 2), ("neom", 1), ("neom", 2), ("neom", 4), ("awkward", 2)]


def played_out(env, seed):
    """Plays a game. Returns each agent's total reward, and how the game ended."""
    env.reset(seed=seed)
    generator, totals, endings = random.Random(seed), dict.fromkeys(env.agents, 0.0), set()
    for agent in env.agent_iter():
        seen, reward, *ending, _ = env.last()
        totals[agent] += reward
        endings |= {tuple(ending)} if any(ending) else set()
        env.step(None if any(ending) else generator.choice(np.flatnonzero(seen["action_mask"])))
    return list(totals.values()), endings


# PettingZoo warns of every observation with a mask, unless the game is on a list of its own.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy", "ignore:Observation space for each agent probably")
@pytest.mark.parametrize(("name", "players"), CASES)
def test_pettingzoos_own_tests_pass(named, name, players, capsys):
    api_test(pettingzoo.env(players=players, **named(name)), num_cycles=1000)
    seed_test(lambda: pettingzoo.env(players=players, **named(name)))
    assert "Passed API test" in capsys.readouterr().out


def test_a_seed_gives_the_draws_of_new_game_and_fixes_the_games_after_it():
    def second_game(seed):
        env.reset(seed=seed)
        env.reset()
        return env.game.record()

    env = pettingzoo.env("neom", players=4)
    env.reset(seed=np.int64(7))
    assert env.game.record() == tilewright.load("neom").new_game(4, seed=7).record()
    assert env.game.record() != second_game(7) == second_game(7) != second_game(8)


def test_a_win_is_worth_1_and_the_rewards_add_up_to_0():
    env = pettingzoo.env("neom", players=3)
    totals, endings = played_out(env, 1)
    assert totals == [1.0 if player in env.game.winners else -0.5 for player in range(3)]
    assert endings == {(True, False)}


def test_a_shared_win_is_split(variant):
    tied = variant("drop road_value\ndrop city_value\ndrop monastery_value\ndrop per_city\nreplace tile.count with 1")
    env = pettingzoo.env(["carcassonne", tied], backend="python")
    assert played_out(env, 1)[0] == [0.0, 0.0]
    assert env.game.winners == [0, 1]


@pytest.mark.parametrize(("players", "reward"), [(1, None), (2, "score")])
def test_points_as_rewards_add_up_to_the_scores(players, reward):
    env = pettingzoo.env("carcassonne", players=players, reward=reward)
    assert played_out(env, 1)[0] == env.game.scores == tilewright.score(env.game.record())["scores"]


def test_a_game_is_truncated_at_the_limit():
    env = pettingzoo.env("carcassonne", max_steps=5)
    assert played_out(env, 1) == ([0.0, 0.0], {(False, True)})
    assert len([move for move in env.game.record()["moves"] if not move.startswith("draw")]) == 5
    with pytest.raises(ValueError, match="reset"):
        env.step(0)


def test_an_illegal_action_says_why_and_changes_nothing():
    env = pettingzoo.env("carcassonne")
    env.reset(seed=1)
    before = env.game.record()
    with pytest.raises(tilewright.IllegalMove, match=r"\(place 0,0 0\): A tile goes on an empty cell"):
        env.step(env.action_layout["place cell rotation"].where.start)
    for action in np.flatnonzero(env.last()[0]["action_mask"] == 0)[::7]:
        with pytest.raises(tilewright.IllegalMove):
            env.step(action)
    for action, message in [(-1, "count from 0 to 1472"), (1473, "count from 0"), (None, "whole"), (1.5, "whole")]:
        with pytest.raises(ValueError, match=message):
            env.step(action)
    assert env.game.record() == before


def test_pettingzoos_wrapper_turns_an_illegal_action_into_a_loss():
    env = TerminateIllegalWrapper(pettingzoo.env("carcassonne"), illegal_reward=-1)
    env.reset(seed=1)
    env.last()
    env.step(0)
    assert (env.rewards, all(env.terminations.values())) == ({"player_0": -1, "player_1": 0}, True)


def test_an_environment_can_be_pickled_in_the_middle_of_a_game():
    env = pettingzoo.env("neom", players=3)
    env.reset(seed=1)
    env.step(env.last()[0]["action_mask"].argmax())
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(30):
        seen = env.last()[0]
        assert all(np.array_equal(array, twin.last()[0][key]) for key, array in seen.items())
        env.step(seen["action_mask"].argmax())
        twin.step(seen["action_mask"].argmax())


def next_hands(env):
    """Returns what the first player is dealt in each of the next three games."""
    hands = []
    for _ in range(3):
        env.reset()
        hands.append(tuple(env.game.view(0)["zones"]["hand"][0]["tiles"]))
    return hands


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("has_played", [False, True])
def test_copies_of_an_unseeded_environment_play_different_games(copied, has_played):
    env, hands = pettingzoo.env("neom", players=4), set()
    if has_played:
        env.reset()
    for twin in (copied(env), copied(env), env):
        hands.update(next_hands(twin))
    assert len(hands) == 9


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_of_a_seeded_environment_repeat_its_games_until_they_get_seeds_of_their_own(copied):
    env = pettingzoo.env("neom", players=4)
    env.reset(seed=1)
    twin = copied(env)
    assert next_hands(twin) == next_hands(env)
    twin.reset(seed=2)
    assert len({*next_hands(twin), *next_hands(env)}) == 6


def test_rendering_shows_what_an_onlooker_sees(capsys):
    env = pettingzoo.env("carcassonne", render_mode="ansi")
    env.reset(seed=1)
    assert env.render().splitlines()[:5] == [
        "p1 to move at play.place",
        "p1: 0  p2: 0",
        "land:",
        f"{0:>10}",
        "    0   D^",
    ]
    played_out(env, 1)
    assert "follower of p1: " in env.render()

    pettingzoo.env("neom", players=3, render_mode="human").reset(seed=1)
    assert "hand of p1: 4 hidden" in capsys.readouterr().out

    env = pettingzoo.env("carcassonne", render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    env.step(env.last()[0]["action_mask"].argmax())
    last = env.render()
    assert (first.shape, first.dtype) == (last.shape, last.dtype) == ((600, 800, 3), np.uint8)
    assert (first != last).any()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 7}, "carcassonne is for 1 to 6 players, not 7"),
        ({"players": "two"}, "`players` must be a whole number"),
        ({"reward": "points"}, "Choose win or score"),
        ({"max_steps": 0}, "at least 1"),
        ({"render_mode": "svg"}, "Choose ansi, human or rgb_array"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        pettingzoo.env("carcassonne", **options)


def test_a_step_before_reset_is_refused():
    with pytest.raises(ValueError, match=r"Call `reset\(\)` first"):
        pettingzoo.env("carcassonne").step(0)


@pytest.mark.parametrize(("make", "extra"), [(pettingzoo.env, "pettingzoo"), (openspiel.load, "openspiel")])
def test_a_missing_extra_names_its_install_command(make, extra, monkeypatch):
    for package in ("pettingzoo", "pyspiel"):
        monkeypatch.setitem(sys.modules, package, None)
    assert importlib.util.find_spec("pyspiel") is None
    with pytest.raises(tilewright.TilewrightError, match=re.escape(install_command(extra))):
        make("carcassonne")


def test_nothing_is_imported_before_it_is_needed():
    code = "import sys, tilewright; tilewright.adapters.pettingzoo.env; print({'numpy', 'pyspiel'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
