"""The commands `compare` and `sweep`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright._cli import playing
from tilewright._cli.common import (
    Backend,
    BackendOption,
    ForceOption,
    JsonOption,
    RulesArgument,
    SchedulerOption,
    plain_errors,
)

GamesOption = Annotated[
    int | None, typer.Option(metavar="N", help="Games on each side. Default: up to 2000, fewer if slow.")
]
WeakerOption = Annotated[
    str, typer.Option(metavar="BOT", help="Where all seats have one bot: the bot against which its edge is measured.")
]
ReportOption = Annotated[
    Path | None, typer.Option(metavar="FILE.html", help="Write one page with plots and pictures to this file.")
]
TilesOption = Annotated[bool, typer.Option("--tiles", help="Show the table of tiles for each side too.")]
JobsOption = Annotated[int | None, typer.Option(metavar="N", help="How many processes to use. Default: one a core.")]


def compare(
    a: Annotated[str, typer.Argument(metavar="RULES_A", help="The rules to start from.")],
    b: Annotated[str, typer.Argument(metavar="RULES_B", help="The changed rules.")],
    players: playing.PlayersOption = 2,
    games: GamesOption = None,
    seed: playing.SeedOption = None,
    bots: playing.BotsOption = "greedy",
    weaker: WeakerOption = "random",
    report: ReportOption = None,
    tiles: TilesOption = False,
    csv: playing.CsvOption = None,
    records: playing.RecordsOption = None,
    force: ForceOption = False,
    max_moves: playing.MaxMovesOption = 10_000,
    as_json: JsonOption = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    backend: BackendOption = Backend.auto,
) -> None:
    """Play the same seeds under two sets of rules, and say what changes.

    Example: tilewright compare carcassonne carcassonne+village --report village.html
    """
    with plain_errors():
        result = tilewright.compare(
            a,
            b,
            weaker=weaker,
            report=report,
            tiles=tiles,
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


def sweep(
    rules: RulesArgument,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="VARIANT.PARAMETER=VALUES", help="Values such as 1,2,5 or 1..4. Give it once or twice."),
    ] = None,
    players: playing.PlayersOption = 2,
    games: GamesOption = None,
    seed: playing.SeedOption = None,
    bots: playing.BotsOption = "greedy",
    weaker: WeakerOption = "random",
    report: ReportOption = None,
    tiles: TilesOption = False,
    csv: playing.CsvOption = None,
    records: playing.RecordsOption = None,
    force: ForceOption = False,
    max_moves: playing.MaxMovesOption = 10_000,
    as_json: JsonOption = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    backend: BackendOption = Backend.auto,
) -> None:
    """Compare RULES with each value of one or two parameters. Without --vary, study RULES and its tiles alone.

    Example: tilewright sweep carcassonne --vary village.knight_points=0..4 --vary village.farmer_points=1,3
    """
    with plain_errors():
        result = tilewright.sweep(
            rules,
            vary=vary,
            weaker=weaker,
            report=report,
            tiles=tiles,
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
