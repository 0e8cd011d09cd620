"""Plays many games between bots. A game depends on the seed and its own number alone, so the split does not matter."""

from __future__ import annotations

import json
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tilewright._batch.workers import ordered_map
from tilewright._errors import Problem, RulesError
from tilewright._play.game import record_of
from tilewright._play.match import Match
from tilewright._play.reading import Reading
from tilewright._play.runtime import Runtime, seed_bits

BOTS = ("random",)
_WHOLE_WIN = 27_720  # can be shared evenly by up to twelve


@dataclass(slots=True)
class Tally:
    """Sums over games. They are whole numbers, so their order cannot change the result."""

    games: int = 0
    truncated: int = 0
    wins: list[int] = field(default_factory=list)
    points: list[int] = field(default_factory=list)  # by category, then seat
    records: list[str] = field(default_factory=list)

    def add(self, other: Tally) -> None:
        self.games += other.games
        self.truncated += other.truncated
        self.wins = list(map(operator.add, self.wins, other.wins))
        self.points = list(map(operator.add, self.points, other.points))


@dataclass(frozen=True, slots=True)
class Simulation:
    runtime: Runtime
    players: int
    seed: int
    most_moves: int
    records_folder: Path | None = None

    def empty_tally(self) -> Tally:
        return Tally(wins=[0] * self.players, points=[0] * self.runtime.program.arrays["category_score"][2])

    def game_seed(self, number: int) -> int:
        """Small enough for every JSON reader."""
        return seed_bits(self.seed << 40 | number) >> 14

    def play(self, numbers: range) -> Tally:
        program, machine = self.runtime.program, self.runtime.machine
        tally = self.empty_tally()
        opening = self.runtime.opening(self.players)
        points, winners = program.offset("category_score"), program.offset("is_winner") + 1
        for number in numbers:
            seed = self.game_seed(number)
            try:
                if self.records_folder is None:
                    state = opening[:]
                    with machine.lock:
                        finished = machine.call("play_out", state, seed_bits(seed), self.most_moves)
                else:
                    match = self.recorded(seed)
                    state, finished = match.state, not match.lanes()
                    record = {"id": f"{self.seed}-{number + 1}"} | record_of(match, self.records_folder)
                    tally.records.append(json.dumps(record))
            except RulesError as error:
                where = Problem(f"This happened in game {number + 1} of seed {self.seed}.")
                raise RulesError(*error.problems, where) from None
            tally.games += 1
            if not finished:
                tally.truncated += 1
                continue
            tally.points = list(map(operator.add, tally.points, state[points : points + len(tally.points)]))
            won = state[winners : winners + self.players]
            share = _WHOLE_WIN // (sum(won) or 1)
            tally.wins = [total + share * wins for total, wins in zip(tally.wins, won, strict=True)]
        return tally

    def recorded(self, seed: int) -> Match:
        match = Match(self.runtime, self.players, None, ())
        match.seed = seed
        while match.lanes() and match.next_number <= self.most_moves:
            match.play_by_lot(seed)
        return match

    def run(self, games: int, jobs: int, progress: Callable[[Tally], None] | None = None) -> Tally:
        self.runtime.opening(self.players)  # compiles once, before any worker would
        is_fast = self.runtime.backend == "native" and self.records_folder is None
        size = max(1, min(2000 if is_fast else 25, games // (8 * jobs)))
        chunks: Iterator[range] = (range(start, min(start + size, games)) for start in range(0, games, size))
        total = self.empty_tally()
        for tally in ordered_map(self.play, chunks, jobs):
            total.add(tally)
            if progress:
                progress(tally)
        return total

    def summary(self, tally: Tally, bots: list[str]) -> dict[str, Any]:
        """Means are over the games that finished."""
        program, finished = self.runtime.program, max(tally.games - tally.truncated, 1)
        state = list(self.runtime.opening(self.players))
        start = program.offset("category_score")
        state[start : start + len(tally.points)] = tally.points
        totals = Reading(self.runtime.notation, state).categories()
        wins = {bot: sum(won for other, won in zip(bots, tally.wins, strict=True) if other == bot) for bot in bots}
        return {
            "rules": self.runtime.name(Path.cwd()),
            "players": self.players,
            "seed": self.seed,
            "bots": bots,
            "games": tally.games,
            "truncated": tally.truncated,
            "mean_scores": [sum(row[seat] for row in totals.values()) / finished for seat in range(self.players)],
            "win_rates": [won / (_WHOLE_WIN * finished) for won in tally.wins],
            "bot_win_rates": {bot: won / (_WHOLE_WIN * finished) for bot, won in wins.items()},
            "mean_categories": {name: [points / finished for points in row] for name, row in totals.items()},
        }
