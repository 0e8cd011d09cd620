"""Plays numbered games in chunks, and keeps what is finished, so that an interrupted run can go on."""

from __future__ import annotations

import gzip
import os
import pickle
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Generic, Protocol, Self, TypeVar

from tilewright import _cache
from tilewright._errors import UsageError
from tilewright._workers.pool import Workers

_CHUNK_SECONDS = 0.25
_LARGEST_CHUNK = 5000
_KEEP_EVERY = 1.0  # seconds


class Sums(Protocol):
    def plus(self, other: Self) -> Self:
        """Whole numbers only, so that the split into chunks cannot change a result."""


S = TypeVar("S", bound=Sums)
Texts = dict[str, str]  # what goes into each output file


class Job(Protocol[S]):  # type: ignore[misc]
    def play(self, numbers: range) -> tuple[S, Texts]: ...

    def identity(self) -> object:
        """All that decides its games."""


@dataclass(frozen=True, slots=True)
class _Kept(Generic[S]):
    games: int = 0
    sums: S | None = None
    files: dict[str, tuple[int, int]] = field(default_factory=dict)  # the size and the checksum of each draft


class Run(Generic[S]):
    def __init__(self, job: Job[S], games: int, outputs: Mapping[str, Path] | None = None) -> None:
        self.job = job
        self.games = games
        self.outputs = {name: path.resolve() for name, path in (outputs or {}).items()}
        self.key = _cache.digest("run", _cache.engine_stamp(), job.identity(), self.outputs)
        entry = _cache.read(self.key)
        self.kept: _Kept[S] = pickle.loads(entry) if entry else _Kept()
        if self.kept.games > games or not all(map(self.is_intact, self.kept.files)):
            self.kept = _Kept()
        self.chunk_size = 1

    @property
    def done(self) -> int:
        return self.kept.games

    def draft(self, name: str) -> Path:
        return self.outputs[name].with_name(f"{self.outputs[name].name}.part")

    def is_intact(self, name: str) -> bool:
        left, checksum = self.kept.files[name][0], 0
        try:
            with self.draft(name).open("rb") as file:
                while block := file.read(min(left, 1 << 20)):
                    left, checksum = left - len(block), zlib.crc32(block, checksum)
        except OSError:
            return False
        return not left and checksum == self.kept.files[name][1]

    def finish(self, workers: Workers, advance: Callable[[int], None] | None = None) -> S:
        """`advance` is told how many games are done."""
        for name, path in self.outputs.items():
            if path.is_dir():
                raise UsageError(f"{path} is a folder. Name a file.")
            self.append(name, "")
        kept_at = time.monotonic()
        try:
            with closing(workers.map(partial(_timed, self.job), self.chunks(workers.jobs))) as chunks:
                for count, seconds, sums, texts in chunks:
                    files = {name: self.append(name, texts[name]) for name in self.outputs}
                    total = sums if self.kept.sums is None else self.kept.sums.plus(sums)
                    self.kept = _Kept(self.done + count, total, files)
                    fitting = int(count * _CHUNK_SECONDS / max(seconds, 1e-6))
                    self.chunk_size = max(1, min(fitting, 16 * count, _LARGEST_CHUNK))
                    if advance:
                        advance(self.done)
                    if time.monotonic() - kept_at > _KEEP_EVERY:
                        self.keep()
                        kept_at = time.monotonic()
            for name, path in self.outputs.items():
                _writing(path, partial(self.draft(name).replace, path))
        except BaseException:
            self.keep()
            raise
        _cache.forget(self.key)
        assert self.kept.sums is not None
        return self.kept.sums

    def keep(self) -> None:
        if self.done:
            _cache.write(self.key, pickle.dumps(self.kept))
        for name in () if self.done else self.outputs:
            self.draft(name).unlink(missing_ok=True)

    def chunks(self, jobs: int) -> Iterator[range]:
        start = self.done
        while start < self.games:
            # Smaller ones at the end, so that no worker is left alone with a large one.
            stop = start + min(self.chunk_size, -(-(self.games - start) // (2 * jobs - 1)))
            yield range(start, stop)
            start = stop

    def append(self, name: str, text: str) -> tuple[int, int]:
        size, checksum = self.kept.files.get(name, (0, 0))
        data = text.encode()
        if text and self.outputs[name].suffix == ".gz":
            data = gzip.compress(data, mtime=0)  # gzip members may follow each other

        def write() -> None:
            with self.draft(name).open("ab") as file:
                file.truncate(size)
                file.seek(0, os.SEEK_END)
                file.write(data)

        _writing(self.outputs[name], write)
        return size + len(data), zlib.crc32(data, checksum)


def _writing(path: Path, write: Callable[[], object]) -> None:
    try:
        write()
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}.") from None


def _timed(job: Job[S], numbers: range) -> tuple[int, float, S, Texts]:
    start = time.perf_counter()
    sums, texts = job.play(numbers)
    return len(numbers), time.perf_counter() - start, sums, texts
