"""One run reports syntax errors and other mistakes together, and nothing that only follows from them."""

import json
import random
import re
from pathlib import Path

import pytest
from support import DATA, command, slow
from tilewright._compiler.pipeline import analyze
from tilewright._compiler.syntax import tree
from tilewright._loading import completed
from tilewright._selection import select

FOLDER = DATA / "mistakes"
EXPECT = re.compile(r"# expect: (.*)")


@pytest.mark.parametrize(
    "name",
    [
        "together",
        "missing_names",
        "missing_steps",
        "missing_settlements",
        "indentation",
        "within_blocks",
        "headings",
        "margin",
        "first_line",
        "unknown_game",
        "with_blocks",
    ],
)
def test_just_the_marked_lines_are_reported_in_order(name):
    expected = [
        (path.name, number, found[1])
        for path in sorted(FOLDER.glob(f"{name}*.rules"))
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if (found := EXPECT.search(line))
    ]
    done = command("check", FOLDER / f"{name}.rules", "--json")
    errors = json.loads(done.stdout)["errors"]
    assert [(Path(error["file"]).name, error["line"]) for error in errors] == [each[:2] for each in expected]
    assert all(words in error["message"] for error, (_, _, words) in zip(errors, expected, strict=True))
    assert done.returncode == 2


def test_a_broken_example_is_not_passed_over(variant):
    done = command("test", variant('example "a"\n  expect scores 0, 0\nexample "b"\n  expect scores 0,'))
    assert done.returncode == 2 and "ends too early" in done.stderr


def test_a_mistake_in_a_claim_is_shown_once(variant):
    done = command("test", variant('example "a"\n  expect that p1.scor is 4'))
    assert done.returncode == 1 and ":3:20: A player has no `scor`" in done.stdout and done.stdout.count("p1.scor") == 1


def test_correct_with_blocks_of_a_lone_variant_pass_in_silence(variant):
    done = command("check", variant("with inns:\n  drop road_value.inn"), "--json")
    assert (done.returncode, json.loads(done.stdout)) == (0, {"status": "ok", "errors": [], "warnings": []})


def test_a_with_block_that_cannot_be_checked_gets_a_warning(variant):
    done = command("check", variant("conflicts with inns\nwith inns:\n  drop nothing"))
    assert done.returncode == 0 and ":3:3: warning: The lines of this block were not checked." in done.stderr


def test_with_blocks_are_left_alone_if_the_rules_name_their_game(variant):
    path = variant("with inns:\n  drop nothing")
    assert command("check", f"carcassonne+{path}").returncode == 0


def test_a_file_that_cannot_be_read_is_reported_with_the_syntax_errors(variant, mistakes):
    problems = mistakes("carcassonne", variant('define x = +\ninclude "nowhere.rules"'))
    assert [problem.place.line for problem in problems] == [2, 3] and "Cannot read" in problems[1].message


def test_after_ten_syntax_errors_in_a_file_nothing_more_is_looked_for(variant, mistakes):
    body = "add city_value.more: yes\n" + "".join(f"define x{n} = +\n" for n in range(12))
    assert [problem.place.line for problem in mistakes("carcassonne", variant(body))] == list(range(3, 13))


def test_a_run_stops_at_a_hundred_mistakes(variant, mistakes):
    body = "define broken = +\n" + "".join(f"define x{n} = unknown{n}\n" for n in range(150))
    assert len(mistakes("carcassonne", variant(body))) == 100


@pytest.mark.parametrize("rules", ["carcassonne+traders+sell_tile+bishop+dirt_road+inns", "neom"])
@pytest.mark.parametrize("most", [12, slow(100)])
def test_breaking_one_declaration_of_the_shipped_rules_gives_one_message(rules, most):
    selection = completed(select(rules))
    files = analyze(selection).rulebook.composition.trees
    declarations = [
        (path, inner)
        for path, file in files.items()
        for node in file.declarations
        for inner in (node.declarations if isinstance(node, tree.With) else [node])
    ]
    for path, node in random.Random(1).sample(declarations, min(most, len(declarations))):
        lines, (_, last, column) = list(files[path].lines), node.span
        lines[last - 1] = f"{lines[last - 1][: column - 1]}\n{' ' * (node.place.column - 1)}) $"
        problems = analyze(selection, {path: "\n".join(lines).encode()}).problems
        assert [problem.place.file for problem in problems] == [path], (node.place, problems)
