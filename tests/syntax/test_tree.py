"""The tree is typed, its spans are exact, it keeps every comment, and it survives any mistake."""

import dataclasses
import functools
import random
import re
import types
import typing

import pytest
from support import DATA, ROOT
from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.constructors import CONSTRUCTORS, FLAGS, SEQUENCES
from tilewright._compiler.syntax.parser import _lark, parse_file, parse_formula
from tilewright._compiler.syntax.sheet_rows import tiles_of
from tilewright._spreadsheets.tables import read_sheet

PATHS = sorted(
    [*DATA.glob("*.rules"), *(path for top in ("rulesets", "plugins") for path in (ROOT / top).rglob("*.rules"))]
)
RARE = """\
library rare for carcassonne
  language 1
  conflicts with river
  parameter inns.big = 2
  replace board land: from -3,-size to 3,size
  function dice(n: number) gives number
  prefer rare over inns for rate
  order deploy before score
  replace hold:
    move bag[1] to box
  to f:
    while no: again
  example "rare"
    expect winners p1
"""


@functools.cache
def files():
    return [parse_file(RARE, "rare.rules"), *(parse_file(path.read_text("utf-8"), str(path)) for path in PATHS)]


@functools.cache
def field_types(cls):
    hints = typing.get_type_hints(cls)
    return {field.name: hints[field.name] for field in dataclasses.fields(cls)}


def has_type(value, hint):
    if typing.get_origin(hint) in (typing.Union, types.UnionType):
        return any(has_type(value, option) for option in typing.get_args(hint))
    if typing.get_origin(hint) is tuple:
        return isinstance(value, tuple) and all(has_type(item, typing.get_args(hint)[0]) for item in value)
    return isinstance(value, hint)


def test_each_rule_of_the_grammar_says_what_it_becomes():
    rules = [rule for rule in _lark().rules if not rule.origin.name.startswith("_")]
    kept = {str(rule.alias or rule.origin.name) for rule in rules if rule.alias or not rule.options.expand1}
    assert kept == {*CONSTRUCTORS, *SEQUENCES, *FLAGS}


def test_each_field_holds_what_its_type_says_in_nodes_of_every_class():
    sheet = read_sheet(b"id,name,count,roads,effect\nx,X,2,NS,add tile_points: 1\n", ROOT / "tiles.csv", ["id"])
    roots = [*files(), parse_file("define x = +", "broken.rules"), *tiles_of(sheet)]
    nodes = [node for root in roots for node in root.walk()]
    for node in nodes:
        for name, hint in field_types(type(node)).items():
            assert has_type(getattr(node, name), hint), (name, node)
    classes = [cls for cls in vars(tree).values() if isinstance(cls, type) and issubclass(cls, tree.Node)]
    concrete = {cls for cls in classes if not any(other is not cls and issubclass(other, cls) for other in classes)}
    assert {type(node) for node in nodes} == concrete


def test_a_span_holds_its_children_and_no_more_than_its_own_text():
    for file in files():
        for node in (node for top in file.children() for node in top.walk()):
            text = file.text_of(node)
            assert text == text.strip(), node
            if isinstance(node, tree.Name | tree.String | tree.RawText):
                assert text.strip('"') == node.text
            start, end = (node.place.line, node.place.column), node.span[1:]
            for child in (child for child in node.children() if file.text_of(child)):
                assert start <= (child.place.line, child.place.column) and child.span[1:] <= end, node


def test_the_text_of_a_formula_parses_to_the_same_tree():
    pairs = [(file, node) for file in files() for node in file.walk() if isinstance(node, tree.Expression)]
    for file, node in random.Random(1).sample([pair for pair in pairs if not isinstance(pair[1], tree.Range)], 600):
        again = parse_formula(file.text_of(node), node.place)
        assert (repr(again), again.span[1:]) == (repr(node), node.span[1:])


def test_every_comment_of_the_shipped_rules_is_kept_once():
    for file in files():
        kept = sorted((comment.span.start.line, comment.text) for node in file.walk() for comment in node.comments)
        found = ((n, re.match(r'(?:[^"#]|"[^"]*")*(#.*)', line)) for n, line in enumerate(file.lines, 1))
        assert kept == [(number, comment[1].rstrip()) for number, comment in found if comment]


def test_a_comment_belongs_to_the_line_below_it_or_beside_it():
    text = """\
# about the file
variant v for g
  # above \u2013 as typed

  value worth:  # beside "it"
    # above a part
    one: 1 +
      # within
      2  "A # in a sentence."  # after
  # above a broken one
  define x = +
  to act:
    if yes: a; b  # beside the if
# the end
"""
    file = parse_file(text, "v.rules")
    owners = {c.text: (type(node), c.is_on_own_line) for node in file.walk() for c in node.comments}
    assert owners == {
        "# about the file": (tree.VariantHeader, True),
        "# above \u2013 as typed": (tree.Value, True),
        '# beside "it"': (tree.Value, False),
        "# above a part": (tree.Part, True),
        "# within": (tree.Part, True),
        "# after": (tree.Part, False),
        "# above a broken one": (tree.BrokenLine, True),
        "# beside the if": (tree.If, False),
        "# the end": (tree.File, True),
    }


def test_a_broken_line_is_a_node_in_its_place():
    text = "define a = 1\ndefine b = [\n  1 +,\n]\nwith x:\n  define c = 1\n  to d:\n    e f\ndefine g = 1"
    file = parse_file(text, "v.rules")
    _, broken, block, _ = file.declarations
    assert list(map(type, file.declarations)) == [tree.Define, tree.BrokenLine, tree.With, tree.Define]
    assert list(map(type, block.declarations)) == [tree.Define, tree.Effect]
    assert list(map(type, block.declarations[1].body)) == [tree.BrokenLine]
    assert file.text_of(broken) == broken.text == "define b = [\n  1 +,\n]" and file.text_of(block).endswith("e f")
    assert [problem.place.line for problem in file.problems] == [3, 8]


def test_a_broken_heading_keeps_its_block():
    file = parse_file("to f(:\n  if 1 +:\n    let a = = 1\n  else:\n    again\n  end g\n", "v.rules")
    (effect,) = file.declarations
    branch, end = effect.body
    let, again = branch.body
    assert list(map(type, (effect, branch, let, again, end))) == [*[tree.BrokenLine] * 3, tree.Again, tree.End]
    assert file.text_of(let.variable) == "a" and [problem.place.line for problem in file.problems] == [1, 2, 3]


def test_a_wrongly_indented_line_is_in_the_tree_with_its_columns_as_written():
    file = parse_file("define a = 1\n\t define b = c + 2  # why\ndefine c = 3", "v.rules")
    second = file.declarations[1]
    assert (file.text_of(second), file.text_of(second.body)) == ("define b = c + 2", "c + 2")
    assert second.comments[0].text == "# why" and [problem.place.line for problem in file.problems] == [2]


@pytest.mark.parametrize("seed", range(4))
def test_any_damage_gives_a_tree_whose_broken_lines_are_all_reported(seed):
    generator = random.Random(seed)
    for whole in generator.choices(files(), k=80):
        start = generator.choice([0, generator.randrange(len(whole.lines))])
        lines = list(whole.lines[start : start + 15])
        for index in generator.choices(range(len(lines)), k=3):
            line, at = lines[index], generator.randrange(len(lines[index]) + 1)
            extra = generator.choice([*':()[]"#;$', " 99999999999 ", " else ", "\n", ":\n"])
            lines[index] = generator.choice([" " + line, line[2:], line[:at], line[:at] + extra + line[at:], "else:"])
        file = parse_file("\n".join(lines), "v.rules")
        broken = [node for node in file.walk() if isinstance(node, tree.BrokenLine)]
        assert all(file.text_of(node) == node.text for node in broken)
        assert len(broken) <= len(file.problems) and (file.is_readable or file.problems)


@pytest.mark.parametrize("seed", range(4))
def test_a_file_with_a_piece_cut_out_keeps_the_declarations_above_the_cut(seed):
    generator = random.Random(seed)
    for whole in generator.sample([file for file in files() if len(file.lines) < 70], 12):
        text = "\n".join(whole.lines)
        start = generator.randrange(len(text))
        damaged = parse_file(text[:start] + text[start + generator.choice([1, 5, 40, len(text)]) :], whole.place.file)
        above = [repr(node) for node in whole.declarations if node.span.end_line <= text.count("\n", 0, start)][:-1]
        assert not damaged.is_readable or list(map(repr, damaged.declarations[: len(above)])) == above
        assert damaged.is_readable or damaged.problems
