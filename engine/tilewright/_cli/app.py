"""Puts the commands together into one program."""

from __future__ import annotations

from typing import Annotated

import typer

from tilewright._cli import authoring, describe, games, lab, new, render, score, serving, simulate, tiles
from tilewright._version import VERSION

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(score.score)
app.command()(simulate.simulate)
app.command()(lab.compare)
app.command()(lab.sweep)
app.command()(render.render)
app.command()(serving.serve)
app.command()(serving.engine)
app.command()(games.games)
app.command()(authoring.check)
app.command()(authoring.test)
app.command()(describe.describe)
app.command()(new.new)
app.command()(tiles.tiles)
app.command("list")(authoring.list_rules)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tilewright {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Score, simulate and test tile-laying games and their house rules."""
