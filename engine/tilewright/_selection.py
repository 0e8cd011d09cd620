"""Reads a rules string such as `GAME+VARIANT+variant.parameter=1+./my.rules`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from tilewright._common.callables import UserCallable
from tilewright._errors import Place, mistake, shortened

RulesName = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_NAME = re.compile(r"[^\W\d]\w*")
_SETTING = re.compile(rf"({_NAME.pattern})\.({_NAME.pattern})\s*=\s*(.*)", re.DOTALL)
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
_FILE_SUFFIXES = (".rules", *SHEET_SUFFIXES)


@dataclass(frozen=True, slots=True)
class Selection:
    """The items of a rules string, sorted, so that their order cannot matter. Paths are absolute."""

    names: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    settings: tuple[tuple[str, str, str | Path], ...] = ()  # each is a variant, a parameter and its value
    # Only a program can give these.
    texts: tuple[tuple[Path, bytes], ...] = ()  # they stand in for the files on disk
    functions: tuple[tuple[str, UserCallable], ...] = ()  # they come before the plugins'

    def adding(self, other: Selection) -> Selection:
        """Join two selections. Where both set a parameter, the other wins."""
        values = {(module, name): value for module, name, value in (*self.settings, *other.settings)}
        return replace(
            _sorted({*self.names, *other.names}, {*self.files, *other.files}, values),
            texts=tuple(sorted(dict(self.texts + other.texts).items())),
            functions=tuple(sorted(dict(self.functions + other.functions).items())),
        )

    def sources(self) -> dict[str, bytes]:
        return {str(path): data for path, data in self.texts}

    def paths(self) -> list[Path]:
        return [*self.files, *(value for _, _, value in self.settings if isinstance(value, Path))]

    def written(self, game: str | None, folder: Path) -> str | list[str]:
        """Name these rules for a record in `folder`: as one string, or a list if an item holds a `+`."""
        items = [*([game] if game else []), *(name for name in self.names if name != game)]
        items += [_relative(file, folder) for file in self.files]
        for module, name, value in self.settings:
            items.append(f"{module}.{name}={_relative(value, folder) if isinstance(value, Path) else value}")
        return items if any("+" in item for item in items) else "+".join(items)


def select(rules: RulesName, confined_to: Path | None = None) -> Selection:
    """Parse the items. With `confined_to`, paths start from that folder and may not leave it."""
    names: set[str] = set()
    files: set[Path] = set()
    values: dict[tuple[str, str], str | Path] = {}
    for item in items_of(rules):
        if setting := _SETTING.fullmatch(item):
            module, name, text = setting.groups()
            value = _path(text, confined_to) if text.lower().endswith(_FILE_SUFFIXES) else text.lower()
            earlier = values.setdefault((module.lower(), name.lower()), value)
            if earlier != value:
                raise mistake(f"`{module}.{name}` is set twice, to {earlier} and to {value}. Keep one of them.")
        elif item.lower().endswith(".rules"):
            files.add(_path(item, confined_to))
        elif _NAME.fullmatch(item):
            names.add(item.lower())
        else:
            found = f"`{shortened(item)}` is not an item of a rules string" if item else "An item is missing"
            raise mistake(f"{found}. Join names, `variant.parameter=value` and paths of .rules files with `+`.")
    return _sorted(names, files, values)


def items_of(rules: RulesName) -> list[str]:
    if isinstance(rules, str):
        if rules.lower().endswith(".rules") and "+" in rules and os.path.isfile(rules):  # noqa: PTH113 - never raises
            return [rules]
        return [item.strip() for item in rules.split("+")]
    items = [rules] if isinstance(rules, os.PathLike) else rules
    if not isinstance(items, Sequence) or not all(isinstance(item, str | os.PathLike) for item in items):
        raise mistake("Name the rules with a string such as `GAME+VARIANT`, or with a list of such items.")
    return [os.fspath(item).strip() for item in items]


def _sorted(names: set[str], files: set[Path], values: dict[tuple[str, str], str | Path]) -> Selection:
    settings = tuple((module, name, values[module, name]) for module, name in sorted(values))
    return Selection(tuple(sorted(names)), tuple(sorted(files)), settings)


def beneath(folder: Path, text: str, place: Place | None = None) -> Path | None:
    """Return the path from a folder, or None if it leads out of it."""
    # On Windows, even resolving the path of a network share would reach out to it.
    if (folder.absolute() / text).drive != folder.absolute().drive:
        return None
    with _usable(text, place):
        path = (folder / text).resolve()
        return path if path.is_relative_to(folder.resolve()) else None


@contextmanager
def _usable(text: str, place: Place | None = None) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError):
        raise mistake(f"{shortened(text)!r} is not a usable path.", place) from None


def _path(text: str, confined_to: Path | None) -> Path:
    if confined_to is None:
        with _usable(text):
            return Path(text).expanduser().resolve()
    path = beneath(confined_to, text)
    if path is None:
        raise mistake(
            f"A record may name only files beneath its own folder, and `{shortened(text)}` is not. "
            "Move the file beside the record, or name the rules with --rules."
        )
    return path


def _relative(path: Path, folder: Path) -> str:
    """A record cannot name a file elsewhere, so it names the copy that will have to lie beside it."""
    folder = folder.resolve()
    return f"./{path.relative_to(folder).as_posix() if path.is_relative_to(folder) else path.name}"
