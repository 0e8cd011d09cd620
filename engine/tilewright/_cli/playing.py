"""What the commands that play many games share: their options, the progress bar, and going on after Ctrl-C."""

from __future__ import annotations

import secrets
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright._cli.common import console, counted, tell
from tilewright._errors import UsageError

if TYPE_CHECKING:
    from tilewright._lab.game_files import GameFiles
    from tilewright._lab.runs import Job, S
    from tilewright._lab.seating import Seating
    from tilewright._selection import Selection
    from tilewright._workers.pool import Workers

MOST_GAMES = 10**12
PlayersOption = Annotated[int, typer.Option(min=1, max=12, metavar="N", help="How many players.")]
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
MaxMovesOption = Annotated[
    int, typer.Option(min=1, max=50_000, metavar="N", help="Give a game up after so many moves.")
]


def seating_for(bots: str, players: int, seed: int | None, max_moves: int) -> Seating:
    from tilewright._lab.seating import Seating, seated

    return Seating(seated(bots, players), secrets.randbelow(1_000_000) if seed is None else seed, max_moves)


def require_distinct(outputs: Iterable[Path | None], selections: Iterable[Selection]) -> None:
    taken = {path for selection in selections for path in selection.paths()}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise UsageError(f"{path} is named twice, so one use would overwrite the other. Name another file.")
        if path.is_dir() or not path.resolve().parent.is_dir():
            raise UsageError(
                f"Cannot write {path}: {'it is a folder' if path.is_dir() else 'there is no such folder'}."
            )
        taken.add(path.resolve())


def play_all(job: Job[S], games: int, seed: int, files: GameFiles, workers: Workers) -> S:
    from tilewright._lab.runs import Run

    run = Run(job, games, files.outputs())
    if run.done:
        tell(f"Going on after the {counted(run.done, 'game')} of an earlier run.")
    try:
        with _progress_bar(games, run.done) as advance:
            return run.finish(workers, advance)
    except KeyboardInterrupt:
        drafts = "".join(f" They are in {run.draft(name).name}." for name in files.outputs() if run.done)
        tell(f"Stopped after {run.done:,} of {games:,} games.{drafts} To go on, run it again with --seed {seed}.")
        raise typer.Exit(130) from None


def tell_of_far_files(files: GameFiles, selections: Iterable[Selection]) -> None:
    for path in dict.fromkeys(path for selection in selections for path in selection.paths()):
        if files.records and not path.is_relative_to(files.records.resolve().parent):
            tell(
                f"The records name ./{path.name}. To score them, copy that file beside {files.records}, or use --rules."
            )


@contextmanager
def _progress_bar(games: int, done: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console(stderr=True), transient=True) as bar:
        task = bar.add_task("playing", total=games, completed=done)
        yield lambda count: bar.update(task, completed=count)
