import gzip
import json

import pytest
from support import VILLAGE, record
from tilewright._batch.files import parse_record, records_in
from tilewright._errors import RecordError

RECORDS = [record(VILLAGE, players=["Zoë", "Bo"], id=number) for number in range(3)]
LINES = "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in RECORDS)


def read(tmp_path, data):
    (tmp_path / "games").write_bytes(data)
    results = []
    for found in records_in(str(tmp_path / "games")):
        try:
            results.append(parse_record(found))
        except RecordError as error:
            results.append((found.line, str(error)))
    return results


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode(),
        LINES.encode("utf-8-sig"),
        LINES.encode("utf-16"),
        LINES.encode("cp1252"),
        LINES.replace("\n", "\r\n\r\n").encode(),
        gzip.compress(LINES.encode()),
        json.dumps(RECORDS).encode(),
        json.dumps(RECORDS, indent=2).encode(),
        ("[\n" + ",\n".join(LINES.splitlines()) + "\n]").encode(),
        "\n".join(json.dumps(one, indent=2) for one in RECORDS).encode(),
    ],
)
def test_a_batch_reads_the_same_however_it_was_saved(tmp_path, data):
    assert read(tmp_path, data) == RECORDS


@pytest.mark.parametrize("broken", ['{"format": 1, "mov', "hello", "[1, 2", '{"moves": [], "moves": []}', "[" * 99999])
def test_a_broken_line_is_named_and_the_others_are_read(tmp_path, broken):
    results = read(tmp_path, f"{broken}\n{LINES}{broken}\n".encode())
    assert results[1:-1] == RECORDS and (results[0][0], results[-1][0]) == (1, 5)


def test_an_empty_or_cut_file_is_a_problem(tmp_path):
    assert read(tmp_path, b"\n") == [(1, "There is no record in this file.")]
    assert "cut short" in read(tmp_path, gzip.compress(LINES.encode())[:-12])[-1][1]
