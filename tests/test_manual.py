"""The code in the README and the manual runs, and the manual covers the vocabulary."""

import json
import re
import shlex
import shutil

import pytest
import tilewright
from support import ROOT, command
from tilewright._compiler.ir.vocabulary import GLOBAL_WORDS, WORDS

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(rules|console|python|json)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_code_on_a_page_runs(page, tmp_path, monkeypatch):
    if page.name == "learning.md":
        pytest.importorskip("pyspiel")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for kind, code in blocks(page):
        if kind == "rules":
            name = f"./{code.split()[1]}.rules"
            (tmp_path / name).write_text(code, "utf-8")
            done = command("test", name)
            assert done.returncode == 0, done.stdout + done.stderr
        elif kind == "console":
            for line in re.findall(r"^\$ tilewright (.*)", code, re.M):
                done = command(*shlex.split(line, comments=True))
                assert done.returncode == 0, line + done.stderr
        elif kind == "json":
            assert tilewright.score(json.loads(code), backend="python")["status"] != "error"
        else:
            exec(code, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_built_in_word_is_documented():
    sections = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", (ROOT / "docs/vocabulary.md").read_text(), re.M | re.S))
    words = [("Anywhere", name) for name in GLOBAL_WORDS if not name[1:].isdigit()]
    words += [(kind.name, name) for kind, names in WORDS.items() for name in names]
    assert [word for word in words if not re.search(rf"`{word[1]}[`(]", sections[word[0]])] == []
