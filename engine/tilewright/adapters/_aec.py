"""The PettingZoo environment."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from tilewright._api.game import Game
from tilewright._common.arguments import whole_number
from tilewright._errors import UsageError, listing
from tilewright._program.grid import FARTHEST
from tilewright._program.types import LARGEST_NUMBER
from tilewright.adapters._codes import HIDDEN, WIDTHS
from tilewright.adapters._episode import Episode
from tilewright.adapters._frames import pixels_of, text_of
from tilewright.adapters._observer import Observer
from tilewright.adapters._task import Task

RENDER_MODES = ["ansi", "human", "rgb_array"]


class Observation(TypedDict):
    observation: NDArray[np.int32]  # `Environment.observation_layout` names its parts.
    action_mask: NDArray[np.int8]  # This is 1 for each legal action.


class Environment(AECEnv):  # type: ignore[misc]
    """A game in which PettingZoo's agents take turns, and chance moves by itself."""

    def __init__(self, task: Task, render_mode: str | None) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise UsageError(f"There is no render mode {render_mode!r}. Choose {listing(RENDER_MODES, 'or')}.")
        encoding = task.encoding
        name = f"tilewright_{encoding.runtime.program.game}"
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False, "render_fps": 2}
        self.render_mode = render_mode
        self.action_layout = dict(encoding.moves.layout)
        self.observation_layout = dict(encoding.observer.layout)
        self.names = dict(encoding.observer.codes.names)
        self.possible_agents = [f"player_{player}" for player in range(encoding.players)]
        self.agents: list[str] = []
        actions, (low, high) = encoding.moves.size, _bounds(encoding.observer)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.int32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._task = task
        # This stays None until a seed is given, so that the copies of an unseeded environment share no stream.
        self._seeds: random.Random | None = None
        self._started: Episode | None = None

    @property
    def _episode(self) -> Episode:
        if self._started is None:
            raise UsageError("The game has not started. Call `reset()` first.")
        return self._started

    @property
    def game(self) -> Game:
        """A copy of the game as it stands. It knows everything."""
        return Game(self._episode.match).clone()

    def move_of(self, action: int) -> str:
        """Return the text of an action in this position, with `_` for what later actions choose."""
        return self._episode.text(action, self._task.encoding.moves)

    def actions_of(self, move: str) -> list[int]:
        """Return the actions that play a legal move."""
        return self._episode.path_of(move)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Start a game. A seed gives the draws of `new_game` with that seed, and fixes those of the games after it.

        Until one is given, each game's draws come from the operating system, so copies and forks play different games.
        """
        if seed is None:
            seed = (self._seeds or random.SystemRandom()).getrandbits(48)
        else:
            self._seeds = random.Random(seed := whole_number(seed, "The seed"))
        self._started = Episode(self._task, seed)
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[0]
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._paid = [0.0] * len(self.agents)
        self._skip_agent_selection = None
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._select_next_agent()

    def step(self, action: int | None) -> None:
        """Take an action for the selected agent. An illegal action raises IllegalMove, and changes nothing."""
        episode = self._episode
        if not self.agents:
            raise UsageError("The game is over. Call `reset()` for another.")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        episode.act(whole_number(action.item() if isinstance(action, np.ndarray) else action, "An action"))
        returns = episode.returns()
        self.rewards = {agent: now - paid for agent, now, paid in zip(self.agents, returns, self._paid, strict=True)}
        self._paid = returns
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self._select_next_agent()

    def _select_next_agent(self) -> None:
        mover, is_over = self._episode.mover, self._episode.match.fiber_of(None) is None
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.truncations = dict.fromkeys(self.agents, mover is None and not is_over)
        self.agent_selection = self.agents[(mover or 1) - 1]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        if agent not in self.possible_agents:
            raise UsageError(f"There is no agent {agent!r}. There are {listing(self.possible_agents)}.")
        episode, seat = self._episode, self.possible_agents.index(agent) + 1
        mask = np.zeros(self._task.encoding.moves.size, np.int8)
        if seat == episode.mover:
            mask[list(episode.actions())] = 1
        return {"observation": episode.observation(seat), "action_mask": mask}

    def render(self) -> str | NDArray[np.uint8] | None:
        """Show what an onlooker sees."""
        if self.render_mode is None:
            raise UsageError(
                f"There is nothing to render to. Give `env` a `render_mode`: {listing(RENDER_MODES, 'or')}."
            )
        program = self._task.encoding.runtime.program
        if self.render_mode == "human":
            print(text_of(self.game, program), end="\n\n")
            return None
        return text_of(self.game, program) if self.render_mode == "ansi" else pixels_of(self.game)

    def close(self) -> None:
        """There is nothing to release."""


def _bounds(observer: Observer) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Return the lowest and the highest value of each number in an observation."""
    known = {kind: (HIDDEN, len(names) - 1) for kind, names in observer.codes.names.items()}
    known |= {"truth": (0, 1), "rotation": (0, observer.program.grid.side_count - 1)} | dict.fromkeys(
        WIDTHS, (-FARTHEST, FARTHEST)
    )
    low, high = np.zeros((2, observer.size), np.int32)
    for part in observer.layout.values():
        low[part.where], high[part.where] = known.get(part.kind, (-LARGEST_NUMBER, LARGEST_NUMBER))
    return low, high
