"""Finds the files to score in folders."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from tilewright._errors import TilewrightError, UsageError, listing
from tilewright._formats.files import EMPTY, NEITHER, parse_record, records_in
from tilewright._formats.unpacking import suffix_of
from tilewright._host import JSON_SUFFIXES, catalogue
from tilewright._selection import SHEET_SUFFIXES, select
from tilewright._text import decode

_LINES_TO_TRY = 20  # of a .txt file, before it counts as notes
PassedOver = dict[str, list[Path]]  # by the reason


def with_folders_opened(
    names: Iterable[str], rules: str | None = None, additions: Iterable[str] = (), outputs: Iterable[Path] = ()
) -> tuple[list[str], list[str]]:
    """The names with each folder replaced by the files to score in it, and sentences on what was passed over."""
    files: list[str] = []
    notes: list[str] = []
    for name in names:
        if name == "-" or not os.path.isdir(name):  # noqa: PTH112 - never raises
            files.append(name)
            continue
        passed: PassedOver = {}
        in_use = {path.resolve() for path in outputs}
        in_use.update(path for text in filter(None, (rules, *additions)) for path in select(text).paths())
        found = _to_score(list(_walk(Path(name), passed)), rules is not None, in_use, passed)
        own = [
            f"Passed over in {name}, {reason}: {listing((p.relative_to(name).as_posix() for p in paths), most=6)}."
            for reason, paths in passed.items()
        ]
        if not found:
            raise UsageError("\n".join([f"There is nothing to score in the folder {name}.", *own]))
        files += map(str, found)
        notes += own
    return files, notes


def _walk(folder: Path, passed: PassedOver) -> Iterator[Path]:
    """Each file once, however many links lead to it. What cannot be opened is given too, to be refused by name."""
    ahead, seen = [folder], set()
    while ahead:
        path = ahead.pop()
        try:
            if path is not folder and path.name.startswith((".", "~$", "__MACOSX")):
                passed.setdefault("as hidden", []).append(path)
            elif not path.exists():
                passed.setdefault("as links that lead nowhere", []).append(path)
            elif (real := path.resolve()) in seen:
                passed.setdefault("as met already under another name", []).append(path)
            elif path.is_dir():
                seen.add(real)
                ahead += sorted(path.iterdir(), key=_order, reverse=True)
            elif path.is_file():
                seen.add(real)
                yield path
            else:
                passed.setdefault("as no records", []).append(path)
        except OSError:
            yield path


def _order(path: Path) -> tuple[list[str | int], str]:
    """`game-2` comes before `game-10`, on every system."""
    parts = re.split("([0-9]+)", path.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def _to_score(paths: list[Path], takes_sheets: bool, in_use: set[Path], passed: PassedOver) -> list[Path]:
    sheets = {path for path in paths if path.suffix.lower() in SHEET_SUFFIXES}
    records = {path for path in paths if path not in sheets and _holds_records(path)}
    rules = [path for path in paths if path.suffix.lower() == ".rules"]
    named = _named_sheets(sheets, records, rules) if sheets and takes_sheets else set()
    chosen = []
    for path in paths:
        if in_use and path.resolve() in in_use:
            reason = "as this command uses them otherwise"
        elif path in named:
            reason = "as sheets that rules name"
        elif path in sheets and not takes_sheets and not needs_no_rules(path):
            reason = "as sheets with no totals, and no line `rules: GAME` above the header"
        elif path not in sheets and path not in records:
            reason = "as no records"
        else:
            chosen.append(path)
            continue
        passed.setdefault(reason, []).append(path)
    return chosen


def _holds_records(path: Path) -> bool:
    suffix = suffix_of(path.name)
    if suffix == ".txt":
        return any(found.problem not in (NEITHER, EMPTY) for found in islice(records_in(str(path)), _LINES_TO_TRY))
    try:
        return suffix in JSON_SUFFIXES or suffix in catalogue().importers or path.is_dir()
    except OSError:
        return True


def needs_no_rules(sheet: Path) -> bool:
    from tilewright._formats.totals_sheet import totals_in_sheet
    from tilewright._scoring.positions import rules_of_sheet

    try:
        return bool(totals_in_sheet(str(sheet)) or rules_of_sheet(sheet))
    except TilewrightError:
        return True  # to be refused by name


def _named_sheets(sheets: set[Path], records: Iterable[Path], rules: Iterable[Path]) -> set[Path]:
    named: set[Path] = set()
    for file in records:
        for found in records_in(str(file)):
            if any(suffix in found.text.lower() for suffix in SHEET_SUFFIXES):
                with contextlib.suppress(TilewrightError):
                    if isinstance(record := parse_record(found), dict):
                        named.update(select(record.get("rules", ()), confined_to=file.parent).paths())
    for file in rules:
        with contextlib.suppress(OSError, ValueError), file.open("rb") as text:
            quoted = re.findall(r'"([^"\n]+)"', decode(text.read(1_000_000)))
            named.update((file.parent / name).resolve() for name in quoted if name.lower().endswith(SHEET_SUFFIXES))
    return {sheet for sheet in sheets if sheet.resolve() in named}
