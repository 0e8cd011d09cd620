"""Opens an input file once, recognises its format by its content, and hands it to the reader for that format."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

from tilewright._api.record_format import is_result
from tilewright._errors import RecordError, TilewrightError, listing, shortened
from tilewright._formats.entries import Entry
from tilewright._formats.importing import imported, importer_by_content
from tilewright._formats.recognition import WHAT_IS_READ, foreign_kind, foreign_text, is_sheet, why_no_workbook
from tilewright._formats.records.cursor import LARGEST_RECORD, Cursor
from tilewright._formats.records.json_records import BrokenJson
from tilewright._formats.records.record_files import Item, items_in, unreadable
from tilewright._formats.streams import LARGEST_UNPACKED, blocks_of, text_of
from tilewright._plugins import catalogue
from tilewright._selection import SHEET_SUFFIXES
from tilewright._spreadsheets.tables import MAX_TITLE_ROWS, SheetFile, text_sheet
from tilewright._spreadsheets.workbooks import ZIP_MARK, pages_of

Piece = TypeVar("Piece", str, bytes)
LARGEST_WHOLE = LARGEST_RECORD  # This is the most bytes for a file that is not read as a stream.
_RESULTS_COLUMNS = (("file", "line", "status", "seat", "player"), ("rank", "player", "games", "win_rate"))
_RESULTS = "This file holds results that tilewright wrote, not games. Score the files that they came from."


class Format(Enum):
    GAMES = auto()  # It holds records, typed games, totals, or what an importer reads.
    OTHER_SHEET = auto()  # It is a sheet, and only rules can tell whether it holds boards.
    RESULTS = auto()  # It holds results that tilewright wrote.
    FOREIGN = auto()  # It is none of these.


class Input(NamedTuple):
    format: Format
    entries: Iterator[Entry]  # There is at least one. For a file that cannot be scored, it holds the reason.


@contextlib.contextmanager
def open_input(name: str) -> Iterator[Input]:
    """Open a file, or standard input if the name is `-`. A failure comes as an entry, and is not raised."""
    with contextlib.ExitStack() as stack:
        try:
            if name == "-" and sys.stdin is None:
                raise OSError("standard input is closed")
            raw = sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))
            stream = raw if isinstance(raw, io.BufferedReader) else io.BufferedReader(io.BytesIO(raw.read()))
        except OSError as error:
            found = _refused(name, Format.GAMES, unreadable(error))
        else:
            found = read_input(name, stream)
        yield found


def read_input(name: str, stream: io.BufferedReader, max_unpacked: int = LARGEST_UNPACKED) -> Input:
    try:
        return _recognised(name, _Rereadable(blocks_of(stream, max_unpacked)))
    except (OSError, RecordError) as error:
        return _refused(name, Format.GAMES, unreadable(error))
    except TilewrightError as error:
        return _refused(name, Format.GAMES, error)


def suffix_of(name: str) -> str:
    """Return a file name's suffix in small letters, looking past a `.gz`."""
    return Path(name.lower().removesuffix(".gz")).suffix


class _Rereadable:
    """Remembers the start of a stream until its format is known, so that each reader can begin at the beginning."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self.rest = blocks
        self.kept: list[bytes] | None = []
        self.failure: Exception | None = None

    def __iter__(self) -> Iterator[bytes]:
        yield from list(self.kept or ())
        if self.failure:
            raise self.failure
        try:
            for block in self.rest:
                if self.kept is not None:
                    self.kept.append(block)
                yield block
        except (OSError, RecordError) as error:
            self.failure = error
            raise

    def forget(self) -> None:
        self.kept = None


def _recognised(name: str, source: _Rereadable) -> Input:
    start = next(iter(source), b"")
    by_name = catalogue().importers.get(suffix_of(name))
    if by_name and not by_name.recognises:
        return Input(Format.GAMES, imported(name, _whole(iter(source), b""), by_name))
    refusal: str | TilewrightError | None = foreign_kind(start)
    if not refusal and start.startswith(ZIP_MARK):
        data = _whole(iter(source), b"")
        if not (refusal := why_no_workbook(data)):
            return _sheet(SheetFile(name, pages=pages_of(data, name)))
    if not refusal:
        if _looks_like_a_sheet(name, source):
            return _sheet(text_sheet(_whole(text_of(iter(source)), ""), name))
        if isinstance(found := _records(name, source), Input):
            return found
        refusal = found
    try:
        data = _whole(iter(source), b"")
    except RecordError:
        if by_name:
            raise  # Any other file that is too large for an importer is just foreign.
    else:
        if importer := importer_by_content(data) or by_name:
            return Input(Format.GAMES, imported(name, data, importer))
    if isinstance(refusal, TilewrightError):
        return _refused(name, Format.GAMES, refusal)
    return _refused(name, Format.FOREIGN, RecordError(refusal))


def _looks_like_a_sheet(name: str, source: _Rereadable) -> bool:
    try:
        return is_sheet(text_of(iter(source)), suffix_of(name) in SHEET_SUFFIXES)
    except (OSError, RecordError):
        return False  # The games before the damage still count.


def _sheet(file: SheetFile) -> Input:
    from tilewright._formats.sheets.totals_sheet import has_totals, totals_in

    if any(file.has_columns(columns, {}) for columns in _RESULTS_COLUMNS):
        return _refused(file.name, Format.RESULTS, RecordError(_RESULTS))
    if has_totals(file):
        return Input(Format.GAMES, totals_in(file))
    return Input(Format.OTHER_SHEET, iter([Entry(file.name, 1, file)]))


def _records(name: str, source: _Rereadable) -> Input | TilewrightError | str:
    """Read a file of records, which may start with other lines. If no game follows those, return the reason."""
    text = Cursor(text_of(iter(source)))
    text.more()
    start, items, first = text.window[:10_000], items_in(text), list[Item]()
    for item in items:
        if first and first[-1].value is None and item.line > first[0].line + MAX_TITLE_ROWS:
            break
        first.append(item)
        if item.is_game:
            source.forget()
            return Input(Format.GAMES, (Entry(name, own.line, own.content) for own in chain(first, items)))
        if len(first) >= MAX_TITLE_ROWS or sum(map(len, source.kept or ())) > 4 * LARGEST_WHOLE:
            break
    if text.failure:
        raise text.failure
    value = first[0].value if first else None
    if is_result(value):
        return _refused(name, Format.RESULTS, RecordError(_RESULTS))
    if isinstance(value, BrokenJson):
        value._line = first[0].line
        return value
    if isinstance(value, Mapping) and value:
        keys = listing((f"`{shortened(key, 20)}`" for key in value), most=5)
        return f"This JSON is no record: it has {keys}, but neither `moves` nor `totals`. {WHAT_IS_READ}"
    return foreign_text(start)


def _whole(pieces: Iterator[Piece], empty: Piece) -> Piece:
    kept: list[Piece] = []
    size = 0
    for piece in pieces:
        if (size := size + len(piece)) > LARGEST_WHOLE:
            raise RecordError(f"a sheet or a file to import has at most {LARGEST_WHOLE:,} bytes. Split it")
        kept.append(piece)
    return empty.join(kept)


def _refused(name: str, found: Format, error: TilewrightError) -> Input:
    return Input(found, iter([Entry(name, 1, error)]))
