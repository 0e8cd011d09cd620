"""Plays many games between bots, and adds up their scores and wins."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tilewright._api.bots import Bot
from tilewright._errors import RulesError
from tilewright._kernel.memory import GAMES_AT_ONCE
from tilewright._lab.game_files import GameFiles
from tilewright._lab.runs import Texts
from tilewright._lab.seating import WHOLE_WIN, Seating
from tilewright._program import Purpose
from tilewright._runtime.runtime import Runtime
from tilewright._runtime.state_reader import StateReader


@dataclass(frozen=True, slots=True)
class Tally:
    games: int
    truncated: int
    wins: list[int]  # by seat
    points: list[int]  # by category, then seat
    bot_wins: Counter[str] = field(default_factory=Counter)
    bot_points: Counter[str] = field(default_factory=Counter)

    def plus(self, other: Tally) -> Tally:
        bot_wins, bot_points = self.bot_wins.copy(), self.bot_points.copy()
        bot_wins.update(other.bot_wins)
        bot_points.update(other.bot_points)
        return Tally(
            self.games + other.games,
            self.truncated + other.truncated,
            list(map(operator.add, self.wins, other.wins)),
            list(map(operator.add, self.points, other.points)),
            bot_wins,
            bot_points,
        )


def purpose_for(bots: Sequence[Bot], files: GameFiles) -> Purpose:
    """Random games of which only the sums are wanted need no more than the rules themselves."""
    return "search" if files != GameFiles() or any(bot.name != "random" for bot in bots) else "play"


@dataclass(frozen=True, slots=True)
class Simulation:
    runtime: Runtime
    seating: Seating
    files: GameFiles = field(default_factory=GameFiles)

    def identity(self) -> object:
        if self.runtime.selection.functions or any(bot.function for bot in self.seating.bots):
            return None
        return self.runtime.selection, self.runtime.program.files, self.seating

    def play(self, numbers: range) -> tuple[Tally, Texts]:
        tally = Tally(0, 0, [0] * self.seating.players, [0] * self.runtime.program.arrays["category_score"][2])
        if self.runtime.program.purpose == "play":
            for start in numbers[::GAMES_AT_ONCE]:
                tally = tally.plus(self.random_games(start, min(GAMES_AT_ONCE, numbers.stop - start)))
            return tally, {}
        games = [(number, "", self.seating.play(self.runtime, number)) for number in numbers]
        for _, _, contest in games:
            tally = tally.plus(self.tally_of([[number] for number in contest.outcome()], contest.bots))
        return tally, self.files.texts(games, self.seating.seed, self.runtime.program.categories)

    def random_games(self, start: int, count: int) -> Tally:
        machine, size, seating = self.runtime.machine, self.runtime.program.sizes["OUTCOME"], self.seating
        opening = self.runtime.opening(seating.players)
        with machine.lock:
            try:
                machine.call("play_many", opening, seating.first_seed + start, count, seating.max_moves)
            except RulesError as error:
                raise seating.located(error, start + machine.read("games_done", 0, 1)[0]) from None
            rows = machine.read("outcomes", 0, count * size)
        return self.tally_of([rows[column::size] for column in range(size)], seating.bots)

    def tally_of(self, columns: list[Sequence[int]], bots: Sequence[Bot]) -> Tally:
        """From the columns of the kernel's `outcomes`."""
        seats = self.runtime.program.sizes["SEATS"]
        finished, winners = columns[0], columns[2 : 2 + len(bots)]
        wins = [0] * len(bots)
        for won, times in Counter(zip(*winners, strict=True)).items():
            wins = [
                total + times * share * WHOLE_WIN // (sum(won) or 1) for total, share in zip(wins, won, strict=True)
            ]
        points = [sum(column) for column in columns[1 + seats :]]
        tally = Tally(len(finished), len(finished) - sum(finished), wins, points)
        for seat, bot in enumerate(bots):
            tally.bot_wins[str(bot)] += wins[seat]
            tally.bot_points[str(bot)] += sum(points[seat + 1 :: seats])
        return tally

    def summary(self, tally: Tally) -> dict[str, Any]:
        """Means are over the games that finished."""
        program, finished, players = self.runtime.program, max(tally.games - tally.truncated, 1), self.seating.players
        state = list(self.runtime.opening(players))
        start = program.offset("category_score")
        state[start : start + len(tally.points)] = tally.points
        totals = StateReader(self.runtime.notation, state).categories()
        bots = list(map(str, self.seating.bots))
        return {
            "rules": self.runtime.name(Path.cwd()),
            "players": players,
            "seed": self.seating.seed,
            "bots": bots,
            "games": tally.games,
            "truncated": tally.truncated,
            "mean_scores": [sum(row[seat] for row in totals.values()) / finished for seat in range(players)],
            "win_rates": [won / (WHOLE_WIN * finished) for won in tally.wins],
            "bot_win_rates": {bot: tally.bot_wins[bot] / (WHOLE_WIN * finished) for bot in bots},
            "bot_mean_scores": {bot: tally.bot_points[bot] / (finished * bots.count(bot)) for bot in bots},
            "mean_categories": {name: [points / finished for points in row] for name, row in totals.items()},
        }
