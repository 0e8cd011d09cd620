"""However a sheet was typed and saved, it reads like a clean one, or is refused with its row and the cause."""

import csv
import datetime
import io
import json
import zipfile
from pathlib import Path

import pytest
import tilewright
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, ROOT, scored_sheet, slow
from support.sheet_forms import as_book, as_file, as_text, is_number, rows_of, saved
from tilewright._compiler import extra_tiles
from tilewright._formats.sheets.tile_sheet import tile_table
from tilewright._loading import build
from tilewright._selection import select
from tilewright._spreadsheets.cells import guarded
from tilewright._spreadsheets.tables import read_sheet

TILES = """id,name,deck,players,type,roads,points,needs,produces,pollutes,effect
well,"Öl, süß",start,1+,resource,NESW,-1,,oil,yes,
hall,Hall,2,4+,public,NE,3,wood/stone+coal,,,add tile_points: -2
"""
TABLES = {
    "tiles": rows_of(TILES),
    "cities": rows_of((DATA / "format-1/cities.csv").read_text().replace("Bo", "Zoë")),
    "board": rows_of((DATA / "format-1/board.csv").read_text().replace("Bo", "Zoë")),
}
GERMAN = {
    "oil": "Öl",
    "wood": "Holz",
    "ore": "Erz",
    "cars": "Autos",
    "lumber+steel": "Bauholz + Stahl",
    "wood/stone+coal": "Holz/Stein+Kohle",
    "public": "Öffentliches Gebäude",
    "residential": "Wohngebäude",
    "resource": "Rohstoff",
    "commercial": "Gewerbe",
    "industrial": "Industrie",
    "NESW": "NOSW",
    "follower": "Gefolgsmann",
    "big": "großer Gefolgsmann",
    "builder": "Baumeister",
    "pig": "Schwein",
}
HEADINGS = {
    "player": "Spieler",
    "type": "Typ",
    "roads": "Straßen",
    "points": "Punkte",
    "coins": "Münzen",
    "needs": "Benötigt",
    "produces": "produziert",
    "rotation": "Drehung",
    "figure": "Figur",
    "wine": "Wein",
}


def spelt_out(words):
    table = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ö": "Oe", "ß": "ss"})
    return {word: german.translate(table) for word, german in words.items()}


def each_cell(change, but=()):
    return lambda rows: [[c if name in but else change(c) for name, c in zip(rows[0], r, strict=True)] for r in rows]


def words(table):
    return each_cell(lambda cell: table.get(cell, cell))


TYPED = {
    "clean": lambda rows: rows,
    "title": lambda rows: [['Our game, 2 May; "the big one'], [], *rows],
    "empty rows": lambda rows: [line for row in rows for line in (row, [], [""] * len(row))],
    "empty first column": lambda rows: [["", *row] for row in rows],
    "header again": lambda rows: [*rows[:2], rows[0], *rows[2:]],
    "notes": lambda rows: [
        [*rows[0], "Notes", "notes", "Bemerkung"],
        *([*r, "a, b", "", "1.2.2024"] for r in rows[1:]),
    ],
    "column order": lambda rows: [row[::-1] for row in rows],
    "capitals": each_cell(str.upper, but=("id", "name", "player", "effect")),
    "capital headings": lambda rows: [[name.title() for name in rows[0]], *rows[1:]],
    "spaces": each_cell(lambda cell: f" {cell}\u00a0 "),
    **{word: words({"yes": word}) for word in ("ja", "x", "TRUE", "WAHR", "1")},
    "minus": each_cell(lambda cell: cell.replace("-", "\u2212")),
    "dash": each_cell(lambda cell: cell.replace("-", "\u2013")),
    "decimals": each_cell(lambda cell: cell + ",0" * is_number(cell), but=("deck",)),
    "apostrophes": each_cell(lambda cell: "'" * (is_number(cell) or cell.endswith("+")) + cell),
    "German": words(GERMAN | HEADINGS),
    "German without umlauts": words(spelt_out(GERMAN | HEADINGS)),
}
SAVED = {
    "byte-order mark": lambda rows, sign: as_text(rows, sign).encode("utf-8-sig"),
    **{
        encoding: lambda rows, sign, encoding=encoding: as_text(rows, sign, "\r\n").encode(encoding)
        for encoding in ("utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
    **{repr(end): lambda rows, sign, end=end: as_text(rows, sign, end).encode() for end in ("\r", "\r\r\n")},
    "semicolons": lambda rows, sign: as_text(rows, ";").encode(),
    "sep line": lambda rows, sign: ("sep=;\r\n" + as_text(rows, ";")).encode("utf-8-sig"),
    "sep line with a rare sign": lambda rows, sign: ("sep=^\n" + as_text(rows, "^")).encode(),
    "all quoted": lambda rows, sign: as_text(rows, sign, quoting=csv.QUOTE_ALL).replace('"\n', '" \n').encode(),
    "as formulas": lambda rows, sign: as_text(each_cell(lambda c: f'="{c}"')(rows), sign).encode(),
    "in a code fence": lambda rows, sign: f"```csv\n{as_text(rows, sign)}```\n".encode(),
    "title with an open quote": lambda rows, sign: ('"Big game\n' + as_text(rows, sign)).encode(),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")
    game = folder / "stub.rules"
    pieces = (ROOT / "rulesets/neom/pieces.rules").read_text("utf-8").split("# What a set of tiles")[0]
    # This game has Neom's tiles but not its play, which takes longer to compile.
    start = "game stub for 1 players\nzone box, seen by all\nboard city for each player: from 0,0 to 0,0\nflow game\n"
    game.write_text(f'{start}parameter tiles = "tiles.csv"\n{pieces}\ninclude tiles\n', "utf-8")

    def read(kind, data, suffix=".csv"):
        path = folder / f"{kind}{suffix}"
        path.write_bytes(data)
        if kind == "tiles":
            return tile_table(build(select([game, f"stub.tiles={path}"])))
        rules = "neom" if kind == "cities" else "carcassonne+river+inns+traders"
        return scored_sheet(path, rules) | {"id": None}

    return read


@pytest.fixture(scope="module")
def clean(read):
    return {kind: read(kind, as_file(rows, ".csv")) for kind, rows in TABLES.items()}


@pytest.mark.parametrize("form", TYPED)
@pytest.mark.parametrize("suffix", [".csv", slow(".tsv"), ".xlsx"])
@pytest.mark.parametrize("kind", TABLES)
def test_a_sheet_reads_the_same_however_it_was_typed(read, clean, kind, suffix, form):
    assert read(kind, as_file(TYPED[form](TABLES[kind]), suffix), suffix) == clean[kind]


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize(("suffix", "sign"), [(".csv", ","), (".tsv", "\t")])
@pytest.mark.parametrize("kind", TABLES)
def test_a_sheet_reads_the_same_however_it_was_saved(read, clean, kind, suffix, sign, form):
    assert read(kind, SAVED[form](TABLES[kind], sign), suffix) == clean[kind]


def refusal(read, *arguments):
    with pytest.raises(tilewright.TilewrightError) as caught:
        read(*arguments)
    return str(caught.value)


def with_cell(kind, column, value):
    rows = [list(row) for row in TABLES[kind]]
    rows[1][rows[0].index(column)] = value
    return rows


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        *((date, "made a date") for date in ("01.02.2024", "1/2/2024", "2024-02-01", "1-Feb", "01. Mrz", "Jan-50")),
        ("#NAME?", "taken this for a formula"),
        ("1.234", "whole number"),
        ("1,5", "whole number"),
        ("=1+1", "whole number"),
    ],
)
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize(("kind", "column"), [("tiles", "points"), ("cities", "coins"), ("board", "x")])
def test_an_ambiguous_cell_is_refused_at_its_row(read, kind, column, suffix, value, cause):
    message = refusal(read, kind, as_file(with_cell(kind, column, value), suffix), suffix)
    assert f"row 2, column {column}: " in message and cause in message


def test_a_date_in_a_workbook_is_refused_but_a_number_that_only_looks_like_one_is_read(read, clean):
    book = as_book(TABLES["cities"])
    for cell in ("B2", "B3", "F3", "J2"):
        book.active[cell].number_format = "dd.mm.yyyy"
    assert read("cities", saved(book), ".xlsx") == clean["cities"]
    book.active["F3"] = datetime.date(2024, 2, 1)
    assert "row 3, column points: A spreadsheet has made a date" in refusal(read, "cities", saved(book), ".xlsx")


def test_two_pages_with_the_header_are_refused_unless_one_is_hidden(read, clean):
    book = as_book(TABLES["cities"])
    book.create_sheet("Cover", 0).append(["Our game"])
    copy = book.copy_worksheet(book["Sheet"])
    assert "`Sheet` and `Sheet Copy` both have this header" in refusal(read, "cities", saved(book), ".xlsx")
    copy.sheet_state = "hidden"
    assert read("cities", saved(book), ".xlsx") == clean["cities"]


def test_a_missing_column_is_named(read):
    assert "Add `rotation`." in refusal(read, "board", as_text(TABLES["board"]).replace("rotation", "turn").encode())


@pytest.mark.parametrize(
    ("cell", "limit"), [("A20002", "20,000 rows"), ("A900000", "20,000 rows"), ("XFD3", "200 columns")]
)
def test_a_far_cell_is_refused_and_not_overlooked(read, cell, limit):
    book = as_book(TABLES["cities"])
    book.active[cell] = "Ann"
    assert limit in refusal(read, "cities", saved(book), ".xlsx")


def repacked(change, name="xl/worksheets/sheet1.xml", compression=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    clean = io.BytesIO(as_file(TABLES["cities"], ".xlsx"))
    with zipfile.ZipFile(clean) as source, zipfile.ZipFile(out, "w", compression) as target:
        for entry in source.namelist():
            target.writestr(entry, change(source.read(entry)) if entry == name else source.read(entry))
    return out.getvalue()


def with_rows(xml):
    return repacked(lambda page: page.replace(b"</sheetData>", xml + b"</sheetData>"))


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        (lambda: with_rows(b" " * 11_000_000), "10,000,000 bytes when unpacked"),
        (lambda: with_rows(b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(20, 999))), "cells"),
        (lambda: with_rows(b'<row r="2000000000"/>'), "3,000,000 cells"),
        (lambda: repacked(lambda page: b'<!DOCTYPE a [<!ENTITY a "b">]>' + page), "XML entities"),
        (
            lambda: repacked(lambda b: b.replace(b"<sheets>", b"<sheets>" + b"<sheet />" * 101), "xl/workbook.xml"),
            "100",
        ),
        (lambda: repacked(bytes, compression=zipfile.ZIP_BZIP2), "unusual compression"),
        (lambda: repacked(bytes)[:999], "not a readable xlsx file"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "Save it as xlsx or CSV"),
    ],
    ids=range(8),
)
def test_a_huge_or_damaged_workbook_is_refused(read, made, cause):
    assert cause in refusal(read, "cities", made(), ".xlsx")


def test_a_workbook_that_states_its_size_wrongly_is_read_whole(read, clean):
    assert read("cities", repacked(lambda page: page.replace(b"A1:J11", b"A1:B2")), ".xlsx") == clean["cities"]


def test_a_formula_counts_as_its_value_and_may_be_empty(read, clean):
    empty = b'<row r="30"><c r="F30" t="str"><f>""</f><v></v></c></row>'
    assert read("cities", with_rows(empty), ".xlsx") == clean["cities"]
    computed = repacked(lambda page: page.replace(b"<v>24</v>", b"<f>20+4</f><v>24</v>"))
    assert read("cities", computed, ".xlsx") == clean["cities"]


@pytest.mark.parametrize("text", ["=1+1", "'=1+1", "-x", "'12", "'t Hooft", "'90s mall"])
def test_guarded_text_reads_as_it_was(text):
    sheet = read_sheet(as_text([["name"], [guarded(text)]]).encode(), Path("a.csv"), ["name"])
    assert sheet.rows[0]["name"].text == text and not guarded(text).startswith(("=", "-"))


def test_the_sample_cities_get_their_scores(read):
    samples = ROOT.parent / "shared/samples"
    if not samples.is_dir():
        pytest.skip("the samples are not beside the project")
    expected = json.loads((samples / "neom-cities.expected.json").read_text("utf-8"))
    result = read("cities", (samples / "neom-cities.csv").read_bytes())
    assert {key: result[key] for key in expected} == expected


def test_further_city_sheets_compile_nothing_and_score_as_if_they_did(read, clean, monkeypatch):
    header, first, *rows = TABLES["cities"]
    del rows[1::5]
    # An effect is code, so this sheet is compiled by itself.
    with_effect = read("cities", as_text([[*header, "effect"], [*first, "add tile_points: 5"], *rows]).encode())
    monkeypatch.delattr(extra_tiles, "compiled")
    monkeypatch.delattr(extra_tiles, "check")
    ann, zoe = read("cities", as_text([header, first, *rows]).encode())["scores"]
    assert with_effect["scores"] == [ann + 5, zoe] and ann != clean["cities"]["scores"][0]
    assert read("cities", as_file(TABLES["cities"], ".csv")) == clean["cities"]


CELLS = st.sampled_from(sorted({cell for rows in TABLES.values() for row in rows for cell in row})) | st.text(
    "0129-+/.,;:'\"=# \n\tNESWOpßä²\u0663{}`()", max_size=6
)


@settings(max_examples=120)
@given(st.sampled_from(sorted(TABLES)), st.lists(st.tuples(st.integers(0, 99), st.integers(0, 99), CELLS), max_size=3))
def test_any_cells_give_a_result_or_a_refusal_with_a_place(read, kind, changes):
    rows = [list(row) for row in TABLES[kind]]
    for row, column, text in changes:
        rows[row % len(rows)][column % len(rows[0])] = text
    try:
        assert read(kind, as_text(rows).encode())
    except tilewright.RulesError as error:
        assert all(problem.place or "no header row" in problem.message for problem in error.problems)


@settings(max_examples=150)
@given(st.sampled_from([".csv", ".xlsx"]), st.lists(st.tuples(st.integers(0, 999), st.binary(max_size=4)), max_size=4))
def test_any_bytes_give_a_table_or_a_refusal(suffix, changes):
    def damaged(data):
        for position, new in changes:
            data = data[: position % len(data)] + new + data[position % len(data) + 1 :]
        return data

    data = repacked(damaged) if suffix == ".xlsx" else damaged(as_file(TABLES["cities"], suffix))
    try:
        assert read_sheet(data, Path("a"), ["player"]).rows
    except tilewright.RulesError as error:
        assert str(error).startswith(("a ", "a, row"))
