"""Reads a table from CSV, TSV or xlsx, as people and spreadsheets save it."""

from __future__ import annotations

import csv
import io
import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from tilewright._common.text import decode, plain
from tilewright._errors import Place, listing, mistake, shortened
from tilewright._spreadsheets.cells import column_name, content, folded, require_unspoilt, whole_number
from tilewright._spreadsheets.workbooks import ZIP_MARK, Page, pages_of

Row = dict[str, Place]  # A row has a Place for each column, and the text of that Place is the cell's content.
MAX_TITLE_ROWS = 1000
SIGNS = ",;\t|"  # One of these separates the cells.
STATED_SIGN = re.compile(r'"?sep=([^\w"\n ])', re.IGNORECASE)
# A column is ignored if its heading starts with one of these.
_REMARKS = ("note", "comment", "notiz", "bemerkung", "anmerkung", "kommentar")
_FREE_TEXT = ("name", "player")
_STATED_RULES = re.compile(r'[#",;| \t]*(?:rules|regeln) ?:(.*)', re.IGNORECASE)
_log = logging.getLogger("tilewright")


@dataclass(frozen=True, slots=True)
class Sheet:
    header: Row
    rows: list[Row]


@dataclass(frozen=True, slots=True)
class SheetFile:
    """A file that has been read, but in which no table has been looked for yet: that takes the columns' names."""

    name: str
    text: str = ""
    pages: Sequence[tuple[str, Page]] = ()  # A workbook has pages with titles in place of a text.

    def has_columns(self, required: Sequence[str], headings: Mapping[str, str]) -> bool:
        return len(self.columns_among(required, headings)) == len(required)

    def columns_among(self, wanted: Sequence[str], headings: Mapping[str, str]) -> set[str]:
        """Return the largest set of these columns that any one row has as headings."""
        search = _HeaderSearch(wanted, headings)
        search.in_text(self.text)
        for _, page in self.pages:
            search.start_in(page)
        return search.closest

    def table(self, required: Sequence[str], headings: Mapping[str, str], dated: Sequence[str] = ()) -> Sheet:
        """Return the table whose header is the first row with the required columns. Rows above that are a title.

        `headings` gives the column for each other way to head one. The columns `dated` may hold dates.
        """
        search = _HeaderSearch(required, headings)
        header = search.in_text(self.text)
        pages = [("", _rows_of(self.text, *header, self.name))] if header else self.pages
        found = [(title, page, start) for title, page in pages if (start := search.start_in(page)) is not None]
        if not found:
            raise mistake(f"{self.name} has no header row with {search.what_is_missing()}")
        (title, page, start), *others = found
        if others:
            both = f"The pages `{shortened(title)}` and `{shortened(others[0][0])}` both have this header"
            raise mistake(f"{both}. Join them, or save each by itself.", Place(self.name, start + 1, cell=required[0]))
        sheet = _table(page, start, self.name, search, (*_FREE_TEXT, *dated))
        for other, rows in pages:
            if rows is not page:
                _pass_over(other, rows, search.names(page[start]), sheet, search)
        return sheet

    def stated_rules(self) -> str | None:
        """Return the rules that a line `rules: ...` at the top of the sheet names, if there is one."""
        pages = [list(map(",".join, page[:MAX_TITLE_ROWS])) for _, page in self.pages] or [_first_lines(self.text)]
        signs = re.escape(SIGNS + (stated[1] if (stated := STATED_SIGN.match(self.text)) else ""))
        found = ((row, _STATED_RULES.match(plain(line[:10_000]))) for page in pages for row, line in enumerate(page, 1))
        rules = None
        for row, text in ((row, line[1]) for row, line in found if line):
            items = [item.strip() for item in re.split(f'["{signs}]', text) if item.strip()]
            place = Place(self.name, row, text=f"rules: {', '.join(items)}", cell="rules")
            if len(items) > 1:
                joined = shortened("+".join(item.strip("+ ") for item in items))
                raise mistake(
                    f"Join the rules with `+`, as in `rules: {joined}`, and give a remark its own row.", place
                )
            if items and rules not in (None, items[0]):
                raise mistake(f"Another line names the rules `{shortened(str(rules))}`. Keep one.", place)
            rules = items[0] if items else rules
        return rules


def read_sheet(data: bytes, path: Path, required: Sequence[str], headings: Mapping[str, str] | None = None) -> Sheet:
    name = str(path)
    if data.startswith(ZIP_MARK):
        return SheetFile(name, pages=pages_of(data, name)).table(required, headings or {})
    return text_sheet(decode(data), name).table(required, headings or {})


def text_sheet(text: str, name: str) -> SheetFile:
    if "\0" in text:
        raise mistake(f"{name} is not text. Save the sheet as CSV or xlsx.")
    return SheetFile(name, text.rstrip("\x1a"))


def _first_lines(text: str) -> list[str]:
    return text.split("\n", MAX_TITLE_ROWS)[:MAX_TITLE_ROWS]


@dataclass(slots=True)
class _HeaderSearch:
    """Looks for the header, and remembers the row that came closest."""

    required: Sequence[str]
    headings: Mapping[str, str]
    closest: set[str] = field(default_factory=set)

    def names(self, row: Iterable[str]) -> list[str]:
        return [self.headings.get(folded(text)) or column_name(text) for text in map(content, row)]

    def is_header(self, row: list[str]) -> bool:
        present = set(self.required).intersection(self.names(filter(None, row)))
        self.closest = max(self.closest, present, key=len)
        return len(present) == len(set(self.required))

    def start_in(self, page: Page) -> int | None:
        return next((index for index, row in enumerate(page[:MAX_TITLE_ROWS]) if self.is_header(row)), None)

    def in_text(self, text: str) -> tuple[int, str] | None:
        """Return the number of lines above the header, and the sign that splits it into most cells."""
        stated = STATED_SIGN.match(text)
        for start, line in enumerate(_first_lines(text)):
            rows = {sign: _title_cells(line, sign) for sign in (stated[1] if stated else SIGNS)}
            if signs := [sign for sign, row in rows.items() if self.is_header(row)]:
                return start, max(signs, key=lambda sign: len(rows[sign]))
        return None

    def what_is_missing(self) -> str:
        columns = f"the column{'s' * (len(self.required) > 1)} {listing(f'`{name}`' for name in self.required)}."
        missing = listing(f"`{name}`" for name in self.required if name not in self.closest)
        return f"{columns} Add {missing}." if len(self.closest) > 1 else columns


def _table(page: Page, start: int, file: str, search: _HeaderSearch, free: Sequence[str]) -> Sheet:
    names = search.names(page[start])
    header: Row = {}
    for name in names:
        if name in header:
            both = dict.fromkeys(
                f"`{shortened(own, 30)}`" for own, its in zip(page[start], names, strict=True) if its == name
            )
            as_what = f", as {listing(both)}" if len(both) > 1 else ""
            raise mistake(f"This column stands twice{as_what}. Keep one.", header[name])
        if name and not name.startswith(_REMARKS):
            header[name] = Place(file, start + 1, text=name, cell=name)
    if len(header) * len(page) > 2_000_000:
        raise mistake("This sheet has more than 2,000,000 cells. Split it.", header[search.required[0]])
    rows = []
    for number, row in enumerate(page[start + 1 :], start + 2):
        texts = [content(text) for text in row]
        is_fence = texts[:1] == ["```"] and not any(texts[1:])  # A table that was pasted from a chat has these.
        if is_fence or not any(texts) or _repeats_header(texts, names, search):
            continue
        for index, text in enumerate(texts):
            if text and not (index < len(names) and names[index]):
                message = "This stands under no heading. Give the column one, or put text with a comma in quotes."
                raise mistake(message, Place(file, number, text=text, cell=f"number {index + 1}"))
        cells = dict(zip(names, texts, strict=False))
        kept = {name: Place(file, number, text=cells.get(name, ""), cell=name) for name in header}
        for name, cell in kept.items():
            require_unspoilt(cell, name in free)
        if any(cell.text for cell in kept.values()):
            rows.append(kept)
    for number, row in enumerate(page[:start], 1):
        if _is_data(dict(zip(names, map(content, row), strict=False)), rows, search.required):
            message = f"This row looks like one of the table's, but the header is in row {start + 1}. Move that up."
            raise mistake(message, Place(file, number, text=",".join(row), cell=search.required[0]))
    if not rows:
        raise mistake("There are no rows under this header.", header[search.required[0]])
    return Sheet(header, rows)


def _repeats_header(texts: list[str], names: list[str], search: _HeaderSearch) -> bool:
    """Tell whether a row repeats the header, or a part of it, as cells that are merged over two rows do."""
    filled = [index for index, text in enumerate(texts) if text]
    if search.names([texts[filled[0]]]) != names[filled[0] : filled[0] + 1]:
        return False  # This is the quick way out for nearly every row.
    return all(names[index : index + 1] == search.names([texts[index]]) for index in filled)


def _pass_over(title: str, page: Page, names: list[str], sheet: Sheet, search: _HeaderSearch) -> None:
    """Skip another page of the workbook, but refuse it if it holds more of our table under a faulty header or none."""
    place, wanted = sheet.header[search.required[0]], set(search.required)
    for number, row in enumerate(page[:MAX_TITLE_ROWS], 1):
        headings = set(search.names(row))
        is_near_header = len(wanted) > 3 and len(wanted - headings) == 1
        if is_near_header or _is_data(dict(zip(names, map(content, row), strict=False)), sheet.rows, search.required):
            lack = f"its header lacks `{min(wanted - headings)}`" if is_near_header else "it has no such header"
            message = f"The page `{shortened(title)}` seems to hold more of this table, but {lack}."
            raise mistake(f"{message} Join the pages, or save each by itself.", replace(place, line=number, text=""))
        if sum(map(bool, row)) > 2:  # This is a table of another kind.
            _log.warning(f"Passed over in {place.file}, as it has other columns: the page `{shortened(title)}`.")
            return


def _is_data(title: Mapping[str, str], rows: list[Row], required: Sequence[str]) -> bool:
    """Tell whether a row has words and numbers just where the table's rows do. Sorting can move the header down."""

    def kind(text: str) -> str:
        return "" if not text else "word" if whole_number(text) is None else "number"

    kinds = [kind(title.get(name, "")) for name in required]
    is_mixed = {"word", "number"} <= set(kinds)
    return is_mixed and any(kinds == [kind(row[name].text) for name in required] for row in rows[:100])


def _title_cells(line: str, sign: str) -> list[str]:
    """Split one line of a title. Each is read by itself, as its quotes need not pair up."""
    return next(_split(line[:10_000], sign, strict=False), [])


def _split(text: str, sign: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=sign, skipinitialspace=sign != "\t", strict=strict)


def _has_overlong_cell(text: str, sign: str, rows: int) -> bool:
    """Look at the first rows of a text. A reader that is not strict fails only at the limit on a cell's length."""
    try:
        list(islice(_split(text, sign, strict=False), rows))
    except csv.Error:
        return True
    return False


def _rows_of(text: str, start: int, sign: str, file: str) -> Page:
    page = [_title_cells(line, sign) for line in _first_lines(text)[:start]]
    body = re.sub(rf'" +(?={re.escape(sign)}|$)', '"', text.split("\n", start)[-1], flags=re.MULTILINE)
    try:
        page.extend(_split(body, sign, strict=True))
    except csv.Error:
        is_too_long = _has_overlong_cell(body, sign, len(page) - start + 1)
        cause = "A cell in this row is too long, or its" if is_too_long else "In this row a"
        message = f"{cause} double quote is not closed, or text follows it. Write a quote within a cell twice."
        raise mistake(message, Place(file, len(page) + 1, cell="unknown")) from None
    for number, row in enumerate(page, 1):
        for line in (line.split(sign) for cell in row if "\n" in cell for line in cell.split("\n")[1:]):
            if len(line) >= max(3, len(page[start]) - 1) and any(whole_number(cell) is not None for cell in line):
                message = "A double quote in this row takes in the rows below. Close it, or delete it."
                raise mistake(message, Place(file, number, cell="unknown"))
    return page
