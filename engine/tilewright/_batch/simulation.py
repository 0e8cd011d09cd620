"""Plays many games between bots. A game depends on the seed and its own number alone, so the split does not matter."""

from __future__ import annotations

import json
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tilewright._batch.workers import ordered_map
from tilewright._errors import Problem, RulesError
from tilewright._kernel.memory import GAMES_AT_ONCE
from tilewright._play.game import record_of
from tilewright._play.match import Match
from tilewright._play.reading import Reading
from tilewright._play.runtime import Runtime, mixed_bits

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

    def play(self, numbers: range) -> Tally:
        # Consecutive seeds, small enough for every JSON reader.
        first_seed = mixed_bits(self.seed) >> 14
        tally = self.empty_tally()
        machine, size = self.runtime.machine, self.runtime.program.sizes["OUTCOME"]
        for start in numbers[::GAMES_AT_ONCE]:
            count, opening = min(GAMES_AT_ONCE, numbers.stop - start), self.runtime.opening(self.players)
            with machine.lock:
                try:
                    machine.call("play_many", opening, first_seed + start, count, self.most_moves)
                except RulesError as error:
                    number = start + machine.read("games_done", 0, 1)[0] + 1
                    raise RulesError(*error.problems, Problem(f"This was game {number} of seed {self.seed}.")) from None
                rows = machine.read("outcomes", 0, count * size)
            tally.add(self.tally_of([rows[column::size] for column in range(size)]))
        if self.records_folder is not None:  # the same games again, move by move
            for number in numbers:
                record = record_of(self.recorded(first_seed + number), self.records_folder)
                tally.records.append(json.dumps({"id": f"{self.seed}-{number + 1}"} | record))
        return tally

    def tally_of(self, columns: list[Sequence[int]]) -> Tally:
        """From the columns of the kernel's `outcomes`."""
        finished, winners = columns[0], columns[2 : 2 + self.players]
        wins = [0] * self.players
        for won, times in Counter(zip(*winners, strict=True)).items():
            wins = [
                total + times * share * _WHOLE_WIN // (sum(won) or 1) for total, share in zip(wins, won, strict=True)
            ]
        points = [sum(column) for column in columns[1 + self.runtime.program.sizes["SEATS"] :]]
        return Tally(len(finished), len(finished) - sum(finished), wins, points)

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
