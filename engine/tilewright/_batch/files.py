"""Finds the records in a file: one JSON object, an array of them, or JSON Lines; gzipped or not."""

from __future__ import annotations

import contextlib
import gzip
import io
import json
import os
import re
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from tilewright._errors import RecordError, UsageError
from tilewright._text import decode, wide_encoding

LARGEST_RECORD = 16_000_000  # characters; also of a file that is one array
Line = tuple[int, str | None]
_GAP = re.compile(r"[\s,]*")


class Found(NamedTuple):
    """The text of one record, or why there is none."""

    file: str
    line: int
    text: str
    problem: str = ""


def parse_record(found: Found) -> Any:
    if found.problem:
        raise RecordError(found.problem)
    try:
        return _DECODER.decode(found.text)
    except json.JSONDecodeError as error:
        where = f"line {found.line + error.lineno - 1}, column {error.colno}"
        what = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise RecordError(f"This is not valid JSON: {what} at {where}. A record is one JSON object.") from None
    except (RecursionError, ValueError):
        raise RecordError("This JSON is nested too deeply, or holds a number that is too long.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs) and "moves" in result:
        keys = [key for key, _ in pairs]
        raise RecordError(f"The key `{next(key for key in result if keys.count(key) > 1)}` stands twice. Keep one.")
    return result


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def records_in(name: str) -> Iterator[Found]:
    """`-` is standard input. A file that cannot be read, or holds nothing, gives one problem."""
    line = 0
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as raw:
            for found in _split(name, _lines(raw)):
                line = found.line
                yield found
        if not line:
            yield Found(name, 1, "", "There is no record in this file.")
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or "its compressed data is damaged or cut short"
        yield Found(name, line + 1, "", f"The file cannot be read{' any further' if line else ''}: {reason}.")


def _lines(raw: Any) -> Iterator[Line]:
    """The lines that are not blank, with their numbers; None for one that is too long."""
    stream: Any = raw if hasattr(raw, "peek") else io.BufferedReader(raw)
    if stream.peek(2)[:2] == b"\x1f\x8b":
        stream = gzip.open(stream)  # noqa: SIM115 - it holds nothing but `raw`
    wide = wide_encoding(stream.peek(4)[:4])
    # Latin-1 keeps the bytes, so that each line can be decoded by itself.
    text = io.TextIOWrapper(stream, wide or "latin-1", errors="replace")
    try:
        for number, line in enumerate(iter(lambda: text.readline(LARGEST_RECORD), ""), 1):
            if len(line) == LARGEST_RECORD:
                while line and not line.endswith("\n"):
                    line = text.readline(LARGEST_RECORD)
                yield number, None
            elif (decoded := line if wide or line.isascii() else decode(line.encode("latin-1"))).strip("\x1a \t\n"):
                yield number, decoded
    finally:
        with contextlib.suppress(ValueError):
            text.detach()


def _split(name: str, lines: Iterator[Line]) -> Iterator[Found]:
    too_long = f"A record or an array has at most {LARGEST_RECORD:,} characters. Write a batch as JSON Lines."
    ahead = None
    while (entry := ahead or next(lines, None)) is not None:
        (start, first), ahead = entry, None
        if first is None:
            yield Found(name, start, "", too_long)
            continue
        opening, closing = first.lstrip()[:1], first.rstrip()[-1:]
        if opening not in "{[" or (opening + closing in ("{}", "[]") and first.count("{") == first.count("}")):
            text = first
        else:
            text, ahead = _whole_value(start, first, lines)
        if len(text) > LARGEST_RECORD:
            yield Found(name, start, "", too_long)
        elif opening == "[":
            yield from _elements(name, start, text)
        else:
            yield Found(name, start, text.rstrip())


def _whole_value(start: int, first: str, lines: Iterator[Line]) -> tuple[str, Line | None]:
    """The lines that continue a record or an array, and the first that does not."""
    parts, size, previous = [first], len(first), start
    is_array = re.match(r"\s*\[\s*(\{|$)", first) is not None
    for number, line in lines:
        in_array = is_array and parts[-1].rstrip()[-1:] in "[,"
        if line is None or not (line[0] in ' \t"}],' or in_array):
            return "".join(parts), (number, line)
        size += len(line)
        if size - len(line) <= LARGEST_RECORD:
            parts.append("\n" * (number - previous - 1) + line)
        previous = number
    return "".join(parts), None


def _elements(name: str, line: int, text: str) -> Iterator[Found]:
    position, counted = text.index("[") + 1, 0
    while True:
        gap = _GAP.match(text, position)
        position = gap.end() if gap else position
        line, counted = line + text.count("\n", counted, position), position
        if text.startswith("]", position) and not text[position + 1 :].strip():
            return
        if not text.startswith("{", position):
            yield Found(name, line, "", "A record or the end of the array must stand here; the rest was not read.")
            return
        try:
            _, end = json.JSONDecoder().raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            at = line + text.count("\n", position, getattr(error, "pos", position))
            yield Found(name, line, "", f"This array is not valid JSON at line {at}; the rest of it was not read.")
            return
        yield Found(name, line, text[position:end])
        position = end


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
