"""A rules file reads nothing outside its folder, and none of its text becomes code."""

import os
import re

import pytest
from support import VILLAGE, played
from tilewright._loading import build
from tilewright._program.code_text import as_python
from tilewright._selection import select

SECRET = "variant secret for carcassonne\n"


@pytest.fixture
def inner(write):
    """Writes a variant in a folder of its own, beside which lies `secret.rules`."""
    write(SECRET, "secret.rules")
    return lambda body: write(f"variant mine for carcassonne\n{body}\n", "inner/mine.rules")


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this user cannot make links")


@pytest.mark.parametrize("lines", ['include "{}"', 'parameter more = "{}"\ninclude more'])
@pytest.mark.parametrize("path", ["../secret.rules", "sub/../../secret.rules", "{folder}/secret.rules"])
def test_a_path_cannot_leave_the_folder(inner, mistakes, tmp_path, lines, path):
    (problem,) = mistakes("carcassonne", inner(lines.format(path.format(folder=tmp_path.as_posix()))))
    assert "beneath its own folder" in problem.message and problem.place.line == 2


@pytest.mark.parametrize("line", ['include "secret.rules"', 'include "up/secret.rules"', "uses secret"])
def test_a_link_cannot_leave_the_folder(inner, mistakes, tmp_path, line):
    path = inner(line)
    link(path.with_name("secret.rules"), tmp_path / "secret.rules")
    link(path.with_name("up"), tmp_path)
    assert "beneath its own folder" in mistakes("carcassonne", path)[0].message


def test_a_preset_cannot_name_a_file(write, mistakes):
    path = write('variant mine for neom\nparameter neom.tiles = "../tiles.csv"')
    assert "takes the path of a file" in mistakes("neom", path)[0].message


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('include "mine.rules"', "already"),
        ('include "circle"', "not a usable path|Cannot read"),
        ('include "."', "is not a file"),
        ('include "a\0b"', "not a usable path"),
        (f'include "{"x" * 5000}"', "Cannot read|not a usable path"),
        (f"uses {'x' * 5000}", "xxx"),
    ],
    ids=["itself", "a circle of links", "a folder", "a null", "a long path", "a long name"],
)
def test_an_odd_file_is_refused(inner, mistakes, line, message):
    path = inner(line)
    link(path.with_name("circle"), path.with_name("circle"))
    assert re.search(message, mistakes("carcassonne", path)[0].message)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(inner, mistakes):
    path = inner('include "pipe.rules"')
    os.mkfifo(path.with_name("pipe.rules"))
    assert "is not a file" in mistakes("carcassonne", path)[0].message
    assert "is not a file" in mistakes("carcassonne", path.with_name("pipe.rules"))[0].message


@pytest.mark.parametrize(("files", "size", "message"), [(500, 1, "500 files"), (3, 700, "2,000,000 bytes in all")])
def test_includes_are_limited_in_all(inner, write, mistakes, files, size, message):
    for number in range(files):
        write(("#" * 999 + "\n") * size, f"inner/{number}.rules")
    path = inner("\n".join(f'include "{number}.rules"' for number in range(files)))
    assert message in mistakes("carcassonne", path)[0].message


def test_only_a_plugin_can_offer_a_function(inner, mistakes):
    assert "No plugin offers" in mistakes("carcassonne", inner("function eval(x: number) gives number"))[0].message


@pytest.mark.parametrize("purpose", ["play", "trace", "search", "count"])
def test_of_the_rules_text_only_plain_names_of_functions_reach_the_code(variant, purpose):
    path = variant(
        """
        "zq'); import os #"
        parameter zq_size = 1
        kinds of zq_kind: zq_one
        zone zq_zone, seen by all
        each player has zq_state(zq_kind) = 0
        tile "zq';0" "zq %s": city N
        define zq_d\u00e9fine(zq_argument: number) = zq_argument + zq_size + count zq_zone
        add city_value.zq_part: zq_d\u00e9fine(p1.zq_state(zq_one))
        action zq_action at deploy:
          choose zq_choice in kinds of zq_kind
          require zq_condition: zq_size > 0 "zq {zq_choice}'''"
          player scores 1 under zq_category
        """,
        name="zq_variant",
    )
    source = as_python(build(select(["carcassonne", path]), purpose).code.functions())
    assert "def rule_zq_action__find(" in source and source.isascii()
    assert "zq" not in re.sub(r"\brule_[a-z0-9_]+\(", "", source) and not re.search(r"""["'@]""", source)
    assert played(["carcassonne", path], VILLAGE).scores == [5, 0]
