import pytest
from support import VILLAGE, played


@pytest.mark.parametrize(
    ("body", "line", "column", "message"),
    [
        ("replce rate with 1", 2, 3, "Did you mean `replace`?"),
        ("replace rate with", 2, 20, "ends too early"),
        ("replace rate with 1 wen city.finished", 2, 23, "Did you mean `when`?"),
        ("replace rate with 1 when city.finished order", 2, 42, "`order` cannot stand here"),
        ("replace rate with 1.5", 2, 22, "whole numbers"),
        ("replace rate with (1 + 2\ndefine x = 1", 2, 21, "never closed"),
        ("replace rate with 99999999999", 2, 21, "too large"),
        ('"no end', 2, 3, "no closing double quote"),
        ("define x = 1 if rate = 2 else 3", 2, 24, "write `is` or `==`"),
        ("to x\n  played = 1", 2, 7, "`:` is missing"),
        ("to x:\ndefine y = 1", 2, 7, "Indented lines must follow"),
        ('to x: played = 1\nexample "empty"\ndefine y = 1', 3, 11, "Indented lines must follow"),
        ("to x:\n    played = 1\n  played = 2", 4, 5, "lines up with none"),
        ("to x:\n  mvoe tile to box", 3, 5, "Did you mean `move`?"),
        ("value w(player:\n  a: 1", 2, 10, "never closed"),
        ("define x = 1\nplayer.coins += 1", 3, 3, "A declaration starts with"),
        ("define x = 1 $ 2", 2, 16, "`$` cannot stand here"),
        ("define x = " + "[" * 70 + "]" * 70, 2, 72, "nested too deeply"),
    ],
)
def test_a_syntax_error_has_its_place_and_says_what_to_do(variant, mistakes, body, line, column, message):
    path = variant(body)
    problem = mistakes("carcassonne", path)[0]
    assert message in problem.message
    assert (problem.place.file, problem.place.line, problem.place.column) == (str(path), line, column)
    assert path.read_text().splitlines()[line - 1][:100] in str(problem)


def test_each_declaration_with_a_syntax_error_is_reported(variant, mistakes):
    path = variant("define x = +\ndefine y = 1\nto z:\n  played = = 1")
    assert [problem.place.line for problem in mistakes("carcassonne", path)] == [2, 5]


def test_keywords_are_names_where_they_have_no_meaning(variant):
    body = "define price(order: number, a: number) = order if order is a else a\nadd city_value.first: price(1, 1)"
    assert played(["carcassonne", variant(body)], VILLAGE).scores == [5, 0]


TEXT = 'variant mine for carcassonne\n  "Grüße"\n  add city_value.less:  # why\n    -1\n      when city.finished'


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("  ", "\t").encode(),
        TEXT.replace("\n  ", "\n").encode(),
        TEXT.replace("-", "\u2212").replace('"Grüße"', "\u201cGrüße\u201d").encode(),
        ("\n# about\n\n" + TEXT + "\n\n   # end").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "mine.rules").write_bytes(data)
    assert played(["carcassonne", tmp_path / "mine.rules"], VILLAGE).scores == [3, 0]
