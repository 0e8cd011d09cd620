"""Reads the manual's pages, and the blocks of code on them."""

import re
import textwrap
from typing import NamedTuple

from support import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
LANGUAGE_PAGES = [DOCS / "language.md", DOCS / "vocabulary.md", *sorted((DOCS / "language").glob("*.md"))]
FIRST_LINE = re.compile(r"^[ \t]*(?:game|variant|library) (\w+) for ", re.M)
A_MISTAKE = "a mistake"


class Block(NamedTuple):
    language: str
    file: str  # A block with a file name after its language is saved under that name, for others to use.
    code: str


def text_of(page):
    return page.read_text("utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/")


def blocks(page, *languages):
    found = map(Block._make, re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", text_of(page), re.M | re.S))
    return [block for block in found if not languages or block.language in languages]


def formulas(page):
    """Gives each line of the page's `formulas` blocks as a formula and the value in its comment."""
    lines = (line for block in blocks(page, "formulas") for line in block.code.splitlines() if line)
    return [tuple(part.strip() for part in line.split("#")) for line in lines]


def expectations(formula, value):
    """Gives the lines by which an example expects this value. Lists can be compared only element by element."""
    claims = [(f"({formula})", value)]
    if value.startswith("["):
        elements = value.strip("[]").split(", ")
        claims = [(f"count ({formula})", len(elements))]
        claims += [(f"({formula})[{number}]", element) for number, element in enumerate(elements, 1)]
    return "".join(f"    expect that {left} is {right}\n" for left, right in claims)


def rules_files(page):
    """Gives the text of each rules file that a page builds, by its name.

    A block without a first line goes on with the file above it. The page's formulas become expectations of the
    example with which its first block ends.
    """
    files = {}
    claims = "".join(expectations(*line) for line in formulas(page) if line[1] != A_MISTAKE)
    for block in blocks(page, "rules"):
        if block.file:
            continue
        if first_line := FIRST_LINE.search(block.code):
            name = f"{first_line[1]}.rules"
            files[name], claims = block.code + claims, ""
        else:
            files[name] += "\n" + textwrap.indent(block.code, "  ")
    return files


def table_rows(text):
    """Gives the cells of each row of the Markdown tables in a text, headings included."""
    return [[cell.strip() for cell in row.split(" | ")] for row in re.findall(r"^\| (.*) \|$", text, re.M)]
