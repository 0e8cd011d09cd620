"""What is measured of each game. Every value is a whole number, to be divided by its metric's scale."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tilewright._api.bots import Bot
from tilewright._lab.seating import WHOLE_WIN
from tilewright._runtime.autoplay.bot_game import BotGame
from tilewright._runtime.autoplay.usage import Usage


@dataclass(frozen=True, slots=True)
class Metric:
    name: str
    label: str
    scale: int = 1
    is_rate: bool = False


@dataclass(frozen=True, slots=True)
class Matchup:
    """One bot against the others at its table. Its lead over them shows how much skill matters."""

    bot: Bot
    others: tuple[Bot, ...]


def metrics_of(players: int, categories: Sequence[str], matchup: Matchup | None) -> list[Metric]:
    metrics = [Metric("mean_score", "mean score", players)]
    if players > 1:
        metrics += [Metric("top_score", "top score"), Metric("margin", "winning margin")]
    metrics += [Metric(f"win_rate_p{seat}", f"win rate of p{seat}", WHOLE_WIN, True) for seat in range(1, players + 1)]
    if players > 1:
        metrics += [Metric("draws", "share of draws", is_rate=True), Metric("lead_changes", "number of lead changes")]
    metrics += [Metric("game_length", "number of players' moves")]
    metrics += [Metric(f"points_{name}", f"score from {name.replace('_', ' ')}", players) for name in categories]
    if matchup:
        others = " and ".join(dict.fromkeys(map(str, matchup.others)))
        own = players - len(matchup.others)
        metrics += [
            Metric("edge_points", f"lead of {matchup.bot} over {others}", own * len(matchup.others)),
            Metric("edge_win_rate", f"win rate of {matchup.bot} against {others}", WHOLE_WIN, True),
        ]
    return [*metrics, Metric("truncated", "share of games that do not end", is_rate=True)]


def win_shares(game: BotGame) -> list[int]:
    """Return each seat's share of WHOLE_WIN."""
    winners = game.state_reader().has_won()
    return [won * WHOLE_WIN // (sum(winners) or 1) for won in winners]


def values_of(game: BotGame, usage: Usage) -> dict[str, int]:
    """Measure one game. A category in which nobody scored is left out."""
    reader = game.state_reader()
    if not reader.is_over():
        return {"truncated": 1}
    scores, shares = sorted(reader.scores()), win_shares(game)
    return {
        "truncated": 0,
        "mean_score": sum(scores),
        "top_score": scores[-1],
        "margin": scores[-1] - scores[-2:][0],
        "draws": int(sum(map(bool, shares)) > 1),
        "lead_changes": usage.lead_changes,
        "game_length": usage.decisions,
        **{f"win_rate_p{seat}": share for seat, share in enumerate(shares, 1)},
        **{f"points_{name}": sum(points) for name, points in reader.categories().items()},
    }


def matchup_values(game: BotGame, matchup: Matchup) -> dict[str, int]:
    reader = game.state_reader()
    if not reader.is_over():
        return {}
    seats = [seat for seat, bot in enumerate(game.bots) if bot == matchup.bot]
    scores, shares = reader.scores(), win_shares(game)
    own = sum(scores[seat] for seat in seats)
    return {
        "edge_points": own * len(matchup.others) - (sum(scores) - own) * len(seats),
        "edge_win_rate": sum(shares[seat] for seat in seats),
    }
