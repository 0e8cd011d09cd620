"""Writes an outline as one page to print for the table: the chosen variants, in their own sentences."""

from __future__ import annotations

from html import escape

from tilewright._describe.entries import ModuleEntry, Outline

_STYLE = """
body { font: 11pt/1.4 Georgia, serif; color: #111; max-width: 46em; margin: 2em auto; padding: 0 1em }
h1 { font-size: 20pt; margin: 0; border-bottom: 2px solid }
h2 { font-size: 12.5pt; margin: 0 }
p, ul { margin: .25em 0 }
ul { padding-left: 1.2em; font-size: 9.5pt; color: #333 }
section { break-inside: avoid; padding: .6em 0; border-bottom: 1px solid #bbb }
footer { margin-top: 1em; font: 8pt monospace; overflow-wrap: anywhere }
@media print { body { margin: 0; max-width: none } }
"""


def as_html(outline: Outline, rules: str) -> str:
    game, *others = outline["modules"]
    title = escape(f"{_heading(game['name'])}: the rules at this table")
    sections = [_section(module) for module in others if module["kind"] == "variant"]
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>",
            f"<section>{_sentences(game)}</section>",
            *(sections or ["<p>No variant is in play.</p>"]),
            f"<footer>{escape(rules)}</footer>\n</html>",
        ]
    )


def _heading(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _section(module: ModuleEntry) -> str:
    return f"<section><h2>{escape(_heading(module['name']))}</h2>{_sentences(module)}</section>"


def _sentences(module: ModuleEntry) -> str:
    """A parameter is listed if it was set, or if it is a variant's number that its sentences do not tell."""
    told = " ".join([module["description"], *module["readings"]])
    settings = [
        f"<li><b>{escape((p['description'] or _heading(p['name'])).rstrip('.'))}: {escape(p['value'])}.</b></li>"
        for p in module["parameters"]
        if p["value"] != p["default"]
        or (module["kind"] == "variant" and p["value"].isdigit() and p["value"] not in told)
    ]
    readings = [f"<li>{escape(reading)}</li>" for reading in module["readings"]]
    points = f"<ul>{''.join(settings + readings)}</ul>" if settings or readings else ""
    return f"<p>{escape(module['description'])}</p>{points}"
