"""Plays numbered games in chunks, and keeps what is finished, so that an interrupted run can go on."""

from __future__ import annotations

import gzip
import pickle
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from tilewright._common import cache
from tilewright._errors import UsageError
from tilewright._formats.outputs import Output
from tilewright._formats.own_outputs import note_file
from tilewright._workers.pool import Workers

_CHUNK_SECONDS = 0.25
_LARGEST_CHUNK = 5000
_SECONDS_BETWEEN_CHECKPOINTS = 1.0


class Sums(Protocol):
    def plus(self, other: Self) -> Self:
        """Add two sums. They hold only whole numbers, so that the split into chunks cannot change a result."""


S = TypeVar("S", bound=Sums)
Texts = dict[str, str]  # This holds the text to append to each output file, by the output's name.


class Job(Protocol[S]):  # type: ignore[misc]
    """Numbered games that can be played in any order, in any process."""

    def play(self, numbers: range) -> tuple[S, Texts]: ...

    def identity(self) -> object:
        """Return all that decides the games, or None if the caller's own code has a part, as that can change."""


class _Draft(NamedTuple):
    """The part of an output file that has been written so far."""

    path: Path | None
    size: int = 0
    checksum: int = 0

    def is_intact(self) -> bool:
        assert self.path is not None
        left, checksum = self.size, 0
        try:
            with self.path.open("rb") as file:
                while block := file.read(min(left, 1 << 20)):
                    left, checksum = left - len(block), zlib.crc32(block, checksum)
        except OSError:
            return False
        return not left and checksum == self.checksum


@dataclass(frozen=True, slots=True)
class _Checkpoint(Generic[S]):
    """All that is needed to go on after so many games."""

    games: int = 0
    sums: S | None = None
    drafts: dict[str, _Draft] = field(default_factory=dict)


class ResumableRun(Generic[S]):
    """One run of a job. Entering it locks the outputs, and takes up the checkpoint of an interrupted run, if any."""

    def __init__(self, job: Job[S], games: int, outputs: Mapping[str, Output]) -> None:
        self.job = job
        self.games = games
        self.outputs = outputs
        identity = job.identity()
        # What has gone into a pipe cannot be written again.
        can_go_on = identity is not None and not any(output.is_stream for output in self.outputs.values())
        targets = {name: (output.target, output.is_gzipped) for name, output in self.outputs.items()}
        self.key = cache.digest("run", cache.engine_stamp(), identity, targets) if can_go_on else None
        self.checkpoint: _Checkpoint[S] = _Checkpoint()
        self.chunk_size = 1

    @property
    def done(self) -> int:
        return self.checkpoint.games

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            for output in self.outputs.values():
                _lock(output, stack)
                stack.callback(lambda own=output: own.close(keeps_draft=bool(self.key and self.done)))  # type: ignore[misc]
            checkpoint: _Checkpoint[S] = (
                pickle.loads(entry) if self.key and (entry := cache.read(self.key)) else _Checkpoint()
            )
            if 0 < checkpoint.games <= self.games and all(draft.is_intact() for draft in checkpoint.drafts.values()):
                self.checkpoint = checkpoint
            for name, output in self.outputs.items():
                if (draft := self.checkpoint.drafts.get(name)) and draft.path:
                    output.resume(draft.path, draft.size)
                else:
                    output.start()
            self.held = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.held.close()

    def finish(self, workers: Workers, advance: Callable[[int], None] | None = None) -> S:
        """Play the games that are left, and return the sums of all. `advance` is told how many are done."""
        saved_at = time.monotonic()
        try:
            with closing(workers.map(partial(_timed, self.job), self.chunks(workers.jobs))) as chunks:
                for count, seconds, sums, texts in chunks:
                    drafts = {name: self.append(name, texts[name]) for name in self.outputs}
                    total = sums if self.checkpoint.sums is None else self.checkpoint.sums.plus(sums)
                    self.checkpoint = _Checkpoint(self.done + count, total, drafts)
                    fitting = int(count * _CHUNK_SECONDS / max(seconds, 1e-6))
                    self.chunk_size = max(1, min(fitting, 16 * count, _LARGEST_CHUNK))
                    if advance:
                        advance(self.done)
                    if time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
                        self.save_checkpoint()
                        saved_at = time.monotonic()
            for output in self.outputs.values():
                output.finish()
        except BaseException:
            self.save_checkpoint()
            raise
        if self.key:
            cache.forget(self.key)
        assert self.checkpoint.sums is not None
        return self.checkpoint.sums

    def save_checkpoint(self) -> None:
        if self.key and self.done:
            cache.write(self.key, pickle.dumps(self.checkpoint))

    def chunks(self, jobs: int) -> Iterator[range]:
        start = self.done
        while start < self.games:
            # Chunks get smaller at the end, so that no worker is left alone with a large one.
            stop = start + min(self.chunk_size, -(-(self.games - start) // (2 * jobs - 1)))
            yield range(start, stop)
            start = stop

    def append(self, name: str, text: str) -> _Draft:
        output = self.outputs[name]
        _, size, checksum = self.checkpoint.drafts.get(name, _Draft(None))
        # A gzip file may consist of several members, so each chunk is packed by itself.
        data = gzip.compress(text.encode(), mtime=0) if output.is_gzipped else text.encode()
        assert output.file is not None
        with output.writing():
            output.file.write(data)
            output.file.flush()
        return _Draft(output.draft, size + len(data), zlib.crc32(data, checksum))


def _lock(output: Output, stack: ExitStack) -> None:
    """Keep a second run from taking up a draft that is still growing, or from replacing this run's result."""
    if output.is_stream:
        return
    from filelock import FileLock, Timeout

    try:
        stack.enter_context(FileLock(note_file(output.target, ".lock")).acquire(blocking=False))
    except Timeout:
        raise UsageError(f"Another run is writing {output.path}. Wait for it, or name another file.") from None
    except OSError:
        return  # There is no cache, and so there is no earlier run to take up either.


def _timed(job: Job[S], numbers: range) -> tuple[int, float, S, Texts]:
    start = time.perf_counter()
    sums, texts = job.play(numbers)
    return len(numbers), time.perf_counter() - start, sums, texts
