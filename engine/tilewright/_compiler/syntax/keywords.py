"""Guesses which keyword a line with a syntax error was meant to start with."""

from __future__ import annotations

import re
from collections.abc import Iterable

HEADER_WORDS = ("game", "variant", "library")
DECLARATION_WORDS = (
    *("reading", "language", "needs", "uses", "conflicts", "include", "with", "parameter", "board", "zone", "segment"),
    *("figure", "kinds", "spelling", "heading", "sheet", "check", "tie", "out", "categories", "tile", "each", "define"),
    *("function", "value", "test", "set", "to", "event", "on", "flow", "step", "action", "add", "replace", "drop"),
    *("prefer", "order", "example"),
)
STATEMENT_WORDS = (
    *("if", "else", "for", "while", "together", "chance", "let", "include", "move", "put", "stand", "send"),
    *("announce", "run", "ask", "go", "again", "end", "choose", "require", "price"),
)
EXAMPLE_WORDS = ("players", "with", "setup", "play", "finish", "expect")


def intended_keyword(line: str, keywords: Iterable[str]) -> str | None:
    """Return the keyword that a line starts with, even if it is slightly misspelt."""
    from difflib import get_close_matches

    first = re.match(r"\s*(\w{0,100})", line)
    word = first[1].lower() if first else ""
    # One wrong letter is a larger share of a short word.
    return next(iter(get_close_matches(word, keywords, n=1, cutoff=0.75 if len(word) > 3 else 0.65)), None)
