"""Reads a table from CSV, TSV or xlsx, as people and spreadsheets save it."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from tilewright._errors import Place, listing, mistake, shortened
from tilewright._text import decode, plain

Grid = list[list[str]]
_LARGEST_UNPACKED = 50_000_000
_MOST_ROWS, _MOST_COLUMNS = 20_000, 200
_REMARKS = ("note", "comment")  # a column whose heading starts so is ignored


@dataclass(frozen=True, slots=True)
class Sheet:
    """Each cell is a Place, whose text is the cell's content."""

    header: dict[str, Place]
    rows: list[dict[str, Place]]


def read_sheet(data: bytes, path: Path, required: Sequence[str]) -> Sheet:
    """The table whose header is the first row with the required columns; what stands above that is a title."""
    file = str(path)
    for grid in _workbook(data, file) if data.startswith(b"PK") else _delimited(data, file, required):
        for index, row in enumerate(grid):
            if _is_header(row, required):
                return _table(grid, index, file)
    columns = listing(f"`{name}`" for name in required)
    raise mistake(f"{path} has no header row with the column{'s' * (len(required) > 1)} {columns}.")


def _column_name(text: str) -> str:
    return "_".join(plain(text).lower().split())


def _is_header(row: list[str], required: Sequence[str]) -> bool:
    return set(required) <= set(map(_column_name, row))


def _table(grid: Grid, start: int, file: str) -> Sheet:
    names = [_column_name(text) for text in grid[start]]
    header: dict[str, Place] = {}
    for name in filter(None, names):
        if name in header:
            raise mistake("This column stands twice. Keep one.", header[name])
        header[name] = Place(file, start + 1, text=name, cell=name)
    rows = []
    for number, row in enumerate(grid[start + 1 :], start + 2):
        texts = [_content(text) for text in row]
        if not any(texts) or [*map(_column_name, row)] == names:
            continue
        for index, text in enumerate(texts):
            if text and not (index < len(names) and names[index]):
                message = "This stands under no heading. Give the column one, or put text with a comma in quotes."
                raise mistake(message, Place(file, number, text=text, cell=f"number {index + 1}"))
        cells = dict(zip(names, texts + [""] * len(names), strict=False))
        kept = {
            name: Place(file, number, text=cells[name], cell=name) for name in header if not name.startswith(_REMARKS)
        }
        if any(cell.text for cell in kept.values()):
            rows.append(kept)
    if not rows:
        raise mistake("There are no rows under this header.", Place(file, start + 1, cell=next(iter(header))))
    return Sheet(header, rows)


def _content(text: str) -> str:
    """Without the apostrophe that keeps text from being taken for a formula."""
    return re.sub(r"^'(?=[=+\-@])", "", plain(text).strip())


def whole_number(text: str) -> int | None:
    """Spreadsheets may show 2 as 2.0 or 2,00; but 2.000 could be two thousand."""
    found = re.fullmatch(r"([+-]?) ?([0-9]{1,9})(?:[.,]00?)?", text)
    return int(found[1] + found[2]) if found else None


def _delimited(data: bytes, file: str, required: Sequence[str]) -> Iterator[Grid]:
    text = decode(data).rstrip("\x1a")
    if "\0" in text:
        raise mistake(f"{file} is not text. Save the sheet as CSV or xlsx.")
    candidates = []
    for delimiter in ",;\t|":
        grid: Grid = []
        problem = None
        try:
            grid.extend(
                csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True)
            )
        except csv.Error:
            problem = Place(file, len(grid) + 1, cell="unknown")
        width = next((len(row) for row in grid if _is_header(row, required)), 0)
        candidates.append((width, grid, problem))
    width, grid, problem = max(candidates, key=lambda candidate: candidate[0])
    if width and problem:
        raise mistake("A double quote in this row is not closed, or text follows it.", problem)
    yield grid


def openpyxl() -> Any:
    try:
        import openpyxl
    except ImportError:
        raise mistake('xlsx files need an extra. Run `pip install "tilewright[xlsx]"`, or use CSV.') from None
    return openpyxl


def _workbook(data: bytes, file: str) -> Iterator[Grid]:
    import zipfile

    library = openpyxl()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            is_small = sum(entry.file_size for entry in archive.infolist()) <= _LARGEST_UNPACKED
            values, formulas = (_pages(library, data, data_only) if is_small else [] for data_only in (True, False))
    except Exception as error:  # a damaged file can make openpyxl raise anything
        raise mistake(f"{file} is not a readable xlsx file ({shortened(str(error))}). Save it again.") from None
    if not is_small or any(len(page) > _MOST_ROWS and any(page[-1]) for page in values):
        raise mistake(f"{file} is too large: at most {_MOST_ROWS:,} rows and {_LARGEST_UNPACKED:,} bytes unpacked.")
    for page, written in zip(values, formulas, strict=True):
        yield [[_shown(*pair) for pair in zip_longest(*rows)] for rows in zip(page, written, strict=True)]


def _pages(library: Any, data: bytes, data_only: bool) -> list[list[tuple[object, ...]]]:
    book = library.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
    limits = {"max_row": _MOST_ROWS + 1, "max_col": _MOST_COLUMNS, "values_only": True}
    return [
        [row if any(v is not None for v in row) else () for row in page.iter_rows(**limits)] for page in book.worksheets
    ]


def _shown(value: object, formula: object) -> str:
    """A formula that was never worked out stays as it is written, and is refused wherever it matters."""
    if value is None:
        return "" if formula is None else str(formula)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
