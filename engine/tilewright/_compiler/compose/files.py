"""Reads and parses rules files, within the limits on their number and size."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from tilewright._common.text import decode
from tilewright._compiler.compose.modules import Module
from tilewright._compiler.compose.report import Report
from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.parser import parse_file
from tilewright._errors import Place, RulesError, mistake, within_depth

LANGUAGE_VERSION = 1
MAX_FILE_BYTES = 1_000_000
MAX_FILES, MAX_RULES_BYTES = 500, 2_000_000


class FileReader:
    """Reads the files of one composition, and notes their syntax errors in its report."""

    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self.sources = sources  # These stand in for the files on disk.
        self.report = Report()
        self.contents: dict[str, bytes] = {}
        self.trees: dict[str, tree.File] = {}
        self.rules_bytes = 0

    def read(self, path: Path, named_at: Place | None = None) -> bytes:
        if len(self.contents) >= MAX_FILES:
            raise mistake(f"With {path.name}, the rules have more than {MAX_FILES} files. Join some.", named_at)
        if str(path) in self.sources:
            return self.contents.setdefault(str(path), self.sources[str(path)])
        try:
            if path.exists() and not path.is_file():
                raise mistake(f"{path} is not a file.", named_at)
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise mistake(f"Cannot read {path}: {error.strerror}.", named_at) from None
        if len(data) > MAX_FILE_BYTES:
            raise mistake(f"{path} has more than {MAX_FILE_BYTES:,} bytes. Split it with `include`.", named_at)
        self.contents[str(path)] = data
        return data

    def parse(self, path: Path, named_at: Place | None = None, module: str = "") -> tree.File:
        """Return the tree of a file. An included file is part of `module`."""
        data = self.read(path, named_at)
        self.rules_bytes += len(data)
        if self.rules_bytes > MAX_RULES_BYTES:
            raise mistake(f"With {path.name}, the rules have more than {MAX_RULES_BYTES:,} bytes in all.", named_at)
        file = self.trees[str(path)] = parse_file(decode(data), str(path))
        if not file.is_readable:
            raise RulesError(*file.problems)
        self.report.add(file.problems)
        if file.problems:
            self.report.missing.add_broken_lines(file, file.header.name.text if file.header else module)
        return file

    def read_module(self, path: Path, is_loose: bool = False) -> Module:
        file = self.parse(path)
        if file.header is None:
            if file.declarations and isinstance(file.declarations[0], tree.BrokenLine):
                raise RulesError(*file.problems)  # The broken line may have been meant as the header.
            raise mistake("A rules file starts with a line such as `variant NAME for GAME`.", Place(str(path), 1))
        module = Module(file.header, file, path, is_loose)
        if not module.name.islower():
            raise mistake(f"Write this name in small letters: `{module.name.lower()}`.", file.header.name.place)
        for line in module.top_level(tree.Language):
            if not 1 <= line.version.value <= LANGUAGE_VERSION:
                known = f"This tilewright reads language {LANGUAGE_VERSION}"
                raise mistake(f"{known}; upgrade it to use this file.", line.place)
        return module


def read_lone_module(path: Path, sources: Mapping[str, bytes] | None = None) -> Module:
    """Read a module's own file without composing it with anything. Its syntax errors are raised."""
    reader = FileReader(sources or {})
    with reader.report.collecting(), within_depth():
        module = reader.read_module(path)
    reader.report.raise_if_any()
    return module
