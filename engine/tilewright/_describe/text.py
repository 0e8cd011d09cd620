"""Writes an outline as text for the terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterator
from itertools import groupby

from tilewright._describe.entries import Citation, ModuleEntry, Outline, RuleEntry

_SECTIONS = {
    "Figures and changed tiles": ("figure", "tile", "every"),
    "Order of play": ("flow",),
    "Actions": ("action",),
    "Values, sets and tests": ("value", "set", "test"),
    "Formulas": ("define", "function"),
    "Effects and events": ("effect", "event"),
}
_WIDTH = 110


def as_text(outline: Outline, short: Callable[[str], str]) -> str:
    """Return the text. The function `short` abbreviates the path of a file."""

    def source(entry: Citation) -> str:
        return f"({short(entry['file'])}:{entry['line']})"

    def rule(entry: RuleEntry, parent: RuleEntry | None) -> Iterator[str]:
        indent = "  " if parent is None else "    "
        if entry["comment"]:
            yield f"{indent}# {entry['comment']}"
        is_added = entry["by"] != (parent["by"] if parent else outline["game"])
        label = f"{entry['name']}  " if parent and not entry["name"].endswith(".require") else ""
        yield f"{indent}{label}{'added by ' + entry['by'] + '  ' if is_added else ''}| {entry['text']}  {source(entry)}"
        for change in entry["changes"]:
            yield f"{indent}  {change['how']} by {change['by']}  | {change['text']}  {source(change)}"
        if entry["kind"] == "function":
            yield f"{indent}  This calls Python, which is far slower than rules."
        for part in entry["parts"]:
            yield from rule(part, entry)

    lines = [line for module in outline["modules"] for line in _module(module)]
    lines += ["", "Tiles"]
    for module, tiles in groupby(outline["tiles"], key=lambda tile: tile["by"]):
        names = (
            tile["name"] + (f"\N{MULTIPLICATION SIGN}{tile['count']}" if tile["count"] != 1 else "") for tile in tiles
        )
        lines += _wrapped(f"{module}: {' '.join(names)}", "  ")
    for title, cited in (("Things", outline["things"]), ("Precedence", outline["precedence"])):
        lines += ["", title] * bool(cited) + [f"  | {entry['text']}  {source(entry)}" for entry in cited]
    for title, kinds in _SECTIONS.items():
        entries = [entry for entry in outline["rules"] if entry["kind"] in kinds]
        lines += ["", title] * bool(entries) + [line for entry in entries for line in rule(entry, None)]
    return "\n".join(lines)


def _module(module: ModuleEntry) -> Iterator[str]:
    yield f"{module['kind']} {module['name']}"
    yield from _wrapped(module["description"], "  ")
    for reading in module["readings"]:
        yield from _wrapped(f"Reading: {reading}", "  ")
    for p in module["parameters"]:
        usual = f" (usually {p['default']})" if p["value"] != p["default"] else ""
        yield f"  {module['name']}.{p['name']} = {p['value']}{usual}  {p['description']}".rstrip()


def _wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=indent, subsequent_indent=indent + "  ")
