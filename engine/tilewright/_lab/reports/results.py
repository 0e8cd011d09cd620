"""What `simulate`, `compare` and `sweep` give: as JSON, as rows for pandas, and as tables for people."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from tilewright._common.text import counted
from tilewright._display.blocks import Block, Grid
from tilewright._errors import UsageError, listing
from tilewright._lab.reports import wording

Entry = dict[str, Any]


class _LabResult(ABC):
    def __init__(self, data: Entry, shows_tiles: bool = False) -> None:
        self._data = data
        self._shows_tiles = shows_tiles

    def as_dict(self) -> Entry:
        """Gives what the command prints with `--json`."""
        return copy.deepcopy(self._data)

    def rows(self, table: str | None = None) -> list[Entry]:
        """Gives the main table, or the one that is named, as flat dicts for `pandas.DataFrame`."""
        tables = self._tables()
        if table is not None and table not in tables:
            raise UsageError(f"There is no table {table!r}. Choose {listing(tables, 'or')}.")
        return tables[table or next(iter(tables))]

    @abstractmethod
    def _tables(self) -> dict[str, list[Entry]]: ...

    @abstractmethod
    def _blocks(self) -> Iterator[Block]: ...

    def __repr__(self) -> str:
        from tilewright._display.terminal import text_of

        return text_of(self._blocks())

    def _repr_html_(self) -> str:
        from tilewright._display.notebook import html_of

        return html_of(self._blocks())


class SimulateResult(_LabResult):
    """The result of `simulate`. Its tables are `seats` and `bots`."""

    def _tables(self) -> dict[str, list[Entry]]:
        data = self._data
        seats = [
            {"seat": seat + 1, "win_rate": rate, "mean_score": data["mean_scores"][seat]}
            | {f"points_{name}": points[seat] for name, points in data["mean_categories"].items()}
            for seat, rate in enumerate(data["win_rates"])
        ]
        bots = [
            {"bot": bot, "win_rate": rate, "mean_score": data["bot_mean_scores"][bot]}
            for bot, rate in data["bot_win_rates"].items()
        ]
        return {"seats": seats, "bots": bots}

    def _blocks(self) -> Iterator[Block]:
        def cells(label: str, row: Entry) -> list[str]:
            _, rate, *means = row.values()
            return [label, f"{rate:.1%}", *(f"{mean:.2f}" for mean in means)]

        data, (seats, bots) = self._data, self._tables().values()
        who = "bots taking turns in the seats" if len(bots) > 1 else f"{data['bots'][0]} bots"
        yield f"{counted(data['games'], 'game')} of {wording.rules_text(data)}, {who}, seed {data['seed']}\n"
        if len(bots) > 1:
            yield Grid(["bot", "wins", "mean score"], [cells(row["bot"], row) for row in bots], range(1, 3))
        headers = ["seat", "wins", "mean score", *data["mean_categories"]]
        yield Grid(headers, [cells(f"p{row['seat']}", row) for row in seats], range(1, len(headers)))


class _StudyResult(_LabResult):
    def _tables(self) -> dict[str, list[Entry]]:
        sides = self._data["sides"]
        varied = dict.fromkeys(name for side in sides for name in side["settings"])
        heads = [
            {"side": side["key"], "rules": wording.rules_text(side)}
            | {name: _number_or_text(side["settings"].get(name)) for name in varied}
            for side in sides
        ]
        tables = {
            name: [head | row for head, side in zip(heads, sides, strict=True) for row in side[name]]
            for name in ("metrics", "means", "usage", "tiles")
        }
        return tables if len(sides) > 1 else {name: rows for name, rows in tables.items() if name != "metrics"}

    def _heading(self) -> str:
        data = self._data
        each = " on each side" if len(data["sides"]) > 1 else ""
        players, bots = counted(data["players"], "player"), ", ".join(dict.fromkeys(data["bots"]))
        return f"{counted(data['games'], 'game')}{each}, {players} ({bots}), seed {data['seed']}\n"

    def _sentences(self) -> list[str]:
        return [*self._data["summary"], *(f"Warning: {warning}" for warning in self._data["warnings"])]


class CompareResult(_StudyResult):
    """The result of `compare`. Its tables are `metrics`, `means`, `usage` and `tiles`."""

    def as_dict(self) -> Entry:
        data = super().as_dict()
        first, second = data.pop("sides")
        del first["metrics"]
        return data | {"metrics": second.pop("metrics"), "a": first, "b": second}

    def _blocks(self) -> Iterator[Block]:
        first, second = self._data["sides"]
        yield f"A: {wording.rules_text(first)}\nB: {wording.rules_text(second)}\n{self._heading()}"
        yield wording.metric_grid(second)
        in_b = {row["by"] for row in second["usage"]}
        for name, side in (("A", first), ("B", second)):
            if side is second or not in_b.issuperset(row["by"] for row in side["usage"]):
                yield from (f"Rules and actions of {name}, in one game on average", wording.usage_grid(side))
            if self._shows_tiles:
                yield from (f"Tiles of {name}, counted by players", wording.tile_grid(side))
        yield from self._sentences()


class SweepResult(_StudyResult):
    """The result of `sweep`. Its tables are `metrics`, if a parameter varies, `means`, `usage` and `tiles`."""

    def _blocks(self) -> Iterator[Block]:
        sides = first, *others = self._data["sides"]
        yield f"{wording.rules_text(first)}\n{self._heading()}"
        if others:
            yield "Differences from the first row, with 95% intervals; * marks a change"
            yield wording.sweep_grid(sides)
            if (grid := wording.focus_grid(self._data)).rows:
                yield from ("The rules that vary, in one game on average", grid)
        else:
            yield wording.mean_grid(first)
            yield from ("Rules and actions, in one game on average", wording.usage_grid(first))
        for side in sides if self._shows_tiles or not others else ():
            yield from (f"Tiles of {wording.side_title(side)}, counted by players", wording.tile_grid(side))
        yield from self._sentences()


def _number_or_text(value: str | None) -> int | str | None:
    return int(value) if value and value.removeprefix("-").isdecimal() else value
