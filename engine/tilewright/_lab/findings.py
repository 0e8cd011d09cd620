"""From a study's sums to its findings, as data."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from tilewright._lab.seating import WHOLE_WIN
from tilewright._lab.statistics.intervals import LEVEL, Estimate, estimate, games_to_settle, holm, win_rate
from tilewright._lab.statistics.sums import SideSums, StudySums
from tilewright._lab.study import Side, Study
from tilewright._program.types import DESIGN

Entry = dict[str, Any]


def findings_of(study: Study, sums: StudySums) -> Entry:
    sides = [_side(study, side, own, sums.games) for side, own in zip(study.sides, sums.sides, strict=True)]
    differences = [
        (entry, row, found)
        for entry, own in zip(sides[1:], sums.sides[1:], strict=True)
        for row, found in _differences(study, own)
    ]
    # What is the same in every game is no test, and must not make the others harder.
    tested = [(row, found) for _, row, found in differences if row["verdict"] != "same"]
    for (row, found), p in zip(tested, holm([found.p for _, found in tested]), strict=True):
        row["p_adjusted"] = p
        if p < 1 - LEVEL:
            row["verdict"] = "changed"
        elif needed := games_to_settle(found, len(tested)):
            row["games_needed"] = max(needed, row["games"] + 1) * sums.games // row["games"]
    for entry, row, _ in differences:
        entry["metrics"].append(row)
    return {
        "players": study.seating.players,
        "games": sums.games,
        "seed": study.seating.seed,
        "bots": list(map(str, study.seating.bots)),
        "focus": sorted(study.focus),
        "sides": sides,
    }


def _side(study: Study, side: Side, sums: SideSums, games: int) -> Entry:
    means = []
    for metric, (count, _, total, squares, _) in zip(study.metrics, sums.pairs.T, strict=True):
        if count > 1:
            found = estimate(count, total, squares, metric.scale)
            bounds = found.mean, found.low, found.high
            if metric.is_rate:
                bounds = win_rate((count, total, count, squares, total), metric.scale) or bounds
            head = {"name": metric.name, "label": metric.label, "is_rate": metric.is_rate}
            means.append(head | dict(zip(("mean", "low", "high"), bounds, strict=True)))
    return {
        "key": side.key,
        "rules": side.runtime.name(Path.cwd()),
        "settings": dict(side.settings),
        "truncated": sums.pairs[2][-1],
        "means": means,
        "metrics": [],
        "usage": [row for row in _usage(side, sums, games) if row["available"] or _is_studied(row["by"], study)],
        "tiles": _tiles(side, sums),
    }


def _is_studied(module: str, study: Study) -> bool:
    return module in study.focus or not study.focus


def _differences(study: Study, sums: SideSums) -> list[tuple[Entry, Estimate]]:
    rows = []
    for metric, (count, first, own, _, squares) in zip(study.metrics, sums.pairs.T, strict=True):
        if count < 2 or (not (first or own or squares) and metric.name.startswith(("truncated", "points_"))):
            continue
        found = estimate(count, own - first, squares, metric.scale, metric.is_rate)
        row = {
            "name": metric.name,
            "label": metric.label,
            "is_rate": metric.is_rate,
            "games": count,
            "a": first / (count * metric.scale),
            "b": own / (count * metric.scale),
            "difference": found.mean,
            "low": found.low,
            "high": found.high,
            "p": found.p,
            "p_adjusted": 1.0,
            "verdict": "noise" if squares else "same",
            "games_needed": None,
        }
        rows.append((row, found))
    return rows


def _usage(side: Side, sums: SideSums, games: int) -> list[Entry]:
    """Times and points are for each game."""
    program = side.runtime.program
    by_players = {action.origin for ask in program.asks if not ask.is_chance for action in ask.actions.values()}
    defaults = {action.origin for action in program.actions if action.is_default}
    rows = []
    for number, counter in side.counters.items():
        available, used, games_used, points, unknown = sums.counters[:, number]
        if counter.kind != "action" or counter.origin in by_players:
            origin = counter.origin
            head = {"kind": counter.kind, "rule": origin.rule, "by": origin.module}
            rows.append(
                head
                | {"file": origin.place.file, "line": origin.place.line, "is_default": origin in defaults}
                | {"available": available / games, "used": used / games, "games_used": games_used / games}
                | {"points": None if unknown else points / games}
            )
    return sorted(rows, key=lambda row: (program.modules.index(row["by"]), row["file"], row["line"], row["kind"]))


def _tiles(side: Side, sums: SideSums) -> list[Entry]:
    """Each count is of players: one who builds three copies in a game counts once."""
    rows = []
    for design, name in enumerate(side.runtime.program.kinds[DESIGN], 1):
        picked, built = sums.picked[:, design], sums.built[:, design]
        row: Entry = {"tile": name, "offered": sums.offered[design], "picked": picked[0], "built": built[0]}
        for prefix, own in (("", built), ("picked_", picked)):
            bounds = win_rate(list(own), WHOLE_WIN) or (None, None, None)
            row |= {prefix + key: value for key, value in zip(("win_rate", "low", "high"), bounds, strict=True)}
        rows.append(row)
    return rows
