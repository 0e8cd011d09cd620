"""The results of `simulate`, `compare` and `sweep`: as JSON, as rows for pandas, and as tables for people."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from tilewright._common.text import counted
from tilewright._data.results import Row
from tilewright._display.blocks import Block, TextTable
from tilewright._errors import UsageError, listing
from tilewright._lab.reports import tables, wording
from tilewright._lab.result_types import CompareData, SideData, SideFindings, SimulateData, SweepData


class _LabResult(ABC):
    def rows(self, table: str | None = None) -> list[Row]:
        """Return the main table, or the one that is named, as flat dicts for `pandas.DataFrame`."""
        by_name = self._tables()
        if table is not None and table not in by_name:
            raise UsageError(f"There is no table {table!r}. Choose {listing(by_name, 'or')}.")
        return by_name[table or next(iter(by_name))]

    @abstractmethod
    def _tables(self) -> dict[str, list[Row]]: ...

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

    def __init__(self, data: SimulateData) -> None:
        self._data = data

    def as_dict(self) -> SimulateData:
        """Return what the command prints with `--json`."""
        return copy.deepcopy(self._data)

    def _tables(self) -> dict[str, list[Row]]:
        data = self._data
        seats: list[Row] = [
            {
                "seat": seat + 1,
                "win_rate": rate,
                "mean_score": data["mean_scores"][seat],
                **{f"points_{name}": points[seat] for name, points in data["mean_categories"].items()},
            }
            for seat, rate in enumerate(data["win_rates"])
        ]
        bots: list[Row] = [
            {"bot": bot, "win_rate": rate, "mean_score": data["bot_mean_scores"][bot]}
            for bot, rate in data["bot_win_rates"].items()
        ]
        return {"seats": seats, "bots": bots}

    def _blocks(self) -> Iterator[Block]:
        def cells(label: str, row: Row) -> list[str]:
            _, rate, *means = row.values()
            return [label, f"{rate:.1%}", *(f"{mean:.2f}" for mean in means)]

        data, (seats, bots) = self._data, self._tables().values()
        who = "bots taking turns in the seats" if len(bots) > 1 else f"{data['bots'][0]} bots"
        yield f"{counted(data['games'], 'game')} of {wording.rules_text(data['rules'])}, {who}, seed {data['seed']}\n"
        if len(bots) > 1:
            yield TextTable(["bot", "wins", "mean score"], [cells(str(row["bot"]), row) for row in bots], range(1, 3))
        headers = ["seat", "wins", "mean score", *data["mean_categories"]]
        yield TextTable(headers, [cells(f"p{row['seat']}", row) for row in seats], range(1, len(headers)))


class _StudyResult(_LabResult):
    def __init__(self, data: SweepData, shows_tiles: bool) -> None:
        self._data = data
        self._shows_tiles = shows_tiles

    def _tables(self) -> dict[str, list[Row]]:
        sides = self._data["sides"]
        varied = dict.fromkeys(name for side in sides for name in side["settings"])
        by_name: dict[str, list[Row]] = {}
        for side in sides:
            head: Row = {"side": side["key"], "rules": wording.rules_text(side["rules"])}
            head |= {name: _number_or_text(side["settings"].get(name)) for name in varied}
            own: dict[str, Sequence[Mapping[str, object]]] = {
                "metrics": side["metrics"],
                "means": side["means"],
                "usage": side["usage"],
                "tiles": side["tiles"],
            }
            for name, rows in own.items():
                by_name.setdefault(name, []).extend({**head, **row} for row in rows)
        if len(sides) == 1:
            del by_name["metrics"]
        return by_name

    def _heading(self) -> str:
        data = self._data
        each = " on each side" if len(data["sides"]) > 1 else ""
        players, bots = counted(data["players"], "player"), ", ".join(dict.fromkeys(data["bots"]))
        return f"{counted(data['games'], 'game')}{each}, {players} ({bots}), seed {data['seed']}\n"

    def _sentences(self) -> list[str]:
        return [*self._data["summary"], *(f"Warning: {warning}" for warning in self._data["warnings"])]


class CompareResult(_StudyResult):
    """The result of `compare`. Its tables are `metrics`, `means`, `usage` and `tiles`."""

    def as_dict(self) -> CompareData:
        """Return what the command prints with `--json`."""
        data = copy.deepcopy(self._data)
        first, second = data["sides"]
        return CompareData(
            players=data["players"],
            games=data["games"],
            seed=data["seed"],
            bots=data["bots"],
            focus=data["focus"],
            summary=data["summary"],
            warnings=data["warnings"],
            metrics=second["metrics"],
            a=_without_metrics(first),
            b=_without_metrics(second),
        )

    def _blocks(self) -> Iterator[Block]:
        first, second = self._data["sides"]
        yield f"A: {wording.rules_text(first['rules'])}\nB: {wording.rules_text(second['rules'])}\n{self._heading()}"
        yield tables.metric_table(second)
        in_b = {row["by"] for row in second["usage"]}
        for name, side in (("A", first), ("B", second)):
            if side is second or not in_b.issuperset(row["by"] for row in side["usage"]):
                yield from (f"Rules and actions of {name}, in one game on average", tables.usage_table(side))
            if self._shows_tiles:
                yield from (f"Tiles of {name}, counted by players", tables.tile_table(side))
        yield from self._sentences()


class SweepResult(_StudyResult):
    """The result of `sweep`. Its tables are `metrics`, if a parameter varies, `means`, `usage` and `tiles`."""

    def as_dict(self) -> SweepData:
        """Return what the command prints with `--json`."""
        return copy.deepcopy(self._data)

    def _blocks(self) -> Iterator[Block]:
        sides = first, *others = self._data["sides"]
        yield f"{wording.rules_text(first['rules'])}\n{self._heading()}"
        if others:
            yield "Differences from the first row, with 95% intervals; * marks a change"
            yield tables.sweep_table(sides)
            if (table := tables.focus_table(self._data)).rows:
                yield from ("The rules that vary, in one game on average", table)
        else:
            yield tables.mean_table(first)
            yield from ("Rules and actions, in one game on average", tables.usage_table(first))
        for side in sides if self._shows_tiles or not others else ():
            yield from (f"Tiles of {wording.side_title(side)}, counted by players", tables.tile_table(side))
        yield from self._sentences()


def _without_metrics(side: SideFindings) -> SideData:
    return SideData(
        key=side["key"],
        rules=side["rules"],
        settings=side["settings"],
        truncated=side["truncated"],
        means=side["means"],
        usage=side["usage"],
        tiles=side["tiles"],
    )


def _number_or_text(value: str | None) -> int | str | None:
    return int(value) if value and value.removeprefix("-").isdecimal() else value
