"""The bots play well, use no hidden information, and can come from plugins."""

import pytest
import tilewright
from support import command, play_randomly, played, slow

pytest.importorskip("llvmlite")


def test_greedy_looks_to_the_end_of_its_turn():
    game = played("carcassonne", "draw E", "native")
    game.play(game.bot_move("greedy", seed=1))
    game.play(game.bot_move("greedy", seed=1))
    assert game.scores == [4, 0]


def test_greedy_counts_the_final_scoring():
    game = played("carcassonne", "draw B; place 0,1 0", "native")
    assert game.bot_move("greedy", seed=1) == "follower monastery"


@pytest.mark.parametrize("rules", ["carcassonne", slow("neom")])
def test_greedy_beats_random_from_either_seat(result, rules):
    found = result("simulate", rules, "--bots", "greedy,random", "--games", 20, "--seed", 1, backend="native")
    assert found["bot_win_rates"]["greedy"] >= 0.9 and min(found["win_rates"]) >= 0.4


def test_the_search_sees_a_trap_that_greedy_walks_into(purse, variant):
    trap = """
        each player has cursed = no
        action grab at decide:
          player scores 9
          player.cursed = yes
        replace worth.printed with -20 when active.cursed
        drop swap when active.cursed
        drop grab when active.cursed
    """
    game = played([purse, variant(trap, "trap", "purse")], "draw five", players=1)
    assert (game.bot_move("greedy", seed=1), game.bot_move("mcts:300", seed=1)) == ("grab", "keep")


@pytest.mark.parametrize(
    ("rules", "players", "backend"),
    [("neom", 3, "python"), slow("neom", 3, "native"), slow("carcassonne+private_hand", 2, "native")],
)
@pytest.mark.parametrize("bot", ["random", "greedy", slow("mcts:30")])
def test_a_choice_does_not_change_with_what_is_hidden(rules, players, backend, bot):
    game, differed = tilewright.load(rules, backend).new_game(players, seed=2), 0
    for step in range(14):
        play_randomly(game, step, 7)
        player = game.to_move[-1]
        others = [game.sample(player, seed) for seed in (1, 2)]
        differed += any(
            other.view(player - 1 if player else 1) != game.view(player - 1 if player else 1) for other in others
        )
        assert {other.bot_move(bot, player, seed=step) for other in others} == {game.bot_move(bot, player, seed=step)}
    assert differed > 7


def test_asking_a_bot_leaves_the_game_and_its_draws_alone():
    game = tilewright.load("carcassonne", "native").new_game(2, seed=3)
    twin = game.clone()
    assert game.bot_move("mcts:50") in game.legal_moves()
    assert play_randomly(game, 1).record() == play_randomly(twin, 1).record()


def test_every_bot_meets_the_same_tiles(purse, result, tmp_path):
    draws = set()
    for bots in ("random", "greedy", "mcts:20,random"):
        result("simulate", purse, "--bots", bots, "--games", 5, "--seed", 1, "--records", "games.jsonl")
        draws.add(tuple(part for part in (tmp_path / "games.jsonl").read_text().split('"') if part.startswith("draw ")))
    assert len(draws) == 1 and len(draws.pop()) == 30


def test_both_back_ends_make_the_same_choices():
    moves = []
    for backend in ("python", "native"):
        game = play_randomly(tilewright.load("carcassonne", backend).new_game(2, seed=5), 5, 70)
        moves.append([game.bot_move(bot, seed=seed) for bot in ("greedy", "mcts:40") for seed in range(3)])
    assert moves[0] == moves[1]


@pytest.mark.parametrize(
    ("bot", "player", "message"),
    [
        ("gredy", 0, "Did you mean `greedy`"),
        ("mcts:0", 0, "from 1 to"),
        ("greedy:5", 0, "no budget"),
        ("mcts", 1, "p2"),
    ],
)
def test_wrong_use_is_refused(bot, player, message):
    with pytest.raises(ValueError, match=message):
        played("carcassonne", "draw E").bot_move(bot, player)


BOTS = """
    import tilewright

    def swapper(game, player, random, budget=1):
        assert game.to_move == (player,) and 0 <= random.random() < 1
        return ["keep", "swap", "steal"][budget]

    @tilewright.hookimpl
    def tilewright_bots():
        return {"swapper": swapper}
"""


def test_a_plugin_adds_a_bot(purse, result, write, installed):
    write(BOTS, "swapping.py")
    env = installed("swapping")
    found = result("simulate", purse, "--bots", "swapper,greedy", "--games", 8, "--jobs", 2, env=env)
    assert found["bot_mean_scores"]["swapper"] == 9
    for bot, message in (("swapper:2", "chose `steal`, which is illegal"), ("swapper:3", "failed: IndexError")):
        done = command("simulate", purse, "--bots", bot, "--seed", 7, "--backend", "python", env=env)
        assert done.returncode == 2 and message in done.stderr and "game 1 of seed 7" in done.stderr
