"""Reads a table from CSV, TSV or xlsx, as people and spreadsheets save it."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tilewright._errors import Place, listing, mistake, shortened
from tilewright._sheets.workbooks import Grid, pages_of
from tilewright._text import decode, plain

Row = dict[str, Place]  # by column; the text of each Place is the cell's content
_REMARKS = ("note", "comment", "notiz", "bemerkung", "anmerkung", "kommentar")  # headings that start so are ignored
_FREE_TEXT = ("name", "player")
_RULES_WITHIN = 20  # rows
_STATED_RULES = re.compile(r'[#",;| \t]*(?:rules|regeln) ?:[",;| \t]*([^",;|\t]+)', re.IGNORECASE)
_MOST_TITLE_ROWS = 1000
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MONTH = "(Jan|Feb|Mar|Mär|Mrz|Apr|May|Mai|Jun|Jul|Aug|Sep|Oct|Okt|Nov|Dec|Dez)"
_DATE = re.compile(
    rf"(\d{{4}}-\d\d-\d\d|\d\d?([./])\d\d?\2\d{{4}}|\d\d?\.\d\d?\.\d\d)([ T][\d:.]+)?|\d\d?:\d\d:\d\d"
    rf"|\d\d?(-|\. ?){_MONTH}([- ]\d+)?|{_MONTH}[- ]\d\d"
)
_FAILED_FORMULA = re.compile(r"#(NAME\?|N/A|NV|DIV/0!|(VALUE|WERT|REF|BEZUG|NUM|ZAHL|NULL)!|#+)")
_GUARD = re.compile(r"^'(?='*([=+\-@]|[0-9][0-9+/.,-]*$))")


@dataclass(frozen=True, slots=True)
class Sheet:
    header: Row
    rows: list[Row]


def read_sheet(
    data: bytes,
    path: Path,
    required: Sequence[str],
    headings: Mapping[str, str] | None = None,
    dated: Sequence[str] = (),
) -> Sheet:
    """The table whose header is the first row with the required columns; what stands above that is a title.

    `headings` gives the column for each other way to head one. The columns `dated` may hold dates.
    """
    file, search = str(path), _Search(required, headings or {})
    pages = pages_of(data, file) if data.startswith(b"PK\x03\x04") else [("", _delimited(data, file, search.width))]
    found = [(title, grid, start) for title, grid in pages if (start := search.start_in(grid)) is not None]
    if not found:
        raise mistake(f"{path} has no header row with {search.what_is_missing()}")
    (title, grid, start), *others = found
    if others:
        both = f"The pages `{shortened(title)}` and `{shortened(others[0][0])}` both have this header"
        raise mistake(f"{both}. Join them, or save each by itself.", Place(file, start + 1, cell=required[0]))
    return _table(grid, start, file, search, (*_FREE_TEXT, *dated))


def stated_rules(data: bytes, path: Path) -> str | None:
    """What a line `rules: ...` at the top of the sheet names."""
    if data.startswith(b"PK\x03\x04"):
        lines = [",".join(row) for _, grid in pages_of(data, str(path)) for row in grid[:_RULES_WITHIN]]
    else:
        lines = decode(data).split("\n", _RULES_WITHIN)[:_RULES_WITHIN]
    return next((found[1].strip() for line in lines if (found := _STATED_RULES.match(plain(line[:2000])))), None)


def folded(text: str) -> str:
    """The same for all ways to write a word: in any letter case and spacing, with umlauts or without."""
    return " ".join(plain(text).casefold().translate(_UMLAUTS).split())


def column_name(heading: str) -> str:
    return "_".join(plain(heading).lower().split())


def whole_number(text: str) -> int | None:
    """Spreadsheets may show 2 as 2.0 or 2,00; but 2.000 could be two thousand."""
    found = re.fullmatch(r"(\+|[-\u2010-\u2015\uff0d])? ?([0-9]{1,9})(?:[.,]00?)?", text)
    return int(found[2]) * (1 if found[1] in (None, "+") else -1) if found else None


def guarded(text: str) -> str:
    """With the apostrophe that keeps a spreadsheet from taking text for a formula, and that reading takes off."""
    return f"'{text}" if text.startswith(tuple("=+-@")) or _GUARD.match(text) else text


@dataclass(slots=True)
class _Search:
    """Looks for the header, and remembers the row that came closest."""

    required: Sequence[str]
    headings: Mapping[str, str]
    closest: set[str] = field(default_factory=set)

    def names(self, row: Iterable[str]) -> list[str]:
        return [self.headings.get(folded(text)) or column_name(text) for text in map(_content, row)]

    def width(self, row: list[str]) -> int:
        """Of a header; 0 for any other row."""
        present = set(self.required).intersection(self.names(filter(None, row)))
        self.closest = max(self.closest, present, key=len)
        return len(row) if len(present) == len(set(self.required)) else 0

    def start_in(self, grid: Grid) -> int | None:
        return next((index for index, row in enumerate(grid[:_MOST_TITLE_ROWS]) if self.width(row)), None)

    def what_is_missing(self) -> str:
        columns = f"the column{'s' * (len(self.required) > 1)} {listing(f'`{name}`' for name in self.required)}."
        missing = listing(f"`{name}`" for name in self.required if name not in self.closest)
        return f"{columns} Add {missing}." if len(self.closest) > 1 else columns


def _table(grid: Grid, start: int, file: str, search: _Search, free: Sequence[str]) -> Sheet:
    names = search.names(grid[start])
    header: Row = {}
    for name in names:
        if name in header:
            raise mistake("This column stands twice. Keep one.", header[name])
        if name and not name.startswith(_REMARKS):
            header[name] = Place(file, start + 1, text=name, cell=name)
    if len(header) * len(grid) > 2_000_000:
        raise mistake("This sheet has more than 2,000,000 cells. Split it.", header[search.required[0]])
    rows = []
    for number, row in enumerate(grid[start + 1 :], start + 2):
        texts = [_content(text) for text in row]
        if not any(texts) or (search.names(row[:1]) == names[:1] and search.names(row) == names):
            continue
        for index, text in enumerate(texts):
            if text and not (index < len(names) and names[index]):
                message = "This stands under no heading. Give the column one, or put text with a comma in quotes."
                raise mistake(message, Place(file, number, text=text, cell=f"number {index + 1}"))
        cells = dict(zip(names, texts, strict=False))
        kept = {name: _unspoilt(Place(file, number, text=cells.get(name, ""), cell=name), free) for name in header}
        if any(cell.text for cell in kept.values()):
            rows.append(kept)
    if not rows:
        raise mistake("There are no rows under this header.", header[search.required[0]])
    return Sheet(header, rows)


def _content(text: str) -> str:
    """Without what keeps text from being taken for a formula or a number."""
    text = plain(text).strip()
    if quoted := re.fullmatch(r'="([^"]*)"', text):
        return quoted[1].strip()
    return _GUARD.sub("", text)


def _unspoilt(cell: Place, free: Sequence[str]) -> Place:
    """What a spreadsheet has made of the typing cannot be turned back."""
    advice = "Format the column as text, and type it again."
    if _FAILED_FORMULA.fullmatch(cell.text):
        raise mistake(f"A spreadsheet has taken this for a formula, and failed. {advice}", cell)
    if cell.cell not in free and _DATE.fullmatch(cell.text):
        raise mistake(f"A spreadsheet has made a date or time of this. {advice}", cell)
    return cell


def _delimited(data: bytes, file: str, header_width: Callable[[list[str]], int]) -> Grid:
    """Split by the sign that gives the widest header. Rows above the header are left empty."""
    text = decode(data).rstrip("\x1a")
    if "\0" in text:
        raise mistake(f"{file} is not text. Save the sheet as CSV or xlsx.")
    stated = re.match(r'"?sep=([^\w"\n ])', text, re.IGNORECASE)
    # Each line of a title is read by itself, as its quotes need not pair up.
    for start, line in enumerate(text.split("\n", _MOST_TITLE_ROWS)[:_MOST_TITLE_ROWS]):
        signs = [stated[1]] if stated else ",;\t|"
        widths = {sign: header_width(next(_split(line[:10_000], sign, strict=False), [])) for sign in signs}
        if any(widths.values()):
            return _rows_from(start, text, max(widths, key=widths.__getitem__), file)
    return []


def _split(text: str, sign: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=sign, skipinitialspace=sign != "\t", strict=strict)


def _rows_from(start: int, text: str, sign: str, file: str) -> Grid:
    grid: Grid = [[] for _ in range(start)]
    body = re.sub(rf'" +(?={re.escape(sign)}|$)', '"', text.split("\n", start)[-1], flags=re.MULTILINE)
    try:
        grid.extend(_split(body, sign, strict=True))
    except csv.Error as error:
        cause = "A cell in this row is too long, or its" if "limit" in str(error) else "In this row a"
        message = f"{cause} double quote is not closed, or text follows it. Write a quote within a cell twice."
        raise mistake(message, Place(file, len(grid) + 1, cell="unknown")) from None
    return grid
