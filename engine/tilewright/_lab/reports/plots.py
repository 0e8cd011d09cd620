"""Draws the report's plots as SVG text."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tilewright._errors import shortened
from tilewright._lab.reports.tables import SWEPT_METRICS
from tilewright._lab.reports.wording import side_title
from tilewright._lab.result_types import DifferenceRow, SideFindings, SweepData, TileRow
from tilewright._render.svg import printable

Plot = tuple[str, str]  # A plot is its caption and its SVG.
_STRONG, _FAINT = "#a3361f", "#6b6252"
_WIDTH, _ROW = 8.0, 0.26  # These are in inches.
_MAX_TILES = 40
_COUNTS = ("lead_changes", "game_length")


class _Interval(NamedTuple):
    """One row of a plot: a dot on a line."""

    label: str
    value: float
    low: float
    high: float
    stands_out: bool = False


def plots_of(findings: SweepData) -> list[Plot]:
    # Text stays text: a `$` starts no formula, and the reader's fonts draw it.
    style = matplotlib.rc_context(
        {"svg.fonttype": "none", "svg.hashsalt": "report", "text.parse_math": False, "font.size": 9}
    )
    with style, warnings.catch_warnings(action="ignore", category=UserWarning):
        return [plot for plot in _plots(findings["sides"], findings["players"]) if plot[1]]


def _plots(sides: Sequence[SideFindings], players: int) -> Iterator[Plot]:
    marks = "with 95% intervals. A filled dot is a change; an open one is within noise."
    if len(sides) == 2:
        yield f"What changes, {marks}", _differences(sides[1]["metrics"])
    elif len(sides) > 2:
        yield f"Differences from the rules as they are, {marks}", _swept(sides[1:])
    if len(sides) <= 2:
        yield "Where a player's points come from.", _categories(sides)
    if len(sides) == 1 and players > 1:
        caption = "The tiles whose builders win most and least often, with 95% intervals. The line is a fair share."
        yield caption, _tiles(sides[0]["tiles"], players)


def _label(text: str) -> str:
    return shortened(printable(text), 60)


def _figure(rows: int) -> Figure:
    return Figure(figsize=(_WIDTH, 0.7 + _ROW * rows), layout="constrained")


def _svg(figure: Figure) -> str:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    out = io.StringIO()
    figure.savefig(out, format="svg", transparent=True, metadata=dict.fromkeys(("Date", "Creator", "Type", "Format")))
    return out.getvalue()[out.getvalue().index("<svg") :]


def _interval_of(label: str, row: DifferenceRow) -> _Interval:
    scale = 100 if row["is_rate"] else 1
    value, low, high = (scale * number for number in (row["difference"], row["low"], row["high"]))
    return _Interval(label, value, low, high, row["verdict"] == "changed")


def _draw_intervals(axes: Axes, rows: Sequence[_Interval], line: float = 0) -> None:
    for place, row in enumerate(rows):
        colour = _STRONG if row.stands_out else _FAINT
        axes.plot([row.low, row.high], [place, place], color=colour)
        axes.plot(row.value, place, "o", color=colour, markerfacecolor=colour if row.stands_out else "white")
    axes.axvline(line, color="black", linewidth=0.7)
    axes.set_yticks(range(len(rows)), [_label(row.label) for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)


def _unit(row: DifferenceRow) -> str:
    return "percentage points" if row["is_rate"] else "times" if row["name"] in _COUNTS else "points"


def _differences(rows: Sequence[DifferenceRow]) -> str:
    groups = {unit: [row for row in rows if _unit(row) == unit] for unit in map(_unit, rows)}
    if not groups:
        return ""
    figure = _figure(len(rows) + 2 * len(groups))
    panels = figure.subplots(len(groups), squeeze=False, height_ratios=[len(own) for own in groups.values()])
    for (axes,), (unit, own) in zip(panels, groups.items(), strict=True):
        _draw_intervals(axes, [_interval_of(row["label"], row) for row in own])
        axes.set_xlabel(unit)
    return _svg(figure)


def _swept(sides: Sequence[SideFindings]) -> str:
    found = [{row["name"]: row for row in side["metrics"]} for side in sides]
    names = [name for name in SWEPT_METRICS if all(name in own for own in found)]
    if not names:
        return ""
    figure = _figure(len(sides) + 1)
    for axes, name in zip(figure.subplots(1, len(names), squeeze=False, sharey=True)[0], names, strict=True):
        _draw_intervals(
            axes, [_interval_of(side_title(side), own[name]) for side, own in zip(sides, found, strict=True)]
        )
        axes.set(title=found[0][name]["label"], xlabel=_unit(found[0][name]))
    return _svg(figure)


def _categories(sides: Sequence[SideFindings]) -> str:
    means = [{r["label"]: r["mean"] for r in side["means"] if r["name"].startswith("points_")} for side in sides]
    labels = [label for label in means[0] if any(own.get(label) for own in means)]
    if not labels:
        return ""
    figure, height = _figure(len(labels) * len(sides)), 0.8 / len(sides)
    axes = figure.subplots()
    for index, (own, colour) in enumerate(zip(means, ("#cdbf9f", _STRONG), strict=False)):
        places = [place + height * (index + 0.5) - 0.4 for place in range(len(labels))]
        axes.barh(places, [own.get(label, 0) for label in labels], height, color=colour, label="AB"[index])
    axes.set_yticks(range(len(labels)), list(map(_label, labels)))
    axes.invert_yaxis()
    axes.set_xlabel("mean points")
    if len(sides) > 1:
        figure.legend(frameon=False, loc="outside right upper")
    return _svg(figure)


def _tiles(tiles: Sequence[TileRow], players: int) -> str:
    built = sorted((row for row in tiles if row["built"]), key=lambda row: -(row["low"] or 0) - (row["high"] or 0))
    rows = [
        _Interval(row["tile"], 100 * (row["win_rate"] or 0), 100 * (row["low"] or 0), 100 * (row["high"] or 0))
        for row in built
    ]
    if len(rows) > _MAX_TILES:
        rows[_MAX_TILES // 2 : -_MAX_TILES // 2] = []
    if not rows:
        return ""
    figure = _figure(len(rows))
    axes = figure.subplots()
    _draw_intervals(axes, rows, 100 / players)
    axes.set_xlabel("win rate in %")
    return _svg(figure)
