"""The code in the README and the manual runs, its links lead somewhere, and it covers the whole language."""

import json
import re
import shlex
import shutil

import pytest
import tilewright
from lark import Lark, Token
from manual import (
    A_MISTAKE,
    DOCS,
    FIRST_LINE,
    LANGUAGE_PAGES,
    PAGES,
    blocks,
    formulas,
    name_of,
    rules_files,
    table_rows,
    text_of,
)
from support import ROOT, command
from tilewright._compiler.ir.vocabulary import GLOBAL_WORDS, WORDS
from tilewright._compiler.syntax.layout import Layout

OPERATORS = DOCS / "language/operators.md"


def pages_with(*languages):
    """Outside the language reference, commands and programs play many games or compile natively, which is slow."""
    is_cheap = "console" not in languages
    return [
        pytest.param(page, id=name_of(page), marks=() if is_cheap or page in LANGUAGE_PAGES else pytest.mark.slow)
        for page in PAGES
        if blocks(page, *languages)
    ]


@pytest.fixture
def folder(page, tmp_path, monkeypatch):
    """Works in a folder that holds the shipped examples and the files that the page shows."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for name, text in (rules_files(page) | {block.file: block.code for block in blocks(page) if block.file}).items():
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path


@pytest.fixture(scope="module")
def parser():
    grammar = text_of(ROOT / "grammar/rules.lark")
    return Lark(grammar, parser="lalr", start=["file", "expression"], postlex=Layout())


@pytest.mark.parametrize("page", pages_with("rules"))
def test_the_rules_on_a_page_load_and_their_examples_pass(page, folder):
    files = rules_files(page)
    for name, text in files.items():
        game = re.search(r" for (\w+)", text)[1] + ".rules"
        done = command("test", f"./{game}+./{name}" if game in files else f"./{name}")
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", pages_with("json"))
def test_the_records_on_a_page_are_scored(page):
    for block in blocks(page, "json"):
        assert tilewright.score(json.loads(block.code), backend="python")["status"] != "error"


@pytest.mark.parametrize("page", pages_with("console", "python"))
def test_the_commands_and_programs_on_a_page_run(page, folder):
    if page.name == "learning.md":
        pytest.importorskip("pyspiel")
    for block in blocks(page, "console", "python"):
        if block.language == "python":
            exec(block.code, {})
            continue
        for line, shown in re.findall(r"^\$ tilewright (.*)\n((?:(?!\$ ).*\n)*)", block.code, re.M):
            done = command(*shlex.split(line, comments=True))
            assert (done.returncode != 0) == line.endswith("# fails"), line + done.stderr
            printed = " ".join((done.stdout + done.stderr).split())
            for part in shown.split("...\n"):
                assert " ".join(part.split()) in printed


@pytest.mark.parametrize("formula", [formula for formula, value in formulas(OPERATORS) if value == A_MISTAKE])
def test_a_formula_that_is_shown_as_a_mistake_is_refused(formula):
    rules = blocks(OPERATORS, "rules")[0].code
    with pytest.raises(tilewright.RulesError, match=rf"traps\.rules:{len(rules.splitlines()) + 1}:"):
        tilewright.load(f"{rules}  define trap = {formula}\n", backend="python")


def test_operators_bind_as_the_tables_say(parser):
    rows = [row[-2:] for row in table_rows(text_of(OPERATORS)) if row[-1].startswith("`")]
    assert len(rows) > 10
    for example, bracketed in rows:
        assert parser.parse(example.strip("`"), "expression") == parser.parse(bracketed.strip("`"), "expression")


def test_every_construct_and_keyword_of_the_grammar_has_an_example(parser):
    texts = [text for page in LANGUAGE_PAGES for text in rules_files(page).values()]
    programs = (block.code for page in LANGUAGE_PAGES for block in blocks(page, "python"))
    texts += [text for code in programs for text in code.split('"""') if FIRST_LINE.search(text)]
    shown = set()
    for text in texts:
        reader = parser.parse_interactive(f"\n{text}\n", "file")
        tokens = reader.exhaust_lexer()
        shown |= {token.type for token in tokens}
        shown |= {tree.data for tree in reader.feed_token(Token("$END", "")).iter_subtrees()}

    # A rule whose name starts with `?` or `_` leaves no node of its own, unless it has an alias.
    constructs = {rule.alias or rule.origin.name for rule in parser.rules if rule.alias or not rule.options.expand1}
    keywords = {terminal.name for terminal in parser.terminals if terminal.pattern.type == "str"}
    # Only the cells of a sheet are parsed as `tile_parts`.
    missing = {name for name in (constructs | keywords) - shown if not name.startswith("_")} - {"tile_parts"}
    assert missing == set()


def test_every_built_in_word_is_documented():
    sections = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", text_of(DOCS / "vocabulary.md"), re.M | re.S))
    words = [("Anywhere", name) for name in GLOBAL_WORDS if not name[1:].isdigit()]
    words += [(kind.name, name) for kind, names in WORDS.items() for name in names]
    assert [word for word in words if not re.search(rf"`{word[1]}[`(]", sections[word[0]])] == []


def links_of(page):
    prose = re.sub(r"^```.*?^```", "", text_of(page), flags=re.M | re.S)
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_page_is_listed_in_the_readme_or_the_language_reference():
    listed = {target for page in (ROOT / "README.md", DOCS / "language.md") for target, _ in links_of(page)}
    assert [page.name for page in DOCS.rglob("*.md") if page.resolve() not in listed] == []
