"""The command that shows a rule after each stage, and the page that follows one through them."""

import sys

import pytest
from manual import DOCS, blocks
from support import ROOT
from tilewright._compiler.__main__ import main

SOURCES = (
    "rulesets/carcassonne/scoring.rules",
    "plugins/carcassonne/city_segments.rules",
    "engine/tilewright/_compiler/ir/vocabulary.py",
    "engine/tilewright/_kernel/words/of_tiles.py",
    "engine/tilewright/_kernel/words/of_features.py",
)


def show(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["compiler", *arguments])
    main()


def test_the_design_page_shows_what_the_compiler_really_makes(monkeypatch, capsys):
    _, rules, command, *shown = (block.code.strip() for block in blocks(DOCS / "design.md", "text"))
    show(monkeypatch, *command.split()[3:])
    real = capsys.readouterr().out + "".join((ROOT / path).read_text("utf-8") for path in SOURCES)
    assert len(shown) == 7
    assert [text for text in (*rules.splitlines(), *shown) if text not in real] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("carcassonne", "sise"), "no rule called `sise`"), (("carcasonne", "size"), "Did you mean `carcassonne`")],
)
def test_an_unknown_name_gets_a_message(monkeypatch, arguments, message):
    with pytest.raises(SystemExit, match=message):
        show(monkeypatch, *arguments)
