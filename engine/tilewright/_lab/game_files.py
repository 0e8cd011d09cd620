"""Writes, on request, a row of CSV and a record for each game that the lab plays."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tilewright._api.game import record_of
from tilewright._formats.outputs import Output
from tilewright._lab.runs import Texts
from tilewright._runtime.autoplay.bot_game import BotGame


class NumberedGame(NamedTuple):
    number: int  # Games are numbered from 0.
    side: str  # This is the key of its side in a study, and empty in a simulation.
    game: BotGame


@dataclass(frozen=True, slots=True)
class GameFiles:
    """Which files are wanted. This is sent to the workers, which may run in another folder."""

    has_csv: bool = False
    records_folder: Path | None = None  # The records name their rules files relative to this folder.

    @classmethod
    def of(cls, outputs: Mapping[str, Output]) -> GameFiles:
        records = outputs.get("records")
        # `score` looks beside the name that it is given, also where that is a link.
        folder = None if records is None else (Path() if records.is_stream else records.path.parent).resolve()
        return cls("csv" in outputs, folder)

    def texts(self, games: Sequence[NumberedGame], seed: int, categories: Sequence[str]) -> Texts:
        texts = {}
        if self.has_csv:
            # Every cell is a number or a plain word, so none needs quotes.
            rows = [_row(*game, categories) for game in games]
            header = [list(rows[0])] if games[0].number == 0 else []
            lines = header + [list(row.values()) for row in rows]
            texts["csv"] = "".join(",".join(line) + "\n" for line in lines)
        if folder := self.records_folder:
            texts["records"] = "".join(json.dumps(_record(*game, seed, folder)) + "\n" for game in games)
        return texts


def _row(number: int, side: str, game: BotGame, categories: Sequence[str]) -> dict[str, str]:
    reader = game.state_reader()
    row = {"game": str(number + 1), **({"side": side} if side else {}), "seed": str(game.seed)}
    row |= {"status": "finished" if reader.is_over() else "truncated", "moves": str(reader.move_count())}
    scores, winners, points = reader.scores(), reader.has_won(), reader.categories()
    for seat, bot in enumerate(game.bots):
        own = {"bot": bot, "score": scores[seat], "win": f"{winners[seat] / (sum(winners) or 1):.4g}"}
        own |= {f"points_{name}": points[name][seat] if name in points else 0 for name in categories}
        row |= {f"p{seat + 1}_{name}": str(value) for name, value in own.items()}
    return row


def _record(number: int, side: str, game: BotGame, seed: int, folder: Path) -> dict[str, object]:
    name = f"{seed}-{number + 1}" + (f"-{side}" if side else "")
    return {"id": name, **record_of(game.match(), folder), "meta": {"bots": list(map(str, game.bots))}}
