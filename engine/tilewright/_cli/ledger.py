"""Prints a ledger for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tilewright._cli.common import short_path
from tilewright._display.terminal import table_text

if TYPE_CHECKING:
    from tilewright._data.ledger import LedgerEntry, Term


def ledger_text(ledger: Sequence[LedgerEntry], players: Sequence[str] | None = None) -> str:
    """Lay a ledger out as a table, with a line for each term. Without names, the players go by their seats."""
    rows: list[list[object]] = []
    for entry in ledger:
        name = players[entry["player"]] if players else f"p{entry['player'] + 1}"
        head = [entry["move"], name, entry["category"], entry["points"]]
        for line in _lines(entry["terms"], 0):
            rows.append([*head, *line])
            head = [""] * len(head)
    if not rows:
        return "Nobody has scored."
    return table_text(["move", "player", "category", "points", "term", "written at"], rows, numeric=[0, 3])


def _lines(terms: list[Term], depth: int) -> Iterator[tuple[str, str]]:
    indent = "  " * depth
    for term in terms:
        changed = "replaced" in term or "dropped" in term
        yield f"{indent}{term['rule']} = {term['points']}" + (f" by {term['by']}" if changed else ""), _source(term)
        for old, verb in ((term.get("replaced"), "replaces"), (term.get("dropped"), "drops")):
            if old:
                worth = "" if old["points"] is None else f" = {old['points']}"
                yield f"{indent}  {verb} {old['rule']}{worth}", _source(old)
        yield from _lines(term.get("terms", []), depth + 1)


def _source(term: Term) -> str:
    return f"{short_path(term['file'])}:{term['line']}"
