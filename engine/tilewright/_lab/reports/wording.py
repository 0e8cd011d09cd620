"""Puts findings into plain sentences."""

from __future__ import annotations

from collections.abc import Collection

from tilewright._errors import listing
from tilewright._lab.result_types import DifferenceRow, MeanRow, SideData, SideFindings, UsageRow

_HOPELESS = 50  # A difference is not worth settling if that takes more than so many times the games played.
COUNTER_KINDS = {
    "action": "action",
    "payment": "payment",
    "add": "addition",
    "replace": "replacement",
    "drop": "drop",
    "step": "step",
    "handler": "handler",
}


def rules_text(rules: str | list[str]) -> str:
    return rules if isinstance(rules, str) else " + ".join(rules)


def side_title(side: SideData) -> str:
    return ", ".join(f"{name}={value}" for name, value in side["settings"].items()) or rules_text(side["rules"])


def amount(value: float | None, is_rate: bool = False, signed: bool = False) -> str:
    if value is None:
        return ""
    shown = round(100 * value, 1) if is_rate else round(value, 2)
    return (
        f"{shown + 0:{'+' if signed and shown else ''},.{1 if is_rate else 2}f}".replace("-0.00", "0.00")
        + "%" * is_rate
    )


def interval(row: DifferenceRow | MeanRow, signed: bool = True) -> str:
    return " to ".join(amount(end, row["is_rate"], signed) for end in (row["low"], row["high"]))


def _about(games: int) -> str:
    """Write a number of games, rounded up to two significant digits."""
    step: int = 10 ** max(len(str(games)) - 2, 0)
    return f"{-(-games // step) * step:,}"


def summary_of(sides: list[SideFindings], games: int) -> list[str]:
    """Say what changed between the first side and each of the others."""
    compared = sides[1:]
    if len(compared) == 1:
        sentences = _in_full(compared[0]["metrics"], games)
    else:
        sentences = [f"{side_title(side)}: {_in_short(side['metrics'])}" for side in compared]
        sentences += _open_questions(compared, games)
    tested = sum(row["verdict"] != "same" for side in compared for row in side["metrics"])
    if tested > 1:
        sentences.append(
            f"{tested} differences were tested. One counts as a change only if it stands out even among so many, so "
            "an interval can miss 0 and still be noise."
        )
    return sentences


def _in_full(rows: list[DifferenceRow], games: int) -> list[str]:
    if not rows or all(row["verdict"] == "same" for row in rows):
        return ["Nothing changed: every figure was the same in every game."]
    sentences = [
        f"The {row['label']} {'rose' if row['difference'] > 0 else 'fell'} from {amount(row['a'], row['is_rate'])} "
        f"to {amount(row['b'], row['is_rate'])} (95% interval of the difference: {interval(row)})."
        for row in rows
        if row["verdict"] == "changed"
    ] or ["No change stands out from the noise."]
    noise = sorted((row for row in rows if row["verdict"] == "noise"), key=lambda row: row["games_needed"] or 10**99)
    near = [row for row in noise if 0 < (row["games_needed"] or 0) <= _HOPELESS * games]
    if near:
        parts = (f"the {row['label']} ({_about(row['games_needed'] or 0)})" for row in near)
        sentences.append(
            f"Within noise, with the games that would settle a difference of the size seen: {listing(parts, most=99)}."
        )
    if far := noise[len(near) :]:
        sentences.append(f"No sign of a change, and over {_HOPELESS * games:,} games would be needed: {_labels(far)}.")
    if same := [row for row in rows if row["verdict"] == "same"]:
        sentences.append(f"The same in every game: {_labels(same)}.")
    return sentences


def _labels(rows: list[DifferenceRow]) -> str:
    return listing((f"the {row['label']}" for row in rows), most=99)


def _in_short(rows: list[DifferenceRow]) -> str:
    if all(row["verdict"] == "same" for row in rows):
        return "the same in every game."
    changes = [
        f"{row['label']} {amount(row['difference'], row['is_rate'], True)}"
        for row in rows
        if row["verdict"] == "changed"
    ]
    return f"{', '.join(changes)}; the rest is within noise." if changes else "all within noise."


def _open_questions(sides: list[SideFindings], games: int) -> list[str]:
    rows = [(row["games_needed"] or 0, row["label"], side_title(side)) for side in sides for row in side["metrics"]]
    near = sorted(row for row in rows if 0 < row[0] <= _HOPELESS * games)[:3]
    parts = [f"the {label} at {title} ({_about(needed)} games)" for needed, label, title in near]
    return [f"Nearest to being settled: {'; '.join(parts)}."] if parts else []


def warnings_of(sides: list[SideFindings], focus: Collection[str], games: int, max_moves: int) -> list[str]:
    """Warn of games that did not end, and of lines of the variants in focus that never fired."""
    warnings: dict[str, list[str]] = {}
    for side in sides:
        own = _never_fired(side["usage"], focus, games)
        if side["truncated"]:
            own.append(f"{side['truncated']:,} of {games:,} games did not end within {max_moves:,} moves")
        for warning in own:
            warnings.setdefault(warning, []).append(side_title(side))
    return [
        f"{warning}{'' if len(titles) == len(sides) else ' (' + '; '.join(titles) + ')'}."
        for warning, titles in warnings.items()
    ]


def _never_fired(usage: list[UsageRow], focus: Collection[str], games: int) -> list[str]:
    warnings = []
    for name in sorted(focus):
        rows = [row for row in usage if row["by"] == name]
        idle = [row for row in rows if not row["used"]]
        if rows and idle == rows and not any(row["kind"] == "action" and row["available"] for row in rows):
            warnings.append(f"`{name}` never fired in {games:,} games")
            continue
        for row in idle:
            what = f"The {COUNTER_KINDS[row['kind']]} `{row['rule']}` of `{name}`, line {row['line']},"
            if row["kind"] != "action":
                warnings.append(f"{what} never fired")
            elif row["available"]:
                warnings.append(f"{what} was never used, although it was legal; these bots may not see its worth")
            else:
                warnings.append(f"{what} was never legal")
    return warnings
