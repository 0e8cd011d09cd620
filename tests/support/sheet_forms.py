"""Writes a table in the forms in which people and spreadsheets save one."""

import csv
import io

import openpyxl


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def as_text(rows, delimiter=",", end="\n", **more):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator=end, **more).writerows(rows)
    return out.getvalue()


def as_book(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([int(cell) if is_number(cell) else cell or None for cell in row])
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def is_number(cell):
    return cell.isascii() and cell.removeprefix("-").isdigit()


def as_file(rows, suffix):
    return saved(as_book(rows)) if suffix == ".xlsx" else as_text(rows, "\t" if suffix == ".tsv" else ",").encode()
