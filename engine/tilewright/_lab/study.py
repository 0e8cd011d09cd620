"""Plays the same seeds under several sets of rules, which are called sides. Each is compared with the first."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from tilewright._api.bots import Bot
from tilewright._errors import RulesError
from tilewright._lab.game_files import GameFiles, NumberedGame
from tilewright._lab.runs import Texts
from tilewright._lab.seating import Seating, rotated
from tilewright._lab.statistics.metrics import Matchup, Metric, matchup_values, metrics_of, values_of, win_shares
from tilewright._lab.statistics.sums import Highlight, StudySums, best_of, side_sums
from tilewright._program import RuleCounter
from tilewright._runtime.autoplay.bot_game import BotGame
from tilewright._runtime.autoplay.usage import Usage, usage_in, with_counters
from tilewright._runtime.runtime import Runtime

MATCHUP_EVERY = 4  # If the matchup needs games of its own, one seed in so many gets such a game.
MAX_DEFAULT_GAMES, FEWEST_DEFAULT_GAMES = 2000, 20
_PILOT_GAMES = 4
# Effort is the moves tried, times the size of the state. This much takes about fifteen seconds on one core.
_DEFAULT_EFFORT_OF_A_SIDE = 6 * 10**10


@dataclass(frozen=True, slots=True)
class Side:
    """One of the sets of rules that a study compares."""

    key: str  # This names the side in the CSV and in the ids of records.
    runtime: Runtime  # It is compiled for the purpose `search`.
    settings: tuple[tuple[str, str], ...] = ()  # In a sweep, these are its values of the parameters that vary.

    @property
    def counters(self) -> dict[int, RuleCounter]:
        return with_counters(self.runtime).program.counters


@dataclass(frozen=True, slots=True)
class _MeasuredGame:
    played: BotGame
    usage: Usage
    values: list[int | None]  # There is one for each of the study's metrics, or None if it does not apply.
    effort: int


@dataclass(frozen=True)
class Study:
    """The job behind `compare` and `sweep`."""

    sides: tuple[Side, ...]
    seating: Seating
    weaker: Bot | None = None  # If all seats have the same bot, its lead is measured against this one.
    files: GameFiles = field(default_factory=GameFiles)

    def identity(self) -> object:
        bots = filter(None, (*self.seating.bots, self.weaker))
        if any(side.runtime.selection.functions for side in self.sides) or any(bot.function for bot in bots):
            return None
        rules = [(side.key, side.runtime.selection, side.runtime.program.files) for side in self.sides]
        return rules, self.seating, self.weaker

    @cached_property
    def categories(self) -> list[str]:
        return list(dict.fromkeys(name for side in self.sides for name in side.runtime.program.categories))

    @cached_property
    def matchup(self) -> Matchup | None:
        first, *rest = self.seating.bots
        others = [bot for bot in rest if bot != first] or [bot for _ in rest if (bot := self.weaker) and bot != first]
        return Matchup(first, tuple(others)) if others else None

    @cached_property
    def metrics(self) -> list[Metric]:
        return metrics_of(self.seating.players, self.categories, self.matchup)

    @cached_property
    def focus(self) -> set[str]:
        """The variants in which the sides differ, or else all of them."""
        each = [
            {name: _fingerprint(side.runtime, name) for name in side.runtime.program.modules} for side in self.sides
        ]
        names = {name for modules in each for name in modules}
        differing = {name for name in names if len({modules.get(name) for modules in each}) > 1}
        return (differing or names) - {side.runtime.program.game for side in self.sides}

    def prepare(self) -> None:
        """Compile everything once, before any worker would."""
        for side in self.sides:
            side.runtime.opening(self.seating.players)
            with_counters(side.runtime).machine  # noqa: B018 - Asking for the machine compiles it.

    def default_games(self) -> int:
        """Return how many games a fixed amount of work allows. No clock is read, so a seed decides the number."""
        allowed, spent, pilots = _DEFAULT_EFFORT_OF_A_SIDE * max(2, len(self.sides)), 0, 0
        while pilots < _PILOT_GAMES and spent < allowed // 50:
            spent += sum(
                self.measured_game(side, pilots).effort * len(side.runtime.initial_state) for side in self.sides
            )
            pilots += 1
        games = min(allowed * pilots // max(spent, 1), MAX_DEFAULT_GAMES)
        return max(games - games % (100 if games > 500 else 10), FEWEST_DEFAULT_GAMES)

    def measured_game(self, side: Side, number: int) -> _MeasuredGame:
        played = self.seating.play(side.runtime, number)
        try:
            usage = usage_in(played)
        except RulesError as error:
            raise self.seating.with_game_number(error, number) from None
        values, effort = values_of(played, usage), played.effort
        if self.matchup and len(set(played.bots)) > 1:
            values |= matchup_values(played, self.matchup)
        elif self.matchup and number % MATCHUP_EVERY == 0:
            bots = rotated([self.matchup.bot, *self.matchup.others], number // MATCHUP_EVERY)
            duel = self.seating.play(side.runtime, number, bots)
            values, effort = values | matchup_values(duel, self.matchup), effort + duel.effort
        unscored = None if values["truncated"] else 0
        row = [values.get(m.name, unscored if m.name.startswith("points_") else None) for m in self.metrics]
        return _MeasuredGame(played, usage, row, effort)

    def play(self, numbers: range) -> tuple[StudySums, Texts]:
        by_side = [[self.measured_game(side, number) for number in numbers] for side in self.sides]
        sums = [
            side_sums(
                [game.values for game in by_side[0]],
                [game.values for game in games],
                [game.usage for game in games],
                [win_shares(game.played) if game.values[0] is not None else [] for game in games],
            )
            for games in by_side
        ]
        highlights = [
            Highlight(self.impact([(self.sides[0], first), (self.sides[index], game)]), number, index)
            for index in range(len(self.sides) > 1, len(self.sides))
            for number, first, game in zip(numbers, by_side[0], by_side[index], strict=True)
        ]
        played = [
            NumberedGame(number, side.key, games[index].played)
            for index, number in enumerate(numbers)
            for side, games in zip(self.sides, by_side, strict=True)
        ]
        texts = self.files.texts(played, self.seating.seed, self.categories)
        return StudySums(len(numbers), sums, best_of(highlights)), texts

    def impact(self, pair: list[tuple[Side, _MeasuredGame]]) -> tuple[int, int, int]:
        """Rank how much the variants mattered in one game, which was played on the first side and on another.

        Games drift apart by chance too, so what the variants' own lines did comes before the change in scores.
        """
        points, uses = [], []
        for side, game in pair[-len(self.sides) :]:
            own = [
                (number, counter.kind)
                for number, counter in side.counters.items()
                if counter.origin.module in self.focus
            ]
            points.append(sum(game.usage.points[number] for number, kind in own if kind != "action"))
            uses.append(sum(game.usage.used[number] for number, _ in own))
        first, second = (game.played.state_reader().scores() for _, game in pair)
        moved = sum(abs(a - b) for a, b in zip(first, second, strict=True))
        return abs(points[-1] - sum(points[:-1])), abs(uses[-1] - sum(uses[:-1])), moved


def _fingerprint(runtime: Runtime, module: str) -> tuple[object, ...]:
    """Return what can make a variant differ from itself on another side: its files and its parameters."""
    counters = with_counters(runtime).program.counters.values()
    paths = {counter.origin.place.file for counter in counters if counter.origin.module == module}
    files = frozenset((path, runtime.program.files.get(path)) for path in paths)  # Two texts can have one name.
    return files, *(parameter.value for parameter in runtime.program.parameters if parameter.module == module)
