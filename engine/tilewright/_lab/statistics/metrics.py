"""What is measured of each game. Every value is a whole number, to be divided by its metric's scale."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tilewright._api.bots import Bot
from tilewright._lab.contests import Contest
from tilewright._lab.seating import WHOLE_WIN
from tilewright._lab.watching import Watched


@dataclass(frozen=True, slots=True)
class Metric:
    name: str
    label: str
    scale: int = 1
    is_rate: bool = False


@dataclass(frozen=True, slots=True)
class Edge:
    """One bot against the others at its table."""

    bot: Bot
    others: tuple[Bot, ...]


def metrics_of(players: int, categories: Sequence[str], edge: Edge | None) -> list[Metric]:
    metrics = [Metric("mean_score", "mean score", players)]
    if players > 1:
        metrics += [Metric("top_score", "top score"), Metric("margin", "winning margin")]
    metrics += [Metric(f"win_rate_p{seat}", f"win rate of p{seat}", WHOLE_WIN, True) for seat in range(1, players + 1)]
    if players > 1:
        metrics += [Metric("draws", "share of draws", is_rate=True), Metric("lead_changes", "number of lead changes")]
    metrics += [Metric("game_length", "number of players' moves")]
    metrics += [Metric(f"points_{name}", f"score from {name.replace('_', ' ')}", players) for name in categories]
    if edge:
        others = " and ".join(dict.fromkeys(map(str, edge.others)))
        own = players - len(edge.others)
        metrics += [
            Metric("edge_points", f"lead of {edge.bot} over {others}", own * len(edge.others)),
            Metric("edge_win_rate", f"win rate of {edge.bot} against {others}", WHOLE_WIN, True),
        ]
    return [*metrics, Metric("truncated", "share of games that do not end", is_rate=True)]


def win_shares(contest: Contest) -> list[int]:
    winners = contest.reading().by_seat("is_winner")
    return [won * WHOLE_WIN // (sum(winners) or 1) for won in winners]


def values_of(contest: Contest, watched: Watched) -> dict[str, int]:
    """A category in which nobody scored is left out."""
    reading = contest.reading()
    if not reading.at("is_over"):
        return {"truncated": 1}
    scores, shares = sorted(reading.by_seat("score")), win_shares(contest)
    return {
        "truncated": 0,
        "mean_score": sum(scores),
        "top_score": scores[-1],
        "margin": scores[-1] - scores[-2:][0],
        "draws": int(sum(map(bool, shares)) > 1),
        "lead_changes": watched.lead_changes,
        "game_length": watched.decisions,
        **{f"win_rate_p{seat}": share for seat, share in enumerate(shares, 1)},
        **{f"points_{name}": sum(points) for name, points in reading.categories().items()},
    }


def edge_values(contest: Contest, edge: Edge) -> dict[str, int]:
    reading = contest.reading()
    if not reading.at("is_over"):
        return {}
    seats = [seat for seat, bot in enumerate(contest.bots) if bot == edge.bot]
    scores, shares = reading.by_seat("score"), win_shares(contest)
    own = sum(scores[seat] for seat in seats)
    return {
        "edge_points": own * len(edge.others) - (sum(scores) - own) * len(seats),
        "edge_win_rate": sum(shares[seat] for seat in seats),
    }
