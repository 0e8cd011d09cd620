"""Reads the ways in which a program names rules: by a rules string, by paths, as text, or as rules that are loaded."""

from __future__ import annotations

import os
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from tilewright._common.callables import UserCallable, name_of
from tilewright._errors import UsageError, mistake
from tilewright._loading import completed
from tilewright._plugins import RULES_HEADER, catalogue
from tilewright._runtime.runtime import Runtime
from tilewright._selection import Selection, items_of, select


class LoadedRules:
    """The base of `Rules`. It lets this module recognise loaded rules, although `load` is built on this module."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime


Item: TypeAlias = "str | os.PathLike[str] | LoadedRules"
RulesLike: TypeAlias = "Item | Sequence[Item]"
FunctionsLike: TypeAlias = Mapping[str, Callable[..., int]] | Sequence[Callable[..., int]]
_NAMES_BEFORE_TEXT = re.compile(r"^(?:[^\s#+]+\+)+")


def selection_of(rules: RulesLike, functions: FunctionsLike | None = None) -> Selection:
    """Read a `rules` argument. A variant given as text brings its game and what it needs, unless a game is named."""
    is_list = isinstance(rules, Sequence) and not isinstance(rules, str)
    selection = _joined(rules if isinstance(rules, Sequence) and is_list else [rules], splits=not is_list)
    selection = selection.adding(_functions(functions))
    if selection.texts and set(selection.names).isdisjoint(catalogue().games()):
        return completed(selection)
    return selection


def additions_of(add: RulesLike | None, functions: FunctionsLike | None = None) -> Selection:
    """Read an `add` argument. As with `--with`, each string of a list may hold several items."""
    items = () if add is None or add == "" else add if isinstance(add, Sequence) and not isinstance(add, str) else [add]
    return _joined(items, splits=True).adding(_functions(functions))


def _joined(items: Sequence[object], splits: bool) -> Selection:
    """Read a list of items. With `splits`, a string may hold several items that are joined by +."""
    named: list[str] = []
    rest = Selection()
    for item in items:
        if isinstance(item, LoadedRules):
            # Loaded rules mean what their files said when they were loaded.
            texts = sorted((Path(path), data) for path, data in item._runtime.loose_files().items())
            rest = rest.adding(replace(item._runtime.selection, texts=tuple(texts)))
        elif isinstance(item, str) and RULES_HEADER.search(text := _NAMES_BEFORE_TEXT.sub("", item)):
            named += item.removesuffix(text).split("+")[:-1]
            own = _text(text)
            if not set(own.files).isdisjoint(rest.files):
                raise mistake(f"Two texts are called `{own.files[0].stem}`. Rename one, or leave it out.")
            rest = rest.adding(own)
        else:
            named += items_of(item if splits and isinstance(item, str) else [item])  # type: ignore[list-item]
    return rest.adding(select(named))


def _text(text: str) -> Selection:
    """Treat the text of a rules file as a file in the working directory, since records and mistakes name a file."""
    header = RULES_HEADER.search(text)
    assert header is not None
    path = Path.cwd().resolve() / f"{header[2]}.rules"
    return Selection(files=(path,), texts=((path, textwrap.dedent(text).encode(errors="replace")),))


def _functions(functions: FunctionsLike | None) -> Selection:
    if functions is None:
        return Selection()
    if not isinstance(functions, Mapping | list | tuple):
        raise UsageError("`functions` is a list of Python functions, or a dict of them by name.")
    named = functions if isinstance(functions, Mapping) else {name_of(call): call for call in functions}
    if len(named) < len(functions) or not all(isinstance(name, str) and callable(call) for name, call in named.items()):
        raise UsageError("Each of `functions` must be callable, with a name of its own. A dict gives them names.")
    return Selection(functions=tuple((name, UserCallable(named[name])) for name in sorted(named)))
