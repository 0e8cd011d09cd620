"""Findings in plain sentences, and as the cells of tables."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from tilewright._display.blocks import Grid
from tilewright._errors import listing

if TYPE_CHECKING:
    from tilewright._lab.findings import Entry

_HOPELESS = 50  # times the games played
_KINDS = {
    "action": "action",
    "payment": "payment",
    "add": "addition",
    "replace": "replacement",
    "drop": "drop",
    "step": "step",
    "handler": "handler",
}


def rules_text(side: Entry) -> str:
    return side["rules"] if isinstance(side["rules"], str) else " + ".join(side["rules"])


def side_title(side: Entry) -> str:
    return ", ".join(f"{name}={value}" for name, value in side["settings"].items()) or rules_text(side)


def amount(value: float | None, is_rate: bool = False, signed: bool = False) -> str:
    if value is None:
        return ""
    shown = round(100 * value, 1) if is_rate else round(value, 2)
    return (
        f"{shown + 0:{'+' if signed and shown else ''},.{1 if is_rate else 2}f}".replace("-0.00", "0.00")
        + "%" * is_rate
    )


def interval(row: Entry, signed: bool = True) -> str:
    return " to ".join(amount(row[end], row.get("is_rate", True), signed) for end in ("low", "high"))


def _about(games: int) -> str:
    """Rounded up to two digits."""
    step: int = 10 ** max(len(str(games)) - 2, 0)
    return f"{-(-games // step) * step:,}"


def summary_of(findings: Entry) -> list[str]:
    compared = findings["sides"][1:]
    if len(compared) == 1:
        sentences = _in_full(compared[0]["metrics"], findings["games"])
    else:
        sentences = [f"{side_title(side)}: {_in_short(side['metrics'])}" for side in compared]
        sentences += _open_questions(compared, findings["games"])
    tested = sum(row["verdict"] != "same" for side in compared for row in side["metrics"])
    if tested > 1:
        sentences.append(
            f"{tested} differences were tested. One counts as a change only if it stands out even among so many, so "
            "an interval can miss 0 and still be noise."
        )
    return sentences


def _in_full(rows: list[Entry], games: int) -> list[str]:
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
        parts = (f"the {row['label']} ({_about(row['games_needed'])})" for row in near)
        sentences.append(
            f"Within noise, with the games that would settle a difference of the size seen: {listing(parts, most=99)}."
        )
    if far := noise[len(near) :]:
        sentences.append(f"No sign of a change, and over {_HOPELESS * games:,} games would be needed: {_labels(far)}.")
    if same := [row for row in rows if row["verdict"] == "same"]:
        sentences.append(f"The same in every game: {_labels(same)}.")
    return sentences


def _labels(rows: list[Entry]) -> str:
    return listing((f"the {row['label']}" for row in rows), most=99)


def _in_short(rows: list[Entry]) -> str:
    if all(row["verdict"] == "same" for row in rows):
        return "the same in every game."
    changes = [
        f"{row['label']} {amount(row['difference'], row['is_rate'], True)}"
        for row in rows
        if row["verdict"] == "changed"
    ]
    return f"{', '.join(changes)}; the rest is within noise." if changes else "all within noise."


def _open_questions(sides: list[Entry], games: int) -> list[str]:
    rows = [(row["games_needed"], row["label"], side_title(side)) for side in sides for row in side["metrics"]]
    near = sorted(row for row in rows if 0 < (row[0] or 0) <= _HOPELESS * games)[:3]
    parts = [f"the {label} at {title} ({_about(needed)} games)" for needed, label, title in near]
    return [f"Nearest to being settled: {'; '.join(parts)}."] if parts else []


def warnings_of(findings: Entry, max_moves: int) -> list[str]:
    """Of games that do not end, and of what never fired in the variants in focus."""
    warnings: dict[str, list[str]] = {}
    games, sides = findings["games"], findings["sides"]
    for side in sides:
        own = _never_fired(side["usage"], findings["focus"], games)
        if side["truncated"]:
            own.append(f"{side['truncated']:,} of {games:,} games did not end within {max_moves:,} moves")
        for warning in own:
            warnings.setdefault(warning, []).append(side_title(side))
    return [
        f"{warning}{'' if len(titles) == len(sides) else ' (' + '; '.join(titles) + ')'}."
        for warning, titles in warnings.items()
    ]


def _never_fired(usage: list[Entry], focus: Collection[str], games: int) -> list[str]:
    warnings = []
    for name in sorted(focus):
        rows = [row for row in usage if row["by"] == name]
        idle = [row for row in rows if not row["used"]]
        if rows and idle == rows and not any(row["kind"] == "action" and row["available"] for row in rows):
            warnings.append(f"`{name}` never fired in {games:,} games")
            continue
        for row in idle:
            what = f"The {_KINDS[row['kind']]} `{row['rule']}` of `{name}`, line {row['line']},"
            if row["kind"] != "action":
                warnings.append(f"{what} never fired")
            elif row["available"]:
                warnings.append(f"{what} was never used, although it was legal; these bots may not see its worth")
            else:
                warnings.append(f"{what} was never legal")
    return warnings


def metric_grid(side: Entry) -> Grid:
    verdicts = {"changed": "changed", "noise": "within noise", "same": "same"}
    rows = [
        [
            row["label"],
            *(amount(row[key], row["is_rate"], key == "difference") for key in ("a", "b", "difference")),
            interval(row),
            verdicts[row["verdict"]],
        ]
        for row in side["metrics"]
    ]
    return Grid(["", "A", "B", "difference", "95% interval", ""], rows, range(1, 5))


def mean_grid(side: Entry) -> Grid:
    rows = [
        [row["label"], amount(row["mean"], row["is_rate"]), interval(row, signed=False)]
        for row in side["means"]
        if row["mean"] or not row["name"].startswith(("truncated", "points_"))
    ]
    return Grid(["", "mean", "95% interval"], rows, range(1, 3))


def usage_grid(side: Entry) -> Grid:
    rows = [
        [
            row["by"],
            _KINDS[row["kind"]],
            row["rule"],
            str(row["line"]),
            amount(row["available"]),
            amount(row["used"]),
            f"{row['games_used']:.0%}",
            "?" if row["points"] is None else amount(row["points"] or None, signed=True),
        ]
        for row in side["usage"]
    ]
    return Grid(["by", "", "rule", "line", "available", "used", "in games", "points"], rows, range(3, 8))


def focus_grid(findings: Entry) -> Grid:
    """The usage of the variants in focus, for every side."""
    rows = [
        [side_title(side), *row]
        for side in findings["sides"]
        for row in usage_grid(side).rows
        if row[0] in findings["focus"]
    ]
    return Grid(["", *usage_grid(findings["sides"][0]).headers], rows, range(4, 9))


def tile_grid(side: Entry) -> Grid:
    rows = [
        [
            row["tile"],
            *(f"{row[key]:,}" for key in ("offered", "picked", "built")),
            amount(row["win_rate"], True),
            interval(row, signed=False) if row["built"] else "",
        ]
        for row in side["tiles"]
        if row["offered"] or row["built"]
    ]
    return Grid(["tile", "offered", "picked", "built", "builders' win rate", "95% interval"], rows, range(1, 6))


def sweep_grid(sides: Sequence[Entry], names: Sequence[str] = ("mean_score", "margin", "win_rate_p1")) -> Grid:
    """A row for each side, with the differences from the first. A star marks a change."""
    labels = {row["name"]: row["label"] for row in sides[0]["means"] if row["name"] in names}
    rows = [
        [side_title(sides[0])] + [amount(r["mean"], r["is_rate"]) for r in sides[0]["means"] if r["name"] in labels]
    ]
    for side in sides[1:]:
        found = {row["name"]: row for row in side["metrics"]}
        rows.append([side_title(side)] + [_difference(found[name]) if name in found else "" for name in labels])
    return Grid(["", *labels.values()], rows, range(1, 1 + len(labels)))


def _difference(row: Entry) -> str:
    star = "*" if row["verdict"] == "changed" else ""
    return f"{amount(row['difference'], row['is_rate'], True)} ({interval(row)}){star}"
