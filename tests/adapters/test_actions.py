"""Every legal move has action numbers of its own, in the documented scheme."""

import copy
import random

import numpy as np
import pytest
import tilewright
from support import ROOT, slow
from tilewright.adapters import openspiel, pettingzoo

VARIANTS = sorted(path.stem for path in (ROOT / "examples/variants").glob("*.rules"))
CASES = [
    ("carcassonne", 2),
    slow("carcassonne+house2004", 5),
    *(("neom", players) for players in (1, 2, 4)),
    *((name, 3) for name in ("brooks", "awkward")),
    *(slow(name, 3) for name in VARIANTS),
]


def after(state, *moves):
    for move in moves:
        for action in state.actions_of(move):
            state.apply_action(action)
    return state


def reachable(state, path=(), chance=1.0):
    """Yields each way to finish the move, as its text, its actions and its chance."""
    chances = dict(state.chance_outcomes()) if state.is_chance_node() else dict.fromkeys(state.legal_actions(), 1.0)
    for action, own in chances.items():
        text = state.move_of(action)
        if any(word == "_" or (word[0] in "-0123456789" and word[-1] == "_") for word in text.split()):
            yield from reachable(state.child(action), (*path, action), chance * own)
        else:
            yield text, [*path, action], chance * own


def check_a_game(game, seed, wanted=frozenset()):
    """Checks that the legal actions always match the legal moves. Returns the first words that were played."""
    state, generator, words = game.new_initial_state(), random.Random(seed), set()
    while not state.is_terminal():
        referee, ways = state.game, list(reachable(state))
        assert sorted(text for text, _, _ in ways) == sorted(referee.legal_moves())
        if referee.is_chance:
            weights = dict(referee.chance_moves())
            expected = [weights[text] / sum(weights.values()) for text, _, _ in ways]
            assert np.allclose([chance for _, _, chance in ways], expected)
        offered = {text.split()[0] for text, _, _ in ways}
        words.add(word := generator.choice(sorted((offered & wanted) - words or offered)))
        text, path, _ = generator.choice([way for way in ways if way[0].split()[0] == word])
        assert state.actions_of(text) == path
        referee.play(text)
        assert after(state, text).game._match.state == referee._match.state
    assert state.game.is_over
    return words


@pytest.mark.parametrize(("name", "players"), CASES)
def test_every_legal_move_has_actions_of_its_own(named, name, players):
    assert len(check_a_game(openspiel.load(players=players, **named(name)), seed=0)) > 2


@pytest.mark.slow
def test_so_has_every_kind_of_move_of_the_house_rules():
    game = openspiel.load("carcassonne+house2004")
    missing = {name.split()[0] for name in game.action_layout} - {"(spelling)"}
    for seed in range(20):
        if missing:
            missing -= check_a_game(game, seed, missing)
    assert missing == set()


def test_blocks_are_in_alphabetical_order_and_count_in_mixed_radix():
    game = openspiel.load("carcassonne")
    assert {name: (part.where.start, part.shape) for name, part in game.action_layout.items()} == {
        "follower segment": (0, (14,)),
        "pass": (14, ()),
        "place cell rotation": (15, (361, 4)),
        "take": (1459, ()),
        "(spelling)": (1460, (13,)),
    }
    state = after(game.new_initial_state(), "draw E")
    assert state.actions_of("place 0,-1 180") == [15 + (5 * 0 + 1) * 4 + 2]
    assert after(state, "place 0,-1 180").actions_of("follower S") == [2]
    assert after(state, "pass", "draw A").actions_of("PLACE 0, -2 180") == [15 + (5 * 1 + 1) * 4 + 2]


def test_a_cell_goes_by_the_earliest_tile_beside_it():
    state = openspiel.load("carcassonne").new_initial_state()
    after(state, "draw U", "place 1,0 0", "pass", "draw B", "place 0,1 0", "pass", "draw B")
    assert state.move_of(15 + (5 * 9 + 4) * 4) == "place (west of tile 9) 0"
    south_of_second, east_of_third = 15 + (5 * 1 + 3) * 4, 15 + (5 * 2 + 2) * 4
    assert state.actions_of("place 1,1 0") == [south_of_second]
    with pytest.raises(tilewright.IllegalMove, match=f"has the number {south_of_second}, not {east_of_third}"):
        state.apply_action(east_of_third)


def test_a_bounded_board_is_numbered_row_by_row():
    env = pettingzoo.env("neom")
    env.reset(seed=1)
    start = env.action_layout["build cell"].where.start
    assert [env.move_of(start + digit) for digit in (0, 1, 5, 24)] == [
        *("build -2,-2", "build -1,-2", "build -2,-1", "build 2,2")
    ]


@pytest.mark.slow
def test_the_numbers_do_not_depend_on_the_order_of_the_rules_or_the_back_end():
    one, other = pettingzoo.env("carcassonne+house2004"), pettingzoo.env("house2004+carcassonne", backend="python")
    assert (one.action_layout, one.observation_layout) == (other.action_layout, other.observation_layout)


def test_a_move_with_two_cells_takes_two_actions_and_the_observation_says_so():
    env, generator = pettingzoo.env("carcassonne+house2004", backend="python"), random.Random(0)
    first, second = env.action_layout["capture cell _"], env.action_layout["capture _ cell"]
    env.reset(seed=0)
    while not first.of(mask := env.last()[0]["action_mask"]).any():
        env.step(generator.choice(np.flatnonzero(mask))) if mask.any() else env.reset()
    mover, moves = env.agent_selection, env.game.record()["moves"]
    env.step(action := first.where.start + int(first.of(mask).argmax()))

    seen = env.observe(mover)
    assert (env.agent_selection, env.game.record()["moves"]) == (mover, moves)
    assert second.of(seen["action_mask"]).sum() == seen["action_mask"].sum() > 0
    begun = {agent: env.observation_layout["begun"].of(env.observe(agent)["observation"])[0] for agent in env.agents}
    assert begun == {agent: action + 1 if agent == mover else 0 for agent in env.agents}
    with pytest.raises(tilewright.IllegalMove, match=r"does not go on `capture -?\d+,-?\d+ _`"):
        copy.deepcopy(env).step(env.action_layout["spare"].where.start)
    with pytest.raises(tilewright.IllegalMove, match="is begun"):
        env.actions_of("spare")
    text = env.move_of(last := int(seen["action_mask"].argmax()))
    env.step(last)
    assert env.game.record()["moves"][len(moves)] == text


def test_a_value_without_a_digit_is_spelt_out(named):
    game = openspiel.load(**named("awkward"))
    state = after(game.new_initial_state(), "draw fork", "roll 1234")
    bid, spelling = (game.action_layout[name].where.start for name in ("bid number truth", "(spelling)"))
    assert state.actions_of("bid 99 yes") == [bid + 99 * 2 + 1]
    assert state.actions_of("bid -3 no") == [bid + 100 * 2, spelling + 10, spelling + 3, spelling + 12]
    texts = []
    for action in state.actions_of("bid 100 yes"):
        texts.append(state.move_of(action))
        state.apply_action(action)
    assert texts == ["bid _ yes", "bid 1_ yes", "bid 10_ yes", "bid 100_ yes", "bid 100 yes"]


def test_rules_without_a_decision_are_refused(write):
    idle = write("""
        game idle for 2 players
          zone bag, seen by all
          segment path: on sides
          tile a: path N
          flow game:
            step s: p1 scores 1
        """)
    with pytest.raises(ValueError, match="idle has no move for a player to choose"):
        pettingzoo.env(idle, backend="python")
