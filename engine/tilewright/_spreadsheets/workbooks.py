"""Reads the cells of an xlsx workbook as text, within limits."""

from __future__ import annotations

import datetime
import io
import re
import warnings
from types import ModuleType

from tilewright._common.extras import require_extra
from tilewright._errors import RulesError, mistake, shortened

Page = list[list[str]]  # A page is its rows, and a row is the text of its cells.
ZIP_MARK = b"PK\x03\x04"
_LARGEST_UNPACKED = 10_000_000
_MAX_PAGES, _MAX_ROWS, _MAX_COLUMNS = 100, 20_000, 200
_MAX_CELLS = 3_000_000  # Empty cells count too. A format in a page's last row alone makes a million.
# A formula that was never worked out would read as empty. It stays as written, and is refused wherever it matters.
_UNCOMPUTED = re.compile(rb'(<c r="\w+")(?: s="\d+")?(?: t="n")?><f(?: [^<>]*)?>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})([1-9][0-9]{0,6}):[A-Z]{1,3}([0-9]{1,7})"')


def openpyxl() -> ModuleType:
    """Import the library, or say which extra to install."""
    require_extra("xlsx", "An xlsx file, unlike CSV,", "openpyxl")
    import openpyxl

    return openpyxl


def pages_of(data: bytes, file: str) -> list[tuple[str, Page]]:
    """Return the title and the rows of each page that is not hidden."""
    library = openpyxl()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            unpacked = _unpacked(data, file)
            return _pages(library, unpacked, file)
    except RulesError:
        raise
    except Exception as error:  # A damaged file can make openpyxl raise anything.
        cause = shortened(" ".join(str(error).split()) or type(error).__name__)
        raise mistake(f"{file} is not a readable xlsx file ({cause}). Save it again as xlsx or CSV.") from None


def _too_large(file: str, limit: str) -> RulesError:
    return mistake(f"{file} is too large: a workbook has at most {limit}. Copy the table into a new one.")


def _unpacked(data: bytes, file: str) -> bytes:
    """Return the same archive without compression, as the sizes that an archive states cannot be trusted."""
    import zipfile

    room, plain = _LARGEST_UNPACKED, io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(plain, "w") as target:
        for entry in source.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("unusual compression")
            with source.open(entry) as packed:
                content = packed.read(room + 1)
            if (room := room - len(content)) < 0:
                raise _too_large(file, f"{_LARGEST_UNPACKED:,} bytes when unpacked")
            markup = content.replace(b"\0", b"")  # It may be in UTF-16.
            if b"<!ENTITY" in markup:
                raise ValueError("it declares XML entities")
            if len(re.findall(rb"<(?:\w{1,20}:)?sheet\s", markup)) > _MAX_PAGES:
                raise _too_large(file, f"{_MAX_PAGES} pages")
            target.writestr(entry.filename, _UNCOMPUTED.sub(rb'\1 t="str"><v>=\2</v></c>', content))
    return plain.getvalue()


def _pages(library: ModuleType, data: bytes, file: str) -> list[tuple[str, Page]]:
    import zipfile

    book = library.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    pages, room = [], _MAX_CELLS
    for worksheet in book.worksheets:
        if worksheet.sheet_state != "visible":
            continue
        worksheet.reset_dimensions()  # Some programs state them wrongly.
        page: Page = []
        for index, row in enumerate(worksheet.iter_rows(values_only=True)):
            if (room := room - 1 - len(row)) < 0:
                raise _too_large(file, f"{_MAX_CELLS:,} cells, counting the empty ones before the last")
            if row.count(None) == len(row):
                continue
            if index >= _MAX_ROWS or any(value is not None for value in row[_MAX_COLUMNS:]):
                raise _too_large(file, f"{_MAX_ROWS:,} rows and {_MAX_COLUMNS} columns")
            page += [[] for _ in range(index - len(page))]
            page.append([_shown(library, value, book.epoch) for value in row[:_MAX_COLUMNS]])
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # When it only reads, openpyxl does not tell of merged cells.
            _fill_merged(page, archive.read(worksheet._worksheet_path), file)
        pages.append((worksheet.title, page))
    return pages


def _fill_merged(page: Page, xml: bytes, file: str) -> None:
    """Copy the text of a cell that is merged over several rows into each of them."""
    from openpyxl.utils import column_index_from_string

    room = _MAX_CELLS
    for letters, first, last in _MERGED.findall(xml):
        column, (top, *below) = column_index_from_string(letters.decode()) - 1, page[int(first) - 1 : int(last)] or [[]]
        if (room := room - len(below)) < 0:
            raise _too_large(file, f"{_MAX_CELLS:,} merged cells")
        for row in below if column < len(top) and top[column] else ():
            if row:
                row += [""] * (column + 1 - len(row))
                row[column] = top[column]


def _shown(library: ModuleType, value: object, epoch: datetime.datetime) -> str:
    if isinstance(value, datetime.datetime | datetime.time):
        # Nobody types a date of the calendar's first years: this is a number in a cell that is formatted for dates.
        number = library.utils.datetime.to_excel(value, epoch)
        if number < 1000 and number == int(number):
            value = number
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet shows no more digits. The rest are the noise of its arithmetic.
    return "" if value is None else str(value)
