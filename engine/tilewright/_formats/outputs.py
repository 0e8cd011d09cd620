"""Writes every output file. It appears whole or not at all, and never in place of something that would be missed."""

from __future__ import annotations

import contextlib
import gzip
import io
import os
import shutil
import stat
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, count
from pathlib import Path
from typing import IO, TextIO

from tilewright._errors import UsageError
from tilewright._formats.own_outputs import remember, writer_of

STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR = range(3)
Readable = str | Path | int  # This is a path, or the descriptor of an open file.


def status_of(file: Readable) -> os.stat_result | None:
    try:
        return os.stat(file)  # noqa: PTH116 - It may be a descriptor.
    except (OSError, ValueError):
        return None


def is_same_file(first: os.stat_result | None, second: os.stat_result | None) -> bool:
    """Tell whether two are one file or pipe. A terminal or the null device may well be both read and written."""
    if first is None or second is None or not (stat.S_ISREG(first.st_mode) or stat.S_ISFIFO(first.st_mode)):
        return False
    return bool(first.st_ino) and os.path.samestat(first, second)


class Output:
    """A file that a command is going to write. It grows as a draft beside its place, which no other run shares."""

    def __init__(self, path: Path, command: str, force: bool) -> None:
        self.path = path
        self.command = command
        self.force = force
        try:
            self.target = Path(os.path.realpath(path))  # A link stays, and its target is written.
        except ValueError:
            raise UsageError(f"{str(path)!r} is not a usable path.") from None
        self.status = status_of(path)
        # `/dev/stdout` may lead to a file, to which the shell appends.
        self.descriptor = next(
            (own for own in (STANDARD_OUTPUT, STANDARD_ERROR) if is_same_file(self.status, status_of(own))), None
        )
        self.is_stream = self.descriptor is not None or not (self.status is None or stat.S_ISREG(self.status.st_mode))
        self.draft: Path | None = None
        self.file: IO[bytes] | None = None

    @classmethod
    def standard(cls, command: str) -> Output:
        """Return standard output for the checks, as the shell may have redirected it to a file."""
        output = cls(Path("standard output"), command, force=True)
        output.status, output.is_stream = status_of(STANDARD_OUTPUT), True
        return output

    def require_writable(self) -> None:
        if self.status and stat.S_ISDIR(self.status.st_mode):
            raise UsageError(f"{self.path} is a folder. Name a file.")
        if self.is_stream:
            return
        if not os.path.isdir(self.target.parent):  # noqa: PTH112 - This one never raises.
            raise UsageError(f"Cannot write {self.path}: there is no such folder.")
        if os.path.islink(self.target):  # noqa: PTH114 - This one never raises.
            raise UsageError(f"Cannot write {self.path}: it is a link that leads back to itself.")
        if not os.access(self.target.parent, os.W_OK) or (self.status and not os.access(self.target, os.W_OK)):
            raise UsageError(f"Cannot write {self.path}: it is read-only, or its folder is. Name another file.")
        if not self.force and self.would_be_missed():
            raise UsageError(
                f"{self.path} exists already, and is not as `{self.command}` wrote it. "
                "Name another file, or add --force to replace it."
            )

    def would_be_missed(self) -> bool:
        """Tell whether the file has content that is not this command's own earlier output."""
        status = status_of(self.target)
        return bool(status and status.st_size and writer_of(self.target) != self.command)

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:  # The reader of a pipe may stop early, which is no error to report.
            raise
        except OSError as error:
            raise UsageError(f"Cannot write {self.path}: {error.strerror or error}.") from None

    def start(self) -> IO[bytes]:
        with self.writing():
            if self.is_stream:
                self.file = (
                    self.path.open("wb") if self.descriptor is None else os.fdopen(os.dup(self.descriptor), "wb")
                )
                return self.file
            mode = stat.S_IMODE(self.status.st_mode) if self.status else 0o666
            for number in count(1):
                draft = self.target.with_name(f"{self.target.name}{f'.{number}' * (number > 1)}.part")
                with contextlib.suppress(FileExistsError):
                    self.file = open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
                    self.draft = draft
                    return self.file
        raise AssertionError

    def resume(self, draft: Path, size: int) -> None:
        """Go on with the draft of a run that was stopped."""
        with self.writing():
            self.draft, self.file = draft, draft.open("r+b")
            self.file.truncate(size)
            self.file.seek(size)

    def finish(self) -> None:
        assert self.file is not None
        with self.writing():
            self.file.close()
            if self.draft is None:
                return
            status, draft = status_of(self.target), self.draft
            if not self.force and _version(status) != _version(self.status) and self.would_be_missed():
                self.draft = None
                raise UsageError(f"Something else has written {self.path} meanwhile, so the output is in {draft.name}.")
            if status and status.st_nlink > 1:  # Its other names must see the new content too.
                shutil.copyfile(draft, self.target)
                draft.unlink()
            else:
                if status:
                    _take_over(status, draft)
                draft.replace(self.target)
            self.draft = None
        remember(self.target, self.command)

    def close(self, keeps_draft: bool = False) -> None:
        with contextlib.suppress(OSError):
            if self.file:
                self.file.close()
        with contextlib.suppress(OSError):
            if self.draft and not keeps_draft:
                self.draft.unlink()

    @contextlib.contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        try:
            file = self.start()
            with self.writing():
                yield file
            self.finish()
        finally:
            self.close()

    @contextlib.contextmanager
    def opened_as_text(self) -> Iterator[TextIO]:
        """Open the file for text, which is gzipped if the name ends in `.gz`."""
        with self.opened() as file:
            packed = gzip.GzipFile("", "wb", fileobj=file, mtime=0) if self.is_gzipped else file
            with io.TextIOWrapper(packed, "utf-8", "backslashreplace", "\n") as text:
                yield text

    @property
    def is_gzipped(self) -> bool:
        return self.path.suffix.lower() == ".gz"

    def write(self, data: bytes) -> None:
        with self.opened() as file:
            file.write(gzip.compress(data, mtime=0) if self.is_gzipped else data)


def protect(inputs: Iterable[Readable], outputs: Iterable[Output]) -> None:
    """Refuse an output that is one of the inputs, by whatever name. Nothing overrides this."""
    existing = [output for output in outputs if output.status]
    for file in inputs if existing else ():
        status = status_of(file)
        for output in existing:
            if is_same_file(output.status, status):
                name = output.path if isinstance(file, int) or not output.is_stream else file
                raise UsageError(f"This command reads {name}, so its output cannot go there. Name another file.")


def check_outputs(outputs: Collection[Output], inputs: Iterable[Readable]) -> None:
    """Refuse outputs that cannot or must not be written. Call this before the work, so that none is done in vain."""
    protect(inputs, outputs)
    for first, second in combinations(outputs, 2):
        is_same_name = not (first.is_stream or second.is_stream) and os.path.normcase(first.target) == os.path.normcase(
            second.target
        )
        if is_same_name or is_same_file(first.status, second.status):
            raise UsageError(f"Two outputs would go to {second.path}. Give each a file of its own.")
    for output in outputs:
        output.require_writable()


def _version(status: os.stat_result | None) -> object:
    return status and (status.st_ino, status.st_size, status.st_mtime_ns)


def _take_over(old: os.stat_result, draft: Path) -> None:
    """Give the new file the old one's owner and mode, as far as the system allows."""
    with contextlib.suppress(OSError):
        if hasattr(os, "chown"):
            os.chown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
    with contextlib.suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))
