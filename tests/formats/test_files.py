"""A file of JSON records is read however it was saved, and a broken record hides no other."""

import gzip
import json
import tracemalloc

import pytest
import tilewright
from support import VILLAGE, entries_in, record

RECORDS = [record(VILLAGE, players=["Zoë", "Bo"], id=number) for number in range(3)]
LINES = "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in RECORDS)


def read(tmp_path, data):
    (tmp_path / "games").write_bytes(data)
    entries = entries_in(tmp_path / "games")
    return [(line, str(content)) if isinstance(content, Exception) else content for _, line, content in entries]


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


def test_a_long_stretch_of_other_text_gets_ten_messages_and_hides_no_record(tmp_path):
    results = read(tmp_path, (LINES + "hello\n" * 50_000 + LINES).encode())
    assert results[:3] == results[-3:] == RECORDS and [line for line, _ in results[3:-3]] == list(range(4, 14))


def test_a_long_broken_record_at_the_start_hides_none_after_it(tmp_path):
    broken = json.dumps(record(meta=[0] * 3000), indent=1).replace('"format"', "format")
    assert read(tmp_path, f"{broken}\n{LINES}".encode())[1:] == RECORDS


def test_an_empty_or_cut_file_is_a_problem(tmp_path):
    assert read(tmp_path, b"\n") == [(1, "There is no record in this file.")]
    assert "cut short" in read(tmp_path, gzip.compress(LINES.encode())[:-12])[-1][1]


ONE = json.dumps(RECORDS[0])
BROKEN = ['{"format": 1, "mov', '{"format": 1, "moves": [', '{"format": 1, "meta":', '{"id": 5}}', "{", "nul"]


@pytest.mark.parametrize("broken", BROKEN)
@pytest.mark.parametrize(
    "form",
    ["{0}\n{1}\n{0}\n{0}\n", "  {0}\n  {1}\n  {0}\n  {0}", "[\n {0},\n {1},\n {0},\n {0}\n]", "[{0},{1},{0},{0}]"],
)
def test_a_broken_record_swallows_no_neighbour(tmp_path, form, broken):
    results = read(tmp_path, form.format(ONE, broken).encode())
    assert results[0] == results[-2] == results[-1] == RECORDS[0] and 4 <= len(results) <= 5
    assert any(isinstance(result, tuple) for result in results)


def test_a_broken_record_of_many_lines_is_one_problem_with_its_place(tmp_path):
    pretty = json.dumps(RECORDS[0], indent=2)
    broken = pretty.replace('"Bo"', "Bo")
    first, (line, message), last = read(tmp_path, f"{pretty}\n{broken}\n{pretty}".encode())
    assert first == last == RECORDS[0] and line == 15 and "line 20, column 5" in message


def test_joined_files_are_read_and_an_unclosed_array_is_named(tmp_path):
    assert read(tmp_path, ONE.encode("utf-8-sig") * 2 + f"{ONE}{ONE}\n[{ONE}]".encode()) == [RECORDS[0]] * 5
    assert read(tmp_path, gzip.compress(LINES.encode()) * 2) == RECORDS * 2
    assert "no closing `]`" in read(tmp_path, f"[{ONE},\n".encode())[1][1]


def test_an_array_on_one_line_streams(tmp_path):
    one = record(VILLAGE, players=["Zoë€" * 300, "Bo"])
    (tmp_path / "games").write_text(
        json.dumps([one | {"meta": [True, None, -1.5e10]}] * 3000, ensure_ascii=False), "utf-8"
    )
    tracemalloc.start()
    count = sum(entry.content == one for entry in entries_in(tmp_path / "games"))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 3000 and peak < (tmp_path / "games").stat().st_size / 5


@pytest.mark.parametrize("form", ["{0}\n{1}\n{0}\n", "[{0}, {1}, {0}]"])
def test_a_record_beyond_a_limit_is_refused_alone(tmp_path, form):
    for meta, words in (
        ('"' + "x" * 16_000_000 + '"', "16,000,000 characters"),
        ("[" * 10**6 + "]" * 10**6, "too deeply"),
    ):
        first, (_, message), last = read(tmp_path, form.format(ONE, f'{{"meta": {meta}}}').encode())
        assert first == last == RECORDS[0] and words in message
    assert "100,000 moves" in tilewright.score(record() | {"moves": ["pass"] * 100_001})["error"]["message"]


@pytest.mark.parametrize("filling", [b"\0", b"\n", b"x\n", b"["])
def test_a_gzip_bomb_is_refused(tmp_path, filling):
    *records, (_, message) = read(tmp_path, gzip.compress(LINES.encode()) + gzip.compress(filling * 3_000_000) * 1000)
    assert records[:3] == RECORDS and len(records) <= 13 and "500 times its size" in message


def test_the_shortest_record_may_be_repeated_in_gzip(tmp_path):
    (tmp_path / "games").write_bytes(gzip.compress(b'{"format":1,"players":1,"moves":[]}\n' * 60_000))
    assert sum(isinstance(entry.content, dict) for entry in entries_in(tmp_path / "games")) == 60_000


def test_a_line_like_a_header_does_not_make_a_typed_game_of_the_records_after_it(tmp_path):
    (line, message), *records = read(tmp_path, f"id: 5\n{LINES}".encode())
    assert records == RECORDS and line == 1 and "names no players" in message


def test_comments_fences_and_whole_numbers_with_a_point_are_read(tmp_path):
    with_point = ONE.replace('"format": 1', '"format": 1.0')
    (only,) = read(tmp_path, f"// exported\n```json\n{with_point}\n```\n# end".encode())
    assert only == RECORDS[0] and type(only["format"]) is int
