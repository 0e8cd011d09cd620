"""The command `simulate`."""

from __future__ import annotations

import json
from typing import Annotated

import typer

import tilewright
from tilewright._cli import playing
from tilewright._cli.common import (
    Backend,
    BackendOption,
    ForceOption,
    JobsOption,
    JsonOption,
    RulesArgument,
    SchedulerOption,
    plain_errors,
)


def simulate(
    rules: RulesArgument,
    players: playing.PlayersOption = 2,
    games: Annotated[int, typer.Option(metavar="N", help="How many games.")] = 1000,
    seed: playing.SeedOption = None,
    bots: playing.BotsOption = "random",
    csv: playing.CsvOption = None,
    records: playing.RecordsOption = None,
    force: ForceOption = False,
    max_moves: playing.MaxMovesOption = 10_000,
    as_json: JsonOption = False,
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
    backend: BackendOption = Backend.auto,
) -> None:
    """Play games between bots, and report mean scores and win rates. Different bots take turns in the seats.

    Example: tilewright simulate carcassonne+village --bots greedy,random --games 1000 --seed 1
    """
    with plain_errors():
        result = tilewright.simulate(
            rules,
            players=players,
            games=games,
            seed=seed,
            bots=bots,
            csv=csv,
            records=records,
            force=force,
            max_moves=max_moves,
            jobs=jobs,
            scheduler=scheduler,
            backend=backend.value,
        )
    print(json.dumps(result.as_dict()) if as_json else result)
