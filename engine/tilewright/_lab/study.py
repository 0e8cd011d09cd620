"""Plays the same seeds under several sets of rules, the sides. Each is compared with the first."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from tilewright._api.bots import Bot
from tilewright._errors import RulesError
from tilewright._lab.contests import Contest
from tilewright._lab.game_files import GameFiles, Played
from tilewright._lab.runs import Texts
from tilewright._lab.seating import Seating, rotated
from tilewright._lab.statistics.metrics import Edge, Metric, edge_values, metrics_of, values_of, win_shares
from tilewright._lab.statistics.sums import Highlight, StudySums, best_of, side_sums
from tilewright._lab.watching import Watched, watch
from tilewright._program import RuleCounter
from tilewright._runtime.runtime import Runtime

EDGE_EVERY = 4  # where the edge needs games of its own, so many seeds have one
MAX_USUAL_GAMES, FEWEST_USUAL_GAMES = 2000, 20
_PILOT_GAMES = 4
# Moves tried, times the size of the state: about fifteen seconds of one core.
_USUAL_EFFORT_OF_A_SIDE = 6 * 10**10


@dataclass(frozen=True, slots=True)
class Side:
    key: str  # in the CSV, and in the ids of records
    runtime: Runtime  # able to search
    settings: tuple[tuple[str, str], ...] = ()  # in a sweep, what sets it apart

    @property
    def counters(self) -> dict[int, RuleCounter]:
        return self.runtime.able_to("watch").program.counters


@dataclass(frozen=True, slots=True)
class _Game:
    contest: Contest
    watched: Watched
    values: list[int | None]
    effort: int


@dataclass(frozen=True)
class Study:
    sides: tuple[Side, ...]
    seating: Seating
    weaker: Bot | None = None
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
    def edge(self) -> Edge | None:
        first, *rest = self.seating.bots
        others = [bot for bot in rest if bot != first] or [bot for _ in rest if (bot := self.weaker) and bot != first]
        return Edge(first, tuple(others)) if others else None

    @cached_property
    def metrics(self) -> list[Metric]:
        return metrics_of(self.seating.players, self.categories, self.edge)

    @cached_property
    def focus(self) -> set[str]:
        """The variants in which the sides differ, or else all of them."""
        each = [{name: _meaning(side.runtime, name) for name in side.runtime.program.modules} for side in self.sides]
        names = {name for modules in each for name in modules}
        differing = {name for name in names if len({modules.get(name) for modules in each}) > 1}
        return (differing or names) - {side.runtime.program.game for side in self.sides}

    def prepare(self) -> None:
        """Compile everything once, before any worker would."""
        for side in self.sides:
            side.runtime.opening(self.seating.players)
            side.runtime.able_to("watch").machine  # noqa: B018 - asking for it compiles it

    def usual_games(self) -> int:
        """As many as a fixed amount of work allows. No clock is asked, so a seed always gives the same number."""
        allowed, spent, played = _USUAL_EFFORT_OF_A_SIDE * max(2, len(self.sides)), 0, 0
        while played < _PILOT_GAMES and spent < allowed // 50:
            spent += sum(self.game(side, played).effort * len(side.runtime.initial_state) for side in self.sides)
            played += 1
        games = min(allowed * played // max(spent, 1), MAX_USUAL_GAMES)
        return max(games - games % (100 if games > 500 else 10), FEWEST_USUAL_GAMES)

    def game(self, side: Side, number: int) -> _Game:
        contest = self.seating.play(side.runtime, number)
        try:
            watched = watch(contest)
        except RulesError as error:
            raise self.seating.located(error, number) from None
        values, effort = values_of(contest, watched), contest.effort
        if self.edge and len(set(contest.bots)) > 1:
            values |= edge_values(contest, self.edge)
        elif self.edge and number % EDGE_EVERY == 0:
            bots = rotated([self.edge.bot, *self.edge.others], number // EDGE_EVERY)
            duel = self.seating.play(side.runtime, number, bots)
            values, effort = values | edge_values(duel, self.edge), effort + duel.effort
        unscored = None if values["truncated"] else 0
        row = [values.get(m.name, unscored if m.name.startswith("points_") else None) for m in self.metrics]
        return _Game(contest, watched, row, effort)

    def play(self, numbers: range) -> tuple[StudySums, Texts]:
        by_side = [[self.game(side, number) for number in numbers] for side in self.sides]
        sums = [
            side_sums(
                [game.values for game in by_side[0]],
                [game.values for game in games],
                [game.watched for game in games],
                [win_shares(game.contest) if game.values[0] is not None else [] for game in games],
            )
            for games in by_side
        ]
        highlights: list[Highlight] = [
            (self.impact([(self.sides[0], first), (self.sides[index], game)]), -number, index)
            for index in range(len(self.sides) > 1, len(self.sides))
            for number, first, game in zip(numbers, by_side[0], by_side[index], strict=True)
        ]
        played: list[Played] = [
            (number, side.key, games[index].contest)
            for index, number in enumerate(numbers)
            for side, games in zip(self.sides, by_side, strict=True)
        ]
        texts = self.files.texts(played, self.seating.seed, self.categories)
        return StudySums(len(numbers), sums, best_of(highlights)), texts

    def impact(self, pair: list[tuple[Side, _Game]]) -> tuple[int, int, int]:
        """Games drift apart by chance too, so what the variant's own lines did comes before the change in scores."""
        points, uses = [], []
        for side, game in pair[-len(self.sides) :]:
            own = [
                (number, counter.kind)
                for number, counter in side.counters.items()
                if counter.origin.module in self.focus
            ]
            points.append(sum(game.watched.points[number] for number, kind in own if kind != "action"))
            uses.append(sum(game.watched.used[number] for number, _ in own))
        first, second = (game.contest.reading().by_seat("score") for _, game in pair)
        moved = sum(abs(a - b) for a, b in zip(first, second, strict=True))
        return abs(points[-1] - sum(points[:-1])), abs(uses[-1] - sum(uses[:-1])), moved


def _meaning(runtime: Runtime, module: str) -> tuple[object, ...]:
    """What sets a variant apart from itself on another side: its parameters, and the files in which its lines stand."""
    counters = runtime.able_to("watch").program.counters.values()
    paths = {counter.origin.place.file for counter in counters if counter.origin.module == module}
    files = frozenset((path, runtime.program.files.get(path)) for path in paths)  # two texts can have one name
    return files, *(parameter.value for parameter in runtime.program.parameters if parameter.module == module)
