"""Finds the records in a file, whatever its form; and writes files whole."""

from __future__ import annotations

import contextlib
import gzip
import io
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TextIO

from tilewright._errors import RecordError, UsageError
from tilewright._formats.cursor import TOO_LONG, Cursor, Found
from tilewright._formats.json_records import GAP, json_records, parse_json
from tilewright._formats.typed_games import HEADER, parse_typed, typed_games
from tilewright._formats.unpacking import opened, suffix_of
from tilewright._host import JSON_SUFFIXES, catalogue
from tilewright._play.record_format import checked_record

__all__ = ["EMPTY", "NEITHER", "Found", "checked", "parse_record", "records_in", "replacing", "written_whole"]

_COMMENTS = ("#", "//", "```")
EMPTY = "There is no record in this file."
NEITHER = (
    "This line starts no record. A record is a JSON object. A typed game starts with "
    "`rules:` and `players:`, and a comment with `#`."
)


def parse_record(found: Found) -> Any:
    if found.problem:
        raise RecordError(found.problem)
    return parse_typed(found) if found.is_typed else parse_json(found)


def checked(record: Any, found: Found) -> Mapping[str, Any]:
    if found.is_typed and "rules" not in record:
        raise RecordError("This game names no rules. Write a line `rules: GAME` before its moves, or add --rules GAME.")
    return checked_record(record)


def records_in(name: str) -> Iterator[Found]:
    """`-` is standard input. A file that cannot be read, or holds nothing, gives one problem."""
    line, suffix = 0, suffix_of(name)
    try:
        with opened(name) as stream:
            if suffix not in JSON_SUFFIXES and (importer := catalogue().importers.get(suffix)):
                from tilewright._formats.importing import imported

                records = imported(name, stream, importer)
            else:
                records = _own_records(name, stream)
            for found in records:
                line = found.line
                yield found
        if not line:
            yield Found(name, 1, "", EMPTY)
    except (OSError, RecordError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or error
        yield Found(name, line + 1, "", f"The file cannot be read{' any further' if line else ''}: {reason}.")


def _own_records(name: str, stream: io.BufferedReader) -> Iterator[Found]:
    """Each record's first line says its form, so standard input needs no option."""
    text = Cursor(stream)
    try:
        while first := text.pass_over(GAP):
            if first in "{[":
                yield from json_records(name, text)
            elif HEADER.match(text.window, text.at):
                yield from typed_games(name, text)
            else:
                line, rest = text.line, text.take_line()
                if rest is None or not rest.startswith(_COMMENTS):
                    yield Found(name, line, "", TOO_LONG if rest is None else NEITHER)
        if text.failure:
            raise text.failure
    finally:
        with contextlib.suppress(ValueError):
            text.source.detach()  # or it would close standard input


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write to, which becomes the file only when it is complete."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Name a file.")
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        yield draft
        draft.replace(path)
    except BrokenPipeError:  # of standard output, which is written at the same time
        raise
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def written_whole(path: Path) -> Iterator[TextIO]:
    opener: Any = gzip.open if path.suffix == ".gz" else open
    with (
        replacing(path) as draft,
        opener(draft, "wt", encoding="utf-8", errors="backslashreplace", newline="\n") as file,
    ):
        yield file
