"""Any rules work as an OpenSpiel game."""

import copy
import gc
import json
import pickle
import random
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
import tilewright
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import ismcts, mcts
from support import slow
from tilewright.adapters import openspiel

CASES = [
    ("carcassonne", 2),
    slow("carcassonne+house2004", 2),
    ("neom", 1),
    ("neom", 2),
    slow("neom", 4),
    ("awkward", 2),
]


def played(state, seed, steps=100_000, bot=None):
    generator = random.Random(seed)
    while steps and not state.is_terminal():
        is_bots = bot and state.current_player() == 1
        state.apply_action(bot.step(state) if is_bots else generator.choice(state.legal_actions()))
        steps -= 1
    return state


@pytest.mark.parametrize(("name", "players"), CASES)
def test_openspiels_own_test_passes(named, name, players):
    game = openspiel.load(players=players, **named(name))
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert game.num_players() == players


@pytest.mark.slow
def test_ismcts_plays_a_whole_game_with_hidden_hands_and_moves_made_at_once():
    game, generator = openspiel.load("neom", players=3), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, generator), 1.0, 3, random_state=generator)
    state = played(game.new_initial_state(), 1, bot=bot)
    result = tilewright.score(state.game.record())
    assert result["status"] == "finished"
    assert [player for player, value in enumerate(state.returns()) if value > 0] == result["winners"]


def test_mcts_plays_a_game_without_secrets():
    game, generator = openspiel.load("carcassonne"), np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 1.0, 2, mcts.RandomRolloutEvaluator(1, generator), random_state=generator)
    assert played(played(game.new_initial_state(), 1, steps=140), 1, bot=bot).game.is_over


def test_the_mcts_that_is_written_in_cpp_plays_through_step_with_policy():
    game = openspiel.load("carcassonne")
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 1.0, 3, 100, False, 1, False)
    state, searches = played(game.new_initial_state(), 1, steps=140), 0
    while not state.is_terminal():
        searches += not state.is_chance_node()
        state.apply_action(state.legal_actions()[0] if state.is_chance_node() else bot.step_with_policy(state)[1])
    assert searches > 10 and tilewright.score(state.game.record())["status"] == "finished"


def test_copies_of_a_game_or_a_state_hold_no_draws_that_they_could_share():
    game = openspiel.load("carcassonne")
    state = game.new_initial_state()
    twins = [pickle.loads(pickle.dumps(game)).new_initial_state(), copy.deepcopy(game).new_initial_state()]
    twins += [pickle.loads(pickle.dumps(state)), copy.deepcopy(state)]
    assert all(twin.chance_outcomes() == state.chance_outcomes() for twin in twins)
    assert len({str(played(twin, seed, steps=30)) for seed, twin in enumerate(twins)}) == 4


def test_the_game_says_whether_it_has_secrets(variant):
    at_once = variant("step nod in turn, before tiles:\n  together for p in seats: ask p\naction nod at nod")
    games = [
        openspiel.load("carcassonne"),
        openspiel.load("carcassonne+house2004", backend="python"),
        openspiel.load(["carcassonne", at_once], backend="python"),
    ]
    imperfect = pyspiel.GameType.Information.IMPERFECT_INFORMATION
    assert [game.get_type().information == imperfect for game in games] == [False, True, True]
    second_to_nod = played(games[2].new_initial_state(), 1, steps=1)
    sample = second_to_nod.resample_from_infostate(1, random.random)
    assert (sample.current_player(), sample.information_state_string(1)) == (
        1,
        second_to_nod.information_state_string(1),
    )


def test_chance_draws_by_the_copies_left():
    state = openspiel.load("carcassonne").new_initial_state()
    chances = {state.action_to_string(action): chance for action, chance in state.chance_outcomes()}
    assert (chances["draw V"], chances["draw D"]) == (9 / 71, 3 / 71)


def test_the_information_state_recalls_what_the_observation_has_forgotten():
    game = openspiel.load("neom", players=3)
    state = played(game.new_initial_state(), 1, steps=3 + 12)
    hands = [state.game.view(player)["zones"]["hand"][player]["tiles"] for player in range(3)]
    for hand in hands:
        state.apply_action(*state.actions_of(f"pick {hand[0]}"))

    recalled = state.information_state_string(0)
    assert all(
        f"chance: deal p1 {tile} " in recalled and tile not in state.observation_string(0) for tile in hands[0][1:]
    )
    assert f"p1: pick {hands[0][0]}; p2: pick ?; p3: pick ?" in recalled
    assert not any(tile in recalled for tile in [*hands[1], hands[2][0]])
    observer = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE)
    observer.set_from(state, 0)
    assert {game.names["tile"][1 + design] for design in np.flatnonzero(observer.dict["out_of_sight"])} == {
        *hands[0][1:]
    }


def test_the_information_state_is_the_same_however_often_it_was_asked_for():
    game = openspiel.load("neom", players=3)
    asked, generator = game.new_initial_state(), random.Random(1)
    for _ in range(120):
        asked.information_state_string(2)
        asked.apply_action(generator.choice(asked.legal_actions()))
    assert asked.information_state_string(2) == played(game.new_initial_state(), 1, 120).information_state_string(2)


def test_observers_show_a_players_view_or_an_onlookers():
    game = openspiel.load("neom", players=3)
    state = played(game.new_initial_state(), 1, steps=16)
    public = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE)
    for player, kind in [(1, None), (None, public)]:
        observer = observation.make_observation(game, kind)
        observer.set_from(state, 1)
        assert json.loads(observer.string_from(state, 1))["zones"] == state.game.view(player)["zones"]
        assert observer.dict["zones.hand:tiles"].any() == (player is not None)
    with pytest.raises(ValueError, match="shows what is public"):
        observation.make_observation(game, pyspiel.IIGObservationType(public_info=False, perfect_recall=False))


def test_clones_and_saved_states_go_on_alike_and_apart():
    state = played(openspiel.load("neom", players=3).new_initial_state(), 1, steps=16)
    gc.collect()  # The state alone must keep its game alive.
    for original in (state, state.resample_from_infostate(1, random.Random(1).random)):
        text, saved = str(original), pyspiel.serialize_game_and_state(original.get_game(), original)
        twins = [original.clone(), pickle.loads(pickle.dumps(original)), pyspiel.deserialize_game_and_state(saved)[1]]
        assert len({played(twin, 2, steps=60).information_state_string(1) for twin in twins}) == 1
        assert str(original) == text != str(twins[0])


def test_a_pickle_opens_in_another_process_which_ends_cleanly():
    game = openspiel.load("carcassonne")
    state = played(game.new_initial_state(), 1, steps=20)
    code = "import pickle, sys; game, state = pickle.load(sys.stdin.buffer); print(game, state.legal_actions(), end='')"
    done = subprocess.run([sys.executable, "-c", code], input=pickle.dumps((game, state)), capture_output=True)
    assert (done.returncode, done.stdout.decode()) == (0, f"{game} {state.legal_actions()}")


def test_a_game_loads_by_its_string_whatever_signs_its_rules_hold(write):
    path = write("variant mine for carcassonne\n  parameter bonus = 1\n", "a+b (1,2)/mine.rules")
    game = openspiel.load(["carcassonne", path, "mine.bonus=2"], players=3, backend="python")
    assert str(pyspiel.load_game(str(game))) == str(game)
    assert pyspiel.load_game("tilewright(rules=neom,players=4)").num_players() == 4
    with pytest.raises(ValueError, match="Name the rules"):
        pyspiel.load_game("tilewright")


def test_a_game_that_is_cut_off_is_a_draw():
    state = played(openspiel.load("carcassonne", max_steps=9).new_initial_state(), 1)
    assert (len(state.history()), state.returns(), state.legal_actions()) == (9, [0.0, 0.0], [])


def test_one_player_gets_his_score_in_openspiels_learning_environment():
    env = rl_environment.Environment(openspiel.load("neom", players=1))
    step = env.reset()
    while not step.last():
        step = env.step([step.observations["legal_actions"][0][0]])
    assert step.rewards == env.get_state.game.scores
