"""The OpenSpiel game, its states and its observers."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import TypedDict
from urllib.parse import quote, unquote

import numpy as np
import pyspiel

from tilewright._api.game import Game
from tilewright._data.records import MAX_PLAYERS
from tilewright._errors import UsageError
from tilewright._program import Program
from tilewright._program.types import LARGEST_NUMBER
from tilewright._runtime.places import player_in
from tilewright._runtime.views.view import view_of
from tilewright.adapters._episode import Episode
from tilewright.adapters._layout import add_part, size_of
from tilewright.adapters._recall import Recall
from tilewright.adapters._task import Task, task_for

_Kind = pyspiel.GameType


class _Parameters(TypedDict, total=False):
    """The parameters of the game `tilewright`. OpenSpiel checks their types against those of the defaults."""

    rules: str
    players: int
    reward: str
    max_steps: int
    backend: str


_DEFAULTS = _Parameters(rules="", players=2, reward="", max_steps=0, backend="auto")


def _task_named(parameters: _Parameters) -> Task:
    given = _DEFAULTS | parameters
    if not given["rules"]:
        raise UsageError("Name the rules, as in `tilewright(rules=GAME+VARIANT,players=2)`.")
    rules = [unquote(item) for item in given["rules"].split("+")]
    return task_for(rules, given["players"], given["reward"] or None, given["max_steps"] or None, given["backend"])


def _parameters_of(task: Task) -> _Parameters:
    """OpenSpiel saves a game as `name(key=value,...)`, so those signs are escaped in the rules, as in a URL."""
    runtime, selection = task.encoding.runtime, task.encoding.runtime.selection
    settings = (f"{module}.{name}={value}" for module, name, value in selection.settings)
    rules = "+".join(quote(str(item)) for item in (*selection.names, *selection.files, *settings))
    backend = "auto" if runtime.backend == "native" else runtime.backend
    return _Parameters(
        rules=rules, players=task.encoding.players, reward=task.reward, max_steps=task.max_steps, backend=backend
    )


def _game_type(players: tuple[int, int], has_secrets: bool, is_zero_sum: bool, has_chance: bool) -> pyspiel.GameType:
    return _Kind(
        short_name="tilewright",
        long_name="A game in the tilewright rules language",
        dynamics=_Kind.Dynamics.SEQUENTIAL,
        chance_mode=_Kind.ChanceMode.EXPLICIT_STOCHASTIC if has_chance else _Kind.ChanceMode.DETERMINISTIC,
        information=_Kind.Information.IMPERFECT_INFORMATION if has_secrets else _Kind.Information.PERFECT_INFORMATION,
        utility=_Kind.Utility.ZERO_SUM if is_zero_sum else _Kind.Utility.GENERAL_SUM,
        reward_model=_Kind.RewardModel.TERMINAL,
        min_num_players=players[0],
        max_num_players=players[1],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
        default_loadable=False,
    )


def _has_secrets(program: Program) -> bool:
    """Tell whether a player can know more than another, through hidden tiles or a step that all take at once."""
    return program.has_secrets or program.has_simultaneous_steps


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, source: Task | _Parameters) -> None:
        """Make the game from a task, or from the parameters that `pyspiel.load_game` passes."""
        task = source if isinstance(source, Task) else _task_named(source)
        encoding, program = task.encoding, task.encoding.runtime.program
        is_zero_sum = task.reward == "win" and encoding.players > 1
        most = 1.0 if task.reward == "win" else float(LARGEST_NUMBER)
        facts = pyspiel.GameInfo(
            num_distinct_actions=encoding.moves.size,
            max_chance_outcomes=encoding.draws.size,
            num_players=encoding.players,
            min_utility=-most,
            max_utility=most,
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=task.max_steps,
        )
        kind = _game_type(program.players, _has_secrets(program), is_zero_sum, encoding.draws.size > 0)
        super().__init__(kind, facts, _parameters_of(task))
        self.action_layout = dict(encoding.moves.layout)
        self.observation_layout = dict(encoding.observer.layout)
        self.names = dict(encoding.observer.codes.names)
        self._task = task

    def __reduce__(self) -> tuple[object, ...]:
        return SpielGame, (self._task,)

    def new_initial_state(self) -> SpielState:
        return SpielState(self, Episode(self._task, None), Recall())

    def make_py_observer(
        self, kind: pyspiel.IIGObservationType | None = None, params: Mapping[str, object] | None = None
    ) -> SpielObserver:
        if not isinstance(kind, pyspiel.IIGObservationType):  # OpenSpiel may pass the parameters alone.
            kind, params = pyspiel.IIGObservationType(perfect_recall=False), kind or params
        if params or not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise UsageError(
                "An observer has no parameters, and shows what is public, alone or with one's own secrets."
            )
        return SpielObserver(self._task, kind.perfect_recall, kind.private_info != pyspiel.PrivateInfoType.NONE)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones a state by a deep copy of each attribute, and serialises it by pickling them."""

    def __init__(self, game: SpielGame, episode: Episode, recall: Recall) -> None:
        super().__init__(game)
        self._episode, self._recall = episode, recall

    def __str__(self) -> str:
        match, begun = self._episode.match, self._episode.begun
        lines = [] if match.dealt is None else ["(dealt anew)"]
        lines += [match.runtime.notation.move(played.keys) for played in match.history()]
        return "; ".join([*lines, self._episode.numbering.text(begun, match.state_reader())] if begun else lines)

    @property
    def game(self) -> Game:
        """A copy of the game as it stands. It knows everything."""
        return Game(self._episode.match).clone()

    def move_of(self, action: int) -> str:
        """Return the text of an action in this position, with `_` for what later actions choose."""
        return self._episode.text(action, self._episode.numbering)

    def actions_of(self, move: str) -> list[int]:
        """Return the actions that play a legal move."""
        return self._episode.path_of(move)

    def current_player(self) -> int:
        mover = self._episode.mover
        return mover - 1 if mover else int(pyspiel.PlayerId.TERMINAL if mover is None else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self._episode.mover is None

    def returns(self) -> list[float]:
        return self._episode.returns() if self.is_terminal() else [0.0] * self._episode.match.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        weights = self._episode.actions() if self._episode.mover == 0 else {}
        total = sum(weights.values())
        return [(action, weight / total) for action, weight in sorted(weights.items())]

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._episode.actions())

    def _apply_action(self, action: int) -> None:
        self._episode.act(action)

    def _action_to_string(self, player: int, action: int) -> str:
        encoding = self._episode.task.encoding
        return self._episode.text(action, encoding.draws if player == pyspiel.PlayerId.CHANCE else encoding.moves)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        """Return a state that the player cannot tell from this one. If anything was hidden, its history is empty."""
        episode, seat = self._episode, _seat(self._episode, player)
        has_hidden_tiles = episode.match.runtime.program.has_secrets
        if not has_hidden_tiles and not episode.match.unfinished_together() and episode.begun == episode.begun_by(seat):
            clone: SpielState = self.clone()
            return clone
        recall = Recall({seat: self._recall.settled(episode, seat)} if has_hidden_tiles else None)
        return SpielState(self.get_game(), episode.sampled(seat, int(sampler() * 2**53)), recall)


class SpielObserver:
    """Gives OpenSpiel a player's observation or, if it `remembers`, that player's information state."""

    def __init__(self, task: Task, remembers: bool, is_private: bool) -> None:
        observer = task.encoding.observer
        layout, self._size = dict(observer.layout), observer.size
        if remembers:
            add_part(layout, "out_of_sight", (len(observer.program.designs),), "number")
        self._remembers, self._is_private = remembers, is_private
        self.tensor = np.zeros(size_of(layout), np.float32)
        self.dict = {name: self.tensor[part.where].reshape(part.shape or 1) for name, part in layout.items()}

    def set_from(self, state: SpielState, player: int) -> None:
        episode = state._episode
        seat = _seat(episode, player) if self._is_private else 0
        self.tensor[: self._size] = episode.observation(seat)
        if self._remembers:
            self.tensor[self._size :] = episode.seen_by(seat).state_reader().out_of_sight(seat)

    def string_from(self, state: SpielState, player: int) -> str:
        episode = state._episode
        seat = _seat(episode, player) if self._is_private else 0
        if self._remembers:
            return state._recall.text(episode, seat)
        head = {"player": player_in(seat), "begun": episode.begun_by(seat)}
        return json.dumps(head | view_of(episode.seen_by(seat).state_reader(), seat), separators=(",", ":"))


def _seat(episode: Episode, player: int) -> int:
    if not 0 <= player < episode.match.players:
        raise UsageError(f"There is no player {player}: they count from 0 to {episode.match.players - 1}.")
    return player + 1


# It must be a class: OpenSpiel would free a function after Python has ended, and crash.
pyspiel.register_game(_game_type((1, MAX_PLAYERS), has_secrets=True, is_zero_sum=False, has_chance=True), SpielGame)
