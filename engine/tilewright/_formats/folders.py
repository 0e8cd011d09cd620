"""Lists the files of a folder that may hold games. Their names say only whether they are looked into."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from tilewright._errors import listing
from tilewright._formats.inputs import suffix_of
from tilewright._plugins import JSON_SUFFIXES, catalogue
from tilewright._selection import SHEET_SUFFIXES

NO_RECORDS = "as no records"


class Folder:
    """The files in a folder and below it that are worth opening, and notes on the others."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.passed_over: dict[str, list[Path]] = {}  # These are the skipped files, by the reason.
        self.files = list(self.walk())

    def pass_over(self, path: Path, reason: str) -> None:
        self.passed_over.setdefault(reason, []).append(path)

    def notes(self) -> list[str]:
        """Say what was passed over, and why."""
        names = {
            reason: listing(sorted((path.relative_to(self.name).as_posix() for path in paths), key=_order), most=6)
            for reason, paths in self.passed_over.items()
        }
        return [f"Passed over in {self.name}, {reason}: {listed}." for reason, listed in names.items()]

    def walk(self) -> Iterator[Path]:
        """Yield each file once, however many links lead to it. One that cannot be opened comes too, to be refused."""
        folder = Path(self.name)
        suffixes = {*JSON_SUFFIXES, *SHEET_SUFFIXES, ".txt", *catalogue().importers}
        ahead, seen = [folder], set()
        while ahead:
            path = ahead.pop()
            try:
                if path is not folder and path.name.startswith((".", "~$", "__MACOSX")):
                    self.pass_over(path, "as hidden")
                elif not path.exists():
                    self.pass_over(path, "as links that lead nowhere")
                elif (identity := _identity(path)) in seen:
                    self.pass_over(path, "as met already under another name")
                elif path.is_dir():
                    seen.add(identity)
                    ahead += sorted(path.iterdir(), key=lambda child: _order(child.name), reverse=True)
                elif path.is_file() and suffix_of(path.name) in suffixes:
                    seen.add(identity)
                    yield path
                elif path.suffix.lower() in (".ods", ".xls", ".xlsb", ".xlsm", ".numbers"):
                    self.pass_over(path, "as sheets that must first be saved as xlsx or CSV")
                else:
                    self.pass_over(path, NO_RECORDS)
            except OSError:
                yield path


def _identity(path: Path) -> object:
    status = path.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


def _order(name: str) -> tuple[list[str | int], str]:
    """Return a sort key that puts `game-2` before `game-10`, on every system."""
    parts = re.split("([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
