"""Tells a file's format from its content."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from tilewright._common.text import plain
from tilewright._formats.records.typed_games import HEADER, JSON_START
from tilewright._spreadsheets.tables import MAX_TITLE_ROWS, SIGNS, STATED_SIGN
from tilewright._spreadsheets.workbooks import ZIP_MARK

WHAT_IS_READ = (
    "tilewright reads records in JSON, typed games that start with `rules:` and `players:`, sheets in CSV or xlsx, "
    "and the saves that a plugin imports."
)
_AS_A_SHEET = "Save it as xlsx or CSV."
_AS_TOTALS = "Export its results as CSV with the columns `id`, `game`, `player` and `total`."
_FOREIGN = {
    rb"PK\x03\x04.{26}mimetype": f"an OpenDocument file, such as .ods. {_AS_A_SHEET}",
    rb"\xd0\xcf\x11\xe0": f"an old Office file such as .xls, or a workbook with a password. {_AS_A_SHEET}",
    rb"SQLite format 3\0.{52}TWDG": "the database of a server. Save a game's record from the table, and score that.",
    rb"SQLite format 3\0": f"an SQLite database. {_AS_TOTALS}",
    rb"%PDF-|\{\\rtf": "a document. Copy its games into a text file or a sheet.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture. Type its board or its totals into a sheet.",
    rb"BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|.{257}ustar": "an archive. Unpack it first.",
}
_HEADING = re.compile(r"[^\W\d][\w .()/-]{0,30}")
_PLAYER_HEADINGS = {"player", "spieler"}
_LONGEST_LINE = 10_000  # The rest of a longer line says nothing new about the format.


def foreign_kind(start: bytes) -> str | None:
    """Say what a file is and what to do with it, if its first bytes tell that it cannot be read."""
    return next((f"This is {what}" for mark, what in _FOREIGN.items() if re.match(mark, start, re.DOTALL)), None)


def why_no_workbook(data: bytes) -> str | None:
    """Say what a zip archive is and what to do with it, unless it is an xlsx file."""
    assert data.startswith(ZIP_MARK)
    if b"xl/workbook.bin" in data or b"Index/Document.iwa" in data:
        return f"This is a workbook of another kind than xlsx. {_AS_A_SHEET}"
    if b"word/document.xml" in data:
        return "This is a document. Copy its games into a text file or a sheet."
    return None if b"xl/" in data else "This is a zip archive. Unpack it, and score the folder."


def foreign_text(start: str) -> str:
    if not "".join(start.split()).isprintable():
        return f"This is not text. {WHAT_IS_READ}"
    if start.lstrip().startswith("<"):
        return f"This is XML or HTML, which cannot be scored. {_AS_TOTALS}"
    if re.search(r"^(game|variant|library) \w+ for ", start, re.MULTILINE):
        return "This is a rules file, not a game. Name it with --rules or --with."
    return f"There is no record in this file. {WHAT_IS_READ}" if start.strip() else "There is no record in this file."


def is_sheet(pieces: Iterable[str], is_named_so: bool) -> bool:
    """Tell whether a text is a sheet. The file's name decides only if the text could be typed games too.

    This reads no further than it must, as a pipe may have no more yet.
    """
    typed_games, has_headings, signs = 0, False, SIGNS
    for line in islice(_lines(pieces), MAX_TITLE_ROWS):
        if stated := STATED_SIGN.match(line):
            signs = stated[1]
        elif JSON_START.match(line) or "\0" in line:
            return False
        elif header := HEADER.match(line):
            if (typed_games := typed_games + header[0].lower().startswith("players")) > 1:
                return False
        elif not line.startswith(("# ", "//", "<")):
            headings = max((_headings(line, sign) for sign in signs), key=len)
            if len(headings) > 1 and not _PLAYER_HEADINGS.isdisjoint(headings):
                return True
            has_headings = has_headings or len(headings) > 2
    return has_headings and (is_named_so or not typed_games)


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    """Split pieces into lines. A line in several pieces counts as several, so that no file is searched to its end."""
    return (plain(line[:_LONGEST_LINE]).strip() for piece in pieces for line in piece.removesuffix("\n").split("\n"))


def _headings(line: str, sign: str) -> list[str]:
    return [word for cell in line.split(sign) if _HEADING.fullmatch(word := cell.strip(" \t\"'=").casefold())]
