"""Reads the text of a cell as people and spreadsheets write it, and guards text that is written into one."""

from __future__ import annotations

import re

from tilewright._common.text import plain
from tilewright._errors import Place, mistake, shortened

# These are the words for yes and no in a parameter's value. A cell may use some more.
TRUTHS = {"yes": 1, "true": 1, "on": 1, "1": 1, "no": 0, "false": 0, "off": 0, "0": 0}
SHEET_TRUTHS = (
    TRUTHS | dict.fromkeys(("x", "y", "ja", "j", "wahr", "\u2713"), 1) | dict.fromkeys(("n", "nein", "falsch", "-"), 0)
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MONTH = "(Jan|Feb|Mar|Mär|Mrz|Apr|May|Mai|Jun|Jul|Aug|Sep|Oct|Okt|Nov|Dec|Dez)"
_DATE = re.compile(
    rf"(\d{{4}}-\d\d-\d\d|\d\d?([./])\d\d?\2\d{{4}}|\d\d?\.\d\d?\.\d\d)([ T][\d:.]+)?|\d\d?:\d\d:\d\d"
    rf"|\d\d?(-|\. ?){_MONTH}([- ]\d+)?|{_MONTH}[- ]\d\d"
)
_FAILED_FORMULA = re.compile(r"#(NAME\?|N/A|NV|DIV/0!|(VALUE|WERT|REF|BEZUG|NUM|ZAHL|NULL)!|#+)")
# A spreadsheet's arithmetic can leave a whole number a hair too high or too low.
_WHOLE = re.compile(r"(\+|[-\u2010-\u2015\uff0d])? ?([0-9]{1,9})(?:[.,](?:00?|0{9}[0-9]*|(9{9})[0-9]*))?")
# Many spreadsheets also start a cell after a semicolon, a tab or a line end, and then ignore the quotes.
_CELL_START, _FORMULA = r"(^|[;\t\n])", r"""(?='*+(?:[^\S\t\n]|")*+[=+\-@])"""
_NUMBER_AS_TEXT = r"(?='*[0-9][0-9+/.,-]*$)"
_NEEDS_GUARD = re.compile(rf"{_CELL_START}{_FORMULA}|^(?='){_NUMBER_AS_TEXT}")
_GUARD = re.compile(rf"{_CELL_START}'{_FORMULA}|^'{_NUMBER_AS_TEXT}")
_SUMMARY_WORD = (
    r"(?:(?:grand |sub|sub[ -]|sous[ -])?total[es]?|sum|\w*summe|somme|somma|suma|totaal|\w*ergebnis|(?:ins)?gesamt\w*"
    r"|zusammen|\u03c3|\u2211|average|avg|mean|median|(?:durch)?schnitt|mittelwert|moyenne|\u00f8|maximum|minimum"
    r"|highest|lowest|difference|differenz|margin)"
)
_FILLER = r"(?:points|scores?|punkte|game|table|round|partie|spiel|tisch|runde|g\u00e9n\u00e9ral|of|for|[0-9]+)"
_SUMMARY = re.compile(rf"(?:{_FILLER} )*{_SUMMARY_WORD}(?: {_FILLER})*[ .:=]*")
_SUMMARY_IN_NAME = re.compile(rf"\b(?:{_SUMMARY_WORD}|all|alle|tous|together|results?)\b")


def folded(text: str) -> str:
    """Return one spelling for all ways to write a word: in any letter case and spacing, with umlauts or without."""
    return " ".join(plain(text).casefold().translate(_UMLAUTS).split())


def column_name(heading: str) -> str:
    return "_".join(plain(heading).lower().split())


def whole_number(text: str) -> int | None:
    """Read a whole number, or return None. A sheet may show 2 as 2.0 or 2,00, but 2.000 could be two thousand."""
    found = _WHOLE.fullmatch(text)
    return (int(found[2]) + bool(found[3])) * (1 if found[1] in (None, "+") else -1) if found else None


def why_not_whole(text: str) -> str:
    """Say why `whole_number` does not read this text, and what to do."""
    if text.startswith("="):
        cause = "is a formula that was never worked out. Write its result"
    elif re.fullmatch(r"-?[0-9]+( ?[-+*] ?[0-9]+)+( ?= ?-?[0-9]*)?", text):
        cause = "is a sum. Write only its result"
    elif re.fullmatch(r"-?[0-9]{1,3}([.,' \u2019][0-9]{3})+", text):
        cause = "could have a mark for thousands or for decimals. Write it without one"
    elif re.fullmatch(r"-?[0-9]([.,][0-9]+)?[eE][-+]?[0-9]+", text):
        cause = "is in scientific notation, which may have lost digits. Format the column as a number"
    elif re.fullmatch(r"-?[0-9]*[.,][0-9]+", text):
        cause = "has decimals. Round it"
    else:
        cause = "is none. Write up to nine digits, and nothing else"
    return f"This must be a whole number, and `{shortened(text, 30)}` {cause}."


def guarded(cell: object) -> object:
    """Add the apostrophes that keep a spreadsheet from taking text for a formula. Any other value stays as it is."""
    return _NEEDS_GUARD.sub(r"\1'", cell.replace("\r", "\n")) if isinstance(cell, str) else cell


def content(text: str) -> str:
    """Return a cell's text without whatever kept it from being taken for a formula or a number."""
    text = plain(text).strip()
    if quoted := re.fullmatch(r'="([^"]*)"', text):
        return quoted[1].strip()
    return _GUARD.sub(r"\1", text) if "'" in text else text


def require_unspoilt(cell: Place, may_be_date: bool) -> None:
    """Refuse text that a spreadsheet has turned into a date or a failed formula, as it cannot be turned back."""
    advice = "Format the column as text, and type it again."
    if _FAILED_FORMULA.fullmatch(cell.text):
        raise mistake(f"A spreadsheet has taken this for a formula, and failed. {advice}", cell)
    if not may_be_date and _DATE.fullmatch(cell.text):
        raise mistake(f"A spreadsheet has made a date or time of this. {advice}", cell)


def refuse_summary(cell: Place, adds_up: bool = False) -> None:
    """Refuse a name such as `Total`, so that a row of sums does not pass for a game or for a player, who would win.

    If the row's number `adds_up` the others, one such word anywhere in the name is enough.
    """
    name = folded(cell.text[:100])
    if _SUMMARY.fullmatch(name) or (adds_up and _SUMMARY_IN_NAME.search(name)):
        advice = "Delete the row, or if that is really a name, add something to it."
        raise mistake(f"`{cell.text}` looks like a row that sums up the others. {advice}", cell)
