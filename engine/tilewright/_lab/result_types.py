"""The shapes of the lab's results, as `--json` prints them and `as_dict()` returns them."""

from __future__ import annotations

from typing import Literal, TypedDict


class SimulateData(TypedDict):
    """The result of `simulate`. Lists go by seat, and means are over the games that finished."""

    rules: str | list[str]
    players: int
    seed: int
    bots: list[str]  # This is the seating of the first game. The bots move on by one seat in each game.
    games: int
    truncated: int  # So many games were cut off before their end.
    mean_scores: list[float]
    win_rates: list[float]
    bot_win_rates: dict[str, float]
    bot_mean_scores: dict[str, float]
    mean_categories: dict[str, list[float]]


class MeanRow(TypedDict):
    """The mean of one metric under one set of rules, with its 95% interval."""

    name: str
    label: str
    is_rate: bool
    mean: float
    low: float
    high: float


class DifferenceRow(TypedDict):
    """How one metric differs between the first side of a study and another."""

    name: str
    label: str
    is_rate: bool
    games: int  # So many games have a value on both sides.
    a: float  # This is the mean on the first side.
    b: float
    difference: float
    low: float  # `low` and `high` are the 95% interval of the difference.
    high: float
    p: float
    p_adjusted: float  # This allows for the number of differences that were tested.
    verdict: Literal["changed", "noise", "same"]
    games_needed: int | None  # For noise, so many games would settle a difference of this size.


class UsageRow(TypedDict):
    """What one action, payment or line of a variant did in an average game."""

    kind: str
    rule: str
    by: str  # This is the game or variant that wrote it.
    file: str
    line: int
    is_default: bool
    available: float
    used: float
    games_used: float  # This is the share of games in which it was used at all.
    points: float | None  # This is None if its part in a payment cannot be told.


class TileRow(TypedDict):
    """How one design fared. The counts are of players: one who builds three copies in a game counts once."""

    tile: str
    offered: int
    picked: int
    built: int
    win_rate: float | None  # This is the win rate of those who built it, and `low` and `high` are its 95% interval.
    low: float | None
    high: float | None
    picked_win_rate: float | None
    picked_low: float | None
    picked_high: float | None


class SideData(TypedDict):
    """What was found under one set of rules."""

    key: str
    rules: str | list[str]
    settings: dict[str, str]  # In a sweep, these are the values of the parameters that vary.
    truncated: int
    means: list[MeanRow]
    usage: list[UsageRow]
    tiles: list[TileRow]


class SideFindings(SideData):
    metrics: list[DifferenceRow]  # The first side has none, as the others are compared with it.


class StudyData(TypedDict):
    """What the results of `compare` and `sweep` have in common."""

    players: int
    games: int  # So many games were played on each side.
    seed: int
    bots: list[str]
    focus: list[str]  # These are the variants in which the sides differ, or else all variants.
    summary: list[str]
    warnings: list[str]


class SweepData(StudyData):
    """The result of `sweep`. A comparison is worked out as a sweep with two sides."""

    sides: list[SideFindings]


class CompareData(StudyData):
    """The result of `compare`."""

    metrics: list[DifferenceRow]
    a: SideData
    b: SideData
