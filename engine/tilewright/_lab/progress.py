"""Shows how far a run is, on a terminal, and says how to go on after Ctrl-C."""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext

from tilewright._common.text import counted
from tilewright._display.terminal import console
from tilewright._formats.outputs import Output
from tilewright._lab.runs import Job, ResumableRun, S
from tilewright._workers.pool import Workers

_log = logging.getLogger("tilewright")


def compiling() -> AbstractContextManager[object]:
    """Show a spinner while the rules are compiled, if there is a terminal."""
    return console(stderr=True).status("compiling the rules") if sys.stderr.isatty() else nullcontext()


def play_all(job: Job[S], games: int, seed: int, outputs: Mapping[str, Output], workers: Workers) -> S:
    """Play a job's games, write its outputs, and return its sums."""
    with ResumableRun(job, games, outputs) as run:
        if run.done:
            _log.warning(f"Going on after the {counted(run.done, 'game')} of an earlier run.")
        try:
            with _progress_bar(games, run.done) as advance:
                return run.finish(workers, advance)
        except KeyboardInterrupt:
            sentences = [f"Stopped after {run.done:,} of {games:,} games."]
            if run.key:
                sentences += [f"They are in {own.draft.name}." for own in outputs.values() if own.draft and run.done]
                sentences.append(f"To go on, run it again with --seed {seed}.")
            _log.warning(" ".join(sentences))
            raise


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
