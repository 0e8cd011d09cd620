"""The command `simulate`."""

from __future__ import annotations

from typing import Annotated, Any

import typer

from tilewright._cli import playing
from tilewright._cli.common import (
    Backend,
    BackendOption,
    JobsOption,
    JsonOption,
    RulesArgument,
    SchedulerOption,
    counted,
    plain_errors,
    show,
    show_json,
    show_table,
    tell,
)


def simulate(
    rules: RulesArgument,
    players: playing.PlayersOption = 2,
    games: Annotated[int, typer.Option(min=1, max=playing.MOST_GAMES, metavar="N", help="How many games.")] = 1000,
    seed: playing.SeedOption = None,
    bots: playing.BotsOption = "random",
    csv: playing.CsvOption = None,
    records: playing.RecordsOption = None,
    max_moves: playing.MaxMovesOption = 10_000,
    as_json: JsonOption = False,
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
    backend: BackendOption = Backend.auto,
) -> None:
    """Play games between bots, and report mean scores and win rates. Different bots take turns in the seats.

    Example: tilewright simulate carcassonne+village --bots greedy,random --games 1000 --seed 1
    """
    from tilewright._lab.game_files import GameFiles
    from tilewright._lab.simulation import Simulation, purpose_for
    from tilewright._play.runtime import runtime_for
    from tilewright._selection import select
    from tilewright._workers.pool import Workers

    with plain_errors():
        selection, files = select(rules), GameFiles(csv, records)
        playing.require_distinct([csv, records], [selection])
        seating = playing.seating_for(bots, players, seed, max_moves)
        runtime = runtime_for(selection, backend.value, purpose=purpose_for(seating.bots, files))
        runtime.opening(players)  # compiles once, before any worker would
        simulation = Simulation(runtime, seating, files)
        summary = simulation.summary(playing.play_all(simulation, games, seating.seed, files, Workers(jobs, scheduler)))
    playing.tell_of_far_files(files, [selection])
    if summary["truncated"]:
        tell(
            f"{counted(summary['truncated'], 'game')} did not end within {max_moves:,} moves; the means leave them out."
        )
    if as_json:
        show_json(summary)
    else:
        _show_summary(summary)


def _show_summary(summary: dict[str, Any]) -> None:
    rules = summary["rules"] if isinstance(summary["rules"], str) else " + ".join(summary["rules"])
    by_bot, categories = summary["bot_win_rates"], summary["mean_categories"]
    bots = "bots taking turns in the seats" if len(by_bot) > 1 else f"{summary['bots'][0]} bots"
    show(f"{counted(summary['games'], 'game')} of {rules}, {bots}, seed {summary['seed']}\n")
    if len(by_bot) > 1:
        rows = [[bot, f"{rate:.1%}", f"{summary['bot_mean_scores'][bot]:.2f}"] for bot, rate in by_bot.items()]
        show_table(["bot", "wins", "mean score"], rows, [1, 2])
        show()
    rows = [
        [f"p{seat + 1}", f"{rate:.1%}", f"{summary['mean_scores'][seat]:.2f}"]
        + [f"{points[seat]:.2f}" for points in categories.values()]
        for seat, rate in enumerate(summary["win_rates"])
    ]
    show_table(["seat", "wins", "mean score", *categories], rows, range(1, 3 + len(categories)))
