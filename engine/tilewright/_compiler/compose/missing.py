"""Keeps track of what the rules lack because a declaration is broken, so that its mistake causes no further ones."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from tilewright._compiler.syntax import tree
from tilewright._spreadsheets.cells import folded

# The keywords that start a declaration are grouped by the names that other lines can refer to.
_DECLARE_NEXT_WORD = (
    *("define", "function", "value", "test", "set", "to", "event", "flow", "step"),
    *("board", "zone", "segment", "figure", "tile"),
)
_DECLARE_IN_HEADING = ("action", "add", "on")
_DECLARE_ANYWHERE = ("parameter", "kinds", "each", "spelling", "heading", "check", "with")
_BRING_IN_FILES = ("include", "uses", "needs")
_DECLARE_NOTHING = (
    *("reading", "language", "conflicts", "sheet", "tie", "out", "categories"),
    *("replace", "drop", "prefer", "order", "example"),
)
_KEYWORDS = (*_DECLARE_NEXT_WORD, *_DECLARE_IN_HEADING, *_DECLARE_ANYWHERE, *_BRING_IN_FILES, *_DECLARE_NOTHING)
_DECLARE_A_VALUE = ("define", "function", "value", "test", "set", "to", "parameter", "zone", "board", "figure")
_KEYWORD_OF: dict[type[tree.Node], str] = {
    tree.Segment: "segment",
    tree.Action: "action",
    tree.Zone: "zone",
    tree.Drop: "drop",
    tree.Prefer: "prefer",
}
_WORD = re.compile(r'"([^"\n]*)"|(\w+)|#.*')


class Missing:
    """A guess at what the broken declarations would have declared. In doubt, it holds too much."""

    def __init__(self) -> None:
        self.lacks_files = False  # If a whole file was not read, any name may be missing.
        self._names: set[str] = set()
        self._values: dict[str, set[str]] = {}  # This maps a name that formulas can use to its modules.
        self._keywords: set[str | None] = set()

    def has_name(self, *names: str) -> bool:
        """Say whether one of these names may be unknown only because of another mistake."""
        return self.lacks_files or any(folded(name) in self._names for name in names)

    def has_value(self, name: str, modules: Collection[str]) -> bool:
        """Say whether one of these modules has a broken declaration of a name, which may hide another."""
        return name in self._values and not self._values[name].isdisjoint(modules)

    def has_line(self, *keywords: str) -> bool:
        """Say whether a line that starts with one of these keywords may be missing."""
        return self.lacks_files or not self._keywords.isdisjoint(keywords)

    def add_broken(self, declaration: tree.BrokenDeclaration, module: str) -> None:
        text = declaration.text.lstrip()
        words = _words(text)
        if text.startswith('"') or not words:
            return
        keyword = _closest_keyword(words[0])
        self._add_line(keyword, text, module)
        for line in text.split("\n")[1:] if keyword in ("with", "flow", None) else ():
            first = "".join(_words(line)[:1])
            if first == "step" or (keyword != "flow" and first in _KEYWORDS):
                self._add_line(first, line, module)

    def _add_line(self, keyword: str | None, text: str, module: str) -> None:
        self._keywords.add(keyword)
        words = _words(text)
        if keyword in _BRING_IN_FILES:
            self.lacks_files = True
        elif keyword in _DECLARE_NEXT_WORD:
            self._add_names(*words[1:2])
        elif keyword in _DECLARE_IN_HEADING:
            # A handler without a name goes by that of its module.
            self._add_names(module, *_words(text.partition(":")[0]), *re.findall(r"\bchoose\s+(\w+)", text))
        elif keyword not in _DECLARE_NOTHING:
            self._add_names(*words)
        for name in _value_names(keyword, text):
            self._values.setdefault(name, set()).add(module)

    def add_failed(self, declaration: tree.Node, module: str) -> None:
        """Note a declaration that is well formed, but has a mistake or builds on a missing one."""
        self._keywords.add(_KEYWORD_OF.get(type(declaration), ""))
        self._add_names(*(name.text for name in _declared_names(declaration)))
        if isinstance(declaration, tree.Handler):
            self._add_names(module)

    def _add_names(self, *names: str) -> None:
        self._names.update(map(folded, names))


def _declared_names(declaration: tree.Node) -> Sequence[tree.Word]:
    match declaration:
        case tree.Has(fields=fields) | tree.Shows(fields=fields):
            return [field.name for field in fields]
        case tree.Kinds():
            return [declaration.type, *declaration.names]
        case tree.Parameter(allowed=tree.OneOf(options=options)):
            return [declaration.name, *options]
        case tree.Spelling():
            return declaration.spellings
        case tree.PositionChecks():
            return [line.name for line in declaration.lines]
        case tree.Flow():
            return [declaration.name, *(step.name for step in declaration.steps)]
        case tree.Value(name=name, parts=parts) | tree.Set(name=name, parts=parts) | tree.Test(name=name, parts=parts):
            return [name, *(part.name for part in parts)]
        case tree.Action():
            return [declaration.word or declaration.name, declaration.name, *(path.last for path in declaration.steps)]
        case tree.Add(value=tree.Choice(name=name)):
            return [declaration.path.last, name]
        case tree.Add():
            return [declaration.path.last]
        case tree.Handler():
            return [declaration.name] if declaration.name else []
        case tree.Signature() | tree.Step() | tree.Parameter():
            return [declaration.name]
        case tree.Tile() | tree.Figure() | tree.Segment() | tree.Board() | tree.Zone():
            return [declaration.name]
    return []


def _value_names(keyword: str | None, text: str) -> list[str]:
    """Return the names that a broken line gives to formulas."""
    if keyword == "each":
        return re.findall(r"(?:\bhas|\bshows|,)\s*(\w+)", text)
    if keyword == "kinds":
        return _words(text.partition(":")[2] or text)
    return _words(text)[1:2] if keyword in _DECLARE_A_VALUE else []


def _words(text: str) -> list[str]:
    return [quoted or plain for quoted, plain in _WORD.findall(text) if quoted or plain]


def _closest_keyword(word: str) -> str | None:
    """The mistake may be in the keyword itself."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word.lower()[:100], _KEYWORDS, n=1, cutoff=0.75)), None)
