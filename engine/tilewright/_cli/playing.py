"""The options of the commands that play many games."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

PlayersOption = Annotated[int, typer.Option(metavar="N", help="How many players.")]
SeedOption = Annotated[
    int | None, typer.Option(metavar="S", help="The same seed gives the same games. Default: a new one.")
]
BotsOption = Annotated[
    str,
    typer.Option(metavar="A,B,...", help="One bot for all seats, or one each: random, greedy, mcts:PLAYOUTS."),
]
CsvOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each game to this file.")]
RecordsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the games to this file, as JSON Lines.")
]
MaxMovesOption = Annotated[int, typer.Option(metavar="N", help="Give a game up after so many moves.")]
