"""The command `simulate`."""

from __future__ import annotations

import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from tilewright._cli.common import (
    Backend,
    BackendOption,
    JobsOption,
    JsonOption,
    RulesArgument,
    console,
    counted,
    plain_errors,
    show,
    show_json,
    show_table,
    tell,
)
from tilewright._errors import UsageError, listing, suggestion


def simulate(
    rules: RulesArgument,
    players: Annotated[int, typer.Option(metavar="N", help="How many players.")] = 2,
    games: Annotated[int, typer.Option(min=1, max=10**12, metavar="N", help="How many games.")] = 1000,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed gives the same games. Default: a new one.")
    ] = None,
    bots: Annotated[str, typer.Option(metavar="A,B,...", help="One bot for all, or one for each seat.")] = "random",
    records: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the games to this file, as JSON Lines.")
    ] = None,
    max_moves: Annotated[
        int, typer.Option(min=1, max=10**9, metavar="N", help="Give a game up after so many moves.")
    ] = 10_000,
    as_json: JsonOption = False,
    jobs: JobsOption = 1,
    backend: BackendOption = Backend.auto,
) -> None:
    """Play games between bots, and report mean scores and win rates.

    Example: tilewright simulate carcassonne+village --players 2 --games 10000 --seed 1
    """
    from tilewright._batch.files import written_whole
    from tilewright._batch.simulation import Simulation, Tally
    from tilewright._play.runtime import runtime_for
    from tilewright._selection import select

    with plain_errors(), ExitStack() as stack:
        runtime = runtime_for(select(rules), backend.value)
        runtime.opening(players)
        seated = _seated(bots, players)
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        simulation = Simulation(runtime, players, seed, max_moves, records.resolve().parent if records else None)
        file = stack.enter_context(written_whole(records)) if records else None
        advance = stack.enter_context(_progress_bar(games))

        def progress(tally: Tally) -> None:
            advance(tally.games)
            if file:
                file.writelines(record + "\n" for record in tally.records)

        summary = simulation.summary(simulation.run(games, jobs, progress), seated)
    for path in runtime.selection.paths() if records else ():
        if not path.is_relative_to(simulation.records_folder or path):
            tell(f"The records name ./{path.name}. To score them, copy that file beside {records}, or use --rules.")
    if summary["truncated"]:
        tell(
            f"{counted(summary['truncated'], 'game')} did not end within {max_moves:,} moves; the means leave them out."
        )
    if as_json:
        show_json(summary)
    else:
        _show_summary(summary)


def _seated(bots: str, players: int) -> list[str]:
    from tilewright._batch.simulation import BOTS

    names = [name.strip().lower() for name in bots.split(",")]
    for name in names:
        if name not in BOTS:
            raise UsageError(f"There is no bot `{name}`.{suggestion(name, BOTS) or f' There is: {listing(BOTS)}.'}")
    if len(names) not in (1, players):
        raise UsageError(f"--bots names {len(names)} bots for {players} players. Name one, or one for each seat.")
    return names * (players // len(names))


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True) as bar:
        task = bar.add_task("playing", total=games)
        yield lambda done: bar.advance(task, done)


def _show_summary(summary: dict[str, Any]) -> None:
    rules = summary["rules"] if isinstance(summary["rules"], str) else " + ".join(summary["rules"])
    show(f"{counted(summary['games'], 'game')} of {rules}, seed {summary['seed']}\n")
    categories = summary["mean_categories"]
    rows = [
        [f"p{seat + 1}", bot, f"{summary['win_rates'][seat]:.1%}", f"{summary['mean_scores'][seat]:.2f}"]
        + [f"{points[seat]:.2f}" for points in categories.values()]
        for seat, bot in enumerate(summary["bots"])
    ]
    show_table(["seat", "bot", "wins", "mean score", *categories], rows, range(2, 4 + len(categories)))
