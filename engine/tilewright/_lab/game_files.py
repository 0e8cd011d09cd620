"""What is written of each game on request: a row of CSV, and its record."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tilewright._api.game import record_of
from tilewright._formats.outputs import Output
from tilewright._lab.contests import Contest
from tilewright._lab.runs import Texts

Played = tuple[int, str, Contest]  # the game's number, the side of a comparison if it is one, and the game


@dataclass(frozen=True, slots=True)
class GameFiles:
    """This goes to the workers, which may run in another folder."""

    has_csv: bool = False
    records_folder: Path | None = None  # from which the records name their rules files

    @classmethod
    def of(cls, outputs: Mapping[str, Output]) -> GameFiles:
        records = outputs.get("records")
        # `score` looks beside the name that it is given, also where that is a link.
        folder = None if records is None else (Path() if records.is_stream else records.path.parent).resolve()
        return cls("csv" in outputs, folder)

    def texts(self, games: Sequence[Played], seed: int, categories: Sequence[str]) -> Texts:
        texts = {}
        if self.has_csv:
            # Every cell is a number or a plain word, so none needs quotes.
            rows = [_row(*game, categories) for game in games]
            header = [list(rows[0])] if games[0][0] == 0 else []
            lines = header + [list(row.values()) for row in rows]
            texts["csv"] = "".join(",".join(line) + "\n" for line in lines)
        if folder := self.records_folder:
            texts["records"] = "".join(json.dumps(_record(*game, seed, folder)) + "\n" for game in games)
        return texts


def _row(number: int, side: str, contest: Contest, categories: Sequence[str]) -> dict[str, str]:
    reading = contest.reading()
    row = {"game": str(number + 1), **({"side": side} if side else {}), "seed": str(contest.seed)}
    row |= {"status": "finished" if reading.at("is_over") else "truncated", "moves": str(reading.at("move_count"))}
    scores, winners, points = reading.by_seat("score"), reading.by_seat("is_winner"), reading.categories()
    for seat, bot in enumerate(contest.bots):
        own = {"bot": bot, "score": scores[seat], "win": f"{winners[seat] / (sum(winners) or 1):.4g}"}
        own |= {f"points_{name}": points[name][seat] if name in points else 0 for name in categories}
        row |= {f"p{seat + 1}_{name}": str(value) for name, value in own.items()}
    return row


def _record(number: int, side: str, contest: Contest, seed: int, folder: Path) -> dict[str, object]:
    name = f"{seed}-{number + 1}" + (f"-{side}" if side else "")
    return {"id": name, **record_of(contest.match(), folder), "meta": {"bots": list(map(str, contest.bots))}}
