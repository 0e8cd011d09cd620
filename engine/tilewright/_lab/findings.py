"""Works out a study's findings from its sums."""

from __future__ import annotations

from pathlib import Path

from tilewright._lab.reports.wording import summary_of, warnings_of
from tilewright._lab.result_types import DifferenceRow, MeanRow, SideFindings, SweepData, TileRow, UsageRow
from tilewright._lab.seating import WHOLE_WIN
from tilewright._lab.statistics.intervals import LEVEL, Estimate, estimate, games_to_settle, holm, win_rate
from tilewright._lab.statistics.sums import SideSums, StudySums
from tilewright._lab.study import Side, Study


def findings_of(study: Study, sums: StudySums) -> SweepData:
    sides = [_side(study, side, own, sums.games) for side, own in zip(study.sides, sums.sides, strict=True)]
    # What is the same in every game is no test, and must not make the others harder.
    tested = []
    for side, own in zip(sides[1:], sums.sides[1:], strict=True):
        differences = _differences(study, own)
        side["metrics"] = [row for row, _ in differences]
        tested += [(row, found) for row, found in differences if row["verdict"] != "same"]
    for (row, found), p in zip(tested, holm([found.p for _, found in tested]), strict=True):
        row["p_adjusted"] = p
        if p < 1 - LEVEL:
            row["verdict"] = "changed"
        elif needed := games_to_settle(found, len(tested)):
            row["games_needed"] = max(needed, row["games"] + 1) * sums.games // row["games"]
    return SweepData(
        players=study.seating.players,
        games=sums.games,
        seed=study.seating.seed,
        bots=list(map(str, study.seating.bots)),
        focus=sorted(study.focus),
        sides=sides,
        summary=summary_of(sides, sums.games),
        warnings=warnings_of(sides, study.focus, sums.games, study.seating.max_moves),
    )


def _side(study: Study, side: Side, sums: SideSums, games: int) -> SideFindings:
    usage = _usage(side, sums, games)
    return SideFindings(
        key=side.key,
        rules=side.runtime.name(Path.cwd()),
        settings=dict(side.settings),
        truncated=sums.pairs[2][-1],  # This is the side's own total of the last metric.
        means=_means(study, sums),
        metrics=[],
        usage=[row for row in usage if row["available"] or row["by"] in study.focus or not study.focus],
        tiles=_tiles(side, sums),
    )


def _means(study: Study, sums: SideSums) -> list[MeanRow]:
    rows = []
    for metric, (count, _, total, squares, _) in zip(study.metrics, sums.pairs.T, strict=True):
        if count > 1:
            found = estimate(count, total, squares, metric.scale)
            rate = win_rate((count, total, count, squares, total), metric.scale) if metric.is_rate else None
            mean, low, high = rate or (found.mean, found.low, found.high)
            rows.append(
                MeanRow(name=metric.name, label=metric.label, is_rate=metric.is_rate, mean=mean, low=low, high=high)
            )
    return rows


def _differences(study: Study, sums: SideSums) -> list[tuple[DifferenceRow, Estimate]]:
    """Compare a side with the first one. No verdict is `changed` yet, as that depends on all the other tests."""
    rows = []
    for metric, (count, first, own, _, squares) in zip(study.metrics, sums.pairs.T, strict=True):
        if count < 2 or (not (first or own or squares) and metric.name.startswith(("truncated", "points_"))):
            continue
        found = estimate(count, own - first, squares, metric.scale, metric.is_rate)
        row = DifferenceRow(
            name=metric.name,
            label=metric.label,
            is_rate=metric.is_rate,
            games=count,
            a=first / (count * metric.scale),
            b=own / (count * metric.scale),
            difference=found.mean,
            low=found.low,
            high=found.high,
            p=found.p,
            p_adjusted=1.0,
            verdict="noise" if squares else "same",
            games_needed=None,
        )
        rows.append((row, found))
    return rows


def _usage(side: Side, sums: SideSums, games: int) -> list[UsageRow]:
    """List what the counters counted, without the actions that only chance takes."""
    program = side.runtime.program
    by_players = {action.origin for ask in program.asks if not ask.is_chance for action in ask.actions.values()}
    defaults = {action.origin for action in program.actions if action.is_default}
    rows = []
    for number, counter in side.counters.items():
        available, used, games_used, points, unknown = sums.counters[:, number]
        origin = counter.origin
        if counter.kind != "action" or origin in by_players:
            rows.append(
                UsageRow(
                    kind=counter.kind,
                    rule=origin.rule,
                    by=origin.module,
                    file=origin.place.file,
                    line=origin.place.line,
                    is_default=origin in defaults,
                    available=available / games,
                    used=used / games,
                    games_used=games_used / games,
                    points=None if unknown else points / games,
                )
            )
    return sorted(rows, key=lambda row: (program.modules.index(row["by"]), row["file"], row["line"], row["kind"]))


def _tiles(side: Side, sums: SideSums) -> list[TileRow]:
    rows = []
    for number, design in enumerate(side.runtime.program.designs, 1):
        picked, built = sums.picked[:, number], sums.built[:, number]
        rate, low, high = win_rate(list(built), WHOLE_WIN) or (None, None, None)
        picked_rate, picked_low, picked_high = win_rate(list(picked), WHOLE_WIN) or (None, None, None)
        rows.append(
            TileRow(
                tile=design.id,
                offered=sums.offered[number],
                picked=picked[0],
                built=built[0],
                win_rate=rate,
                low=low,
                high=high,
                picked_win_rate=picked_rate,
                picked_low=picked_low,
                picked_high=picked_high,
            )
        )
    return rows
