"""Learns a game by playing it against itself, and is then measured against random play.

    python examples/learner.py carcassonne --games 1000

It knows no rule: it gets observations, masks and rewards, and needs only numpy. The policy is linear. Each small
fact of the observation, such as "this entry is 3", adds its own weights to the actions' scores, and REINFORCE moves
those weights towards the actions after which more points came than usual.
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from tilewright.adapters import pettingzoo

if TYPE_CHECKING:
    from pettingzoo import AECEnv

LEARNING_RATE = 0.03
DISCOUNT = 0.99
LARGEST_FACT = 200  # Greater values count as this one.
FIRST_TEST_SEED = 1_000_000_000  # This is far from the seeds of training.

Fact = tuple[int, int]


@dataclass
class Decision:
    facts: list[Fact]
    legal: NDArray[np.intp]
    chances: NDArray[np.float64]
    chosen: int  # This is an index into `legal`.
    reward: float = 0.0  # This came between the decision and the player's next one.


class Learner:
    def __init__(self, env: AECEnv, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        actions = int(env.action_space("player_0").n)
        self.weights: dict[Fact, NDArray[np.float32]] = defaultdict(lambda: np.zeros(actions, np.float32))
        # We use the parts that are one number each: the step, the sizes of the zones, and most of what the rules keep.
        self.entries = [part.where.start for part in env.observation_layout.values() if part.shape == ()]
        self.usual: dict[int, tuple[float, float]] = {}  # This is the mean and variance of the nth decision's return.

    def decide(self, seen: dict[str, NDArray[np.int32]], explores: bool) -> Decision:
        facts = list(enumerate(np.minimum(seen["observation"][self.entries], LARGEST_FACT).tolist()))
        legal = np.flatnonzero(seen["action_mask"])
        scores = np.sum([self.weights[fact][legal] for fact in facts], axis=0, dtype=np.float64)
        chances = np.exp(scores - scores.max())
        # With this noise, the greatest score is a draw from the softmax; a trace of it only breaks ties.
        noise = self.random.gumbel(size=len(legal)) * (1 if explores else 1e-6)
        return Decision(facts, legal, chances / chances.sum(), int(np.argmax(scores + noise)))

    def learn(self, decisions: list[Decision]) -> None:
        to_come = 0.0
        for number, decision in reversed(list(enumerate(decisions))):
            to_come = decision.reward + DISCOUNT * to_come
            mean, variance = self.usual.get(number, (to_come, 25.0))
            surprise = to_come - mean
            self.usual[number] = mean + 0.05 * surprise, variance + 0.05 * (surprise**2 - variance)
            gradient = -decision.chances
            gradient[decision.chosen] += 1
            change = gradient * LEARNING_RATE * surprise / (variance + 1) ** 0.5 / len(decision.facts) ** 0.5
            for fact in decision.facts:
                self.weights[fact][decision.legal] += change


def train(env: AECEnv, learner: Learner, seeds: range) -> None:
    for seed in seeds:
        env.reset(seed=seed)
        decisions: dict[str, list[Decision]] = {agent: [] for agent in env.agents}
        for agent in env.agent_iter():
            seen, reward, is_over, is_cut_off, _ = env.last()
            if decisions[agent]:
                decisions[agent][-1].reward = reward
            if is_over or is_cut_off:
                learner.learn(decisions[agent])
                env.step(None)
            else:
                decisions[agent].append(decision := learner.decide(seen, explores=True))
                env.step(decision.legal[decision.chosen])


def wins_against_random(env: AECEnv, learner: Learner, games: int) -> float:
    """Count the learner's wins on seeds that it has not trained on, in each seat in turn. A shared win is split."""
    wins, opponents = 0.0, np.random.default_rng(0)
    for game in range(games):
        env.reset(seed=FIRST_TEST_SEED + game)
        own = game % env.num_agents
        for agent in env.agent_iter():
            seen, _, is_over, is_cut_off, _ = env.last()
            if is_over or is_cut_off:
                winners = env.observation_layout["winners"].of(seen["observation"])
                wins += winners[own] / max(winners.sum(), 1)
                break
            if agent == env.possible_agents[own]:
                decision = learner.decide(seen, explores=False)
                env.step(decision.legal[decision.chosen])
            else:
                env.step(opponents.choice(np.flatnonzero(seen["action_mask"])))
    return wins


def interval(wins: float, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a win rate."""
    z = 1.96
    middle, spread = wins + z * z / 2, z * (wins * (games - wins) / games + z * z / 4) ** 0.5
    return (middle - spread) / (games + z * z), (middle + spread) / (games + z * z)


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn a game by playing it, and measure that against random play.")
    parser.add_argument("rules", nargs="?", default="carcassonne")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=1000, help="games to learn from")
    parser.add_argument("--test-games", type=int, default=400, help="games for each measurement")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    env = pettingzoo.env(options.rules, players=options.players, reward="score")
    learner = Learner(env, options.seed)

    def report(title: str) -> None:
        wins = wins_against_random(env, learner, options.test_games)
        low, high = interval(wins, options.test_games)
        print(f"{title}: wins {wins / options.test_games:.1%} against random play (95%: {low:.1%} to {high:.1%})")

    report("untrained")
    train(env, learner, range(options.seed * options.games, (options.seed + 1) * options.games))
    report(f"after {options.games} games")


if __name__ == "__main__":
    main()
