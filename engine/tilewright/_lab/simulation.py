"""Plays many games between bots, and adds up their scores and wins."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tilewright._api.bots import Bot
from tilewright._lab.game_files import GameFiles, NumberedGame
from tilewright._lab.result_types import SimulateData
from tilewright._lab.runs import Texts
from tilewright._lab.seating import WHOLE_WIN, Seating
from tilewright._program import Purpose
from tilewright._runtime.autoplay.outcomes import GameFailed, Outcomes, outcome_of, random_outcomes
from tilewright._runtime.runtime import Runtime


@dataclass(frozen=True, slots=True)
class Tally:
    """The sums over some games. A win counts as WHOLE_WIN, which the winners of a game share."""

    games: int
    truncated: int
    wins: list[int]  # These go by seat.
    points: list[list[int]]  # These go by category, and then by seat.
    bot_wins: Counter[str] = field(default_factory=Counter)
    bot_points: Counter[str] = field(default_factory=Counter)

    def plus(self, other: Tally) -> Tally:
        # Adding two Counters would drop the negative totals.
        bot_wins, bot_points = self.bot_wins.copy(), self.bot_points.copy()
        bot_wins.update(other.bot_wins)
        bot_points.update(other.bot_points)
        return Tally(
            self.games + other.games,
            self.truncated + other.truncated,
            _added(self.wins, other.wins),
            list(map(_added, self.points, other.points)),
            bot_wins,
            bot_points,
        )


def _added(first: list[int], second: list[int]) -> list[int]:
    return list(map(operator.add, first, second))


def _tally_of(outcomes: Outcomes, bots: Sequence[object]) -> Tally:
    """Add up games in all of which these bots had these seats."""
    wins = [0] * len(bots)
    for won, times in Counter(zip(*outcomes.won, strict=True)).items():
        wins = _added(wins, [times * has_won * WHOLE_WIN // (sum(won) or 1) for has_won in won])
    games, points = len(outcomes.finished), [list(map(sum, by_seat)) for by_seat in outcomes.points]
    tally = Tally(games, games - sum(outcomes.finished), wins, points)
    for seat, bot in enumerate(bots):
        tally.bot_wins[str(bot)] += wins[seat]
        tally.bot_points[str(bot)] += sum(by_seat[seat] for by_seat in points)
    return tally


def purpose_for(bots: Sequence[Bot], files: GameFiles) -> Purpose:
    """Say how to compile the rules. Random games of which only the sums are wanted need no bots and no log."""
    return "search" if files != GameFiles() or any(bot.name != "random" for bot in bots) else "play"


@dataclass(frozen=True, slots=True)
class Simulation:
    """The job behind `simulate`."""

    runtime: Runtime
    seating: Seating
    files: GameFiles = field(default_factory=GameFiles)

    def identity(self) -> object:
        if self.runtime.selection.functions or any(bot.function for bot in self.seating.bots):
            return None
        return self.runtime.selection, self.runtime.program.files, self.seating

    def play(self, numbers: range) -> tuple[Tally, Texts]:
        seating, program = self.seating, self.runtime.program
        tally = Tally(0, 0, [0] * seating.players, [[0] * seating.players for _ in program.categories])
        if program.purpose == "play":
            first = seating.first_seed
            seeds = range(first + numbers.start, first + numbers.stop)
            try:
                for outcomes in random_outcomes(self.runtime, seating.players, seeds, seating.max_moves):
                    tally = tally.plus(_tally_of(outcomes, seating.bots))
            except GameFailed as failure:
                raise seating.with_game_number(failure.error, failure.seed - first) from None
            return tally, {}
        games = [NumberedGame(number, "", seating.play(self.runtime, number)) for number in numbers]
        for _, _, game in games:
            tally = tally.plus(_tally_of(outcome_of(game.state_reader()), game.bots))
        return tally, self.files.texts(games, seating.seed, program.categories)

    def summary(self, tally: Tally) -> SimulateData:
        finished, players = max(tally.games - tally.truncated, 1), self.seating.players
        categories = zip(self.runtime.program.categories, tally.points, strict=True)
        totals = {name: by_seat for name, by_seat in categories if any(by_seat)}
        bots = list(map(str, self.seating.bots))
        return SimulateData(
            rules=self.runtime.name(Path.cwd()),
            players=players,
            seed=self.seating.seed,
            bots=bots,
            games=tally.games,
            truncated=tally.truncated,
            mean_scores=[sum(row[seat] for row in totals.values()) / finished for seat in range(players)],
            win_rates=[won / (WHOLE_WIN * finished) for won in tally.wins],
            bot_win_rates={bot: tally.bot_wins[bot] / (WHOLE_WIN * finished) for bot in bots},
            bot_mean_scores={bot: tally.bot_points[bot] / (finished * bots.count(bot)) for bot in bots},
            mean_categories={name: [points / finished for points in row] for name, row in totals.items()},
        )
