"""Puts findings into tables."""

from __future__ import annotations

from collections.abc import Sequence

from tilewright._display.blocks import TextTable
from tilewright._lab.reports.wording import COUNTER_KINDS, amount, interval, side_title
from tilewright._lab.result_types import DifferenceRow, SideFindings, SweepData

SWEPT_METRICS = ("mean_score", "margin", "win_rate_p1")  # A sweep's overview shows these.


def metric_table(side: SideFindings) -> TextTable:
    verdicts = {"changed": "changed", "noise": "within noise", "same": "same"}
    rows = [
        [
            row["label"],
            amount(row["a"], row["is_rate"]),
            amount(row["b"], row["is_rate"]),
            amount(row["difference"], row["is_rate"], signed=True),
            interval(row),
            verdicts[row["verdict"]],
        ]
        for row in side["metrics"]
    ]
    return TextTable(["", "A", "B", "difference", "95% interval", ""], rows, range(1, 5))


def mean_table(side: SideFindings) -> TextTable:
    rows = [
        [row["label"], amount(row["mean"], row["is_rate"]), interval(row, signed=False)]
        for row in side["means"]
        if row["mean"] or not row["name"].startswith(("truncated", "points_"))
    ]
    return TextTable(["", "mean", "95% interval"], rows, range(1, 3))


def usage_table(side: SideFindings) -> TextTable:
    rows = [
        [
            row["by"],
            COUNTER_KINDS[row["kind"]],
            row["rule"],
            str(row["line"]),
            amount(row["available"]),
            amount(row["used"]),
            f"{row['games_used']:.0%}",
            "?" if row["points"] is None else amount(row["points"] or None, signed=True),
        ]
        for row in side["usage"]
    ]
    return TextTable(["by", "", "rule", "line", "available", "used", "in games", "points"], rows, range(3, 8))


def focus_table(findings: SweepData) -> TextTable:
    """List the usage of the variants in focus, for every side."""
    rows = [
        [side_title(side), *row]
        for side in findings["sides"]
        for row in usage_table(side).rows
        if row[0] in findings["focus"]
    ]
    return TextTable(["", *usage_table(findings["sides"][0]).headers], rows, range(4, 9))


def tile_table(side: SideFindings) -> TextTable:
    rows = [
        [
            row["tile"],
            *(f"{count:,}" for count in (row["offered"], row["picked"], row["built"])),
            amount(row["win_rate"], True),
            f"{amount(row['low'], True)} to {amount(row['high'], True)}" if row["built"] else "",
        ]
        for row in side["tiles"]
        if row["offered"] or row["built"]
    ]
    return TextTable(["tile", "offered", "picked", "built", "builders' win rate", "95% interval"], rows, range(1, 6))


def sweep_table(sides: Sequence[SideFindings]) -> TextTable:
    """List how each side differs from the first. A star marks a change."""
    labels = {row["name"]: row["label"] for row in sides[0]["means"] if row["name"] in SWEPT_METRICS}
    rows = [
        [side_title(sides[0])] + [amount(r["mean"], r["is_rate"]) for r in sides[0]["means"] if r["name"] in labels]
    ]
    for side in sides[1:]:
        found = {row["name"]: row for row in side["metrics"]}
        rows.append([side_title(side)] + [_difference(found[name]) if name in found else "" for name in labels])
    return TextTable(["", *labels.values()], rows, range(1, 1 + len(labels)))


def _difference(row: DifferenceRow) -> str:
    star = "*" if row["verdict"] == "changed" else ""
    return f"{amount(row['difference'], row['is_rate'], True)} ({interval(row)}){star}"
