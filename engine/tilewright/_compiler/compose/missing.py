"""Keeps track of what the rules lack because a line is broken, so that its mistake causes no further ones."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.keywords import DECLARATION_WORDS, intended_keyword
from tilewright._spreadsheets.cells import folded

# The keywords that start a declaration are grouped by the names that other lines can refer to.
_DECLARE_NEXT_WORD = (
    *("define", "function", "value", "test", "set", "to", "event", "flow", "step"),
    *("board", "zone", "segment", "figure", "tile"),
)
_DECLARE_ANYWHERE = ("kinds", "spelling", "heading")
_BRING_IN_FILES = ("include", "uses", "needs")
# Other lines declare the names that these patterns find. A name that a line merely uses must not count.
_NAME_PATTERNS: dict[str | None, str] = {
    "parameter": r"^\w+\s+(\w+)|\bone\b([^\"]*)",
    "each": r"(?:\b(?:has|shows)\b|,)\s*(\w+)|^\w+\s+\w+\s+(\w+)(?:\s+(\w+))?",
    "action": r"^\w+([^:\n]*)|\b(?:choose|require)\s+(\w+)",
    "add": r"^\w+\s+(?:\S*\.)?(\w+)|\bchoose\s+(\w+)",
    "on": r"\bas\s+(\w+)",
    "check": r"\n\s*(?:let\s+)?(\w+)",
    None: r"^([^=:(\n]*)",
}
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
    """A guess at what the broken lines would have declared. In doubt, it holds too much."""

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

    def add_broken_lines(self, block: tree.Node, module: str) -> None:
        """Note the lines with a syntax error in a file or a `with` block."""
        for node in block.children():
            if isinstance(node, tree.BrokenLine):
                self._add_declaration(node.text, module)
            elif isinstance(node, tree.With):
                self.add_broken_lines(node, module)
            else:
                for line in (line for line in node.children() if isinstance(line, tree.BrokenLine)):
                    self._add_part(node, line, module)

    def _add_declaration(self, text: str, module: str) -> None:
        if text.startswith('"'):
            return
        keyword = intended_keyword(text, DECLARATION_WORDS)
        self._add_line(keyword, text, module)
        # Below it may be the lines of a `with` block, the steps of a flow, or declarations that are indented too far.
        for line in map(str.lstrip, text.split("\n")[1:]):
            first = line.partition(" ")[0]
            if first in DECLARATION_WORDS and (keyword in ("with", None) or first not in _BRING_IN_FILES):
                self._add_line(first, line, module)

    def _add_part(self, owner: tree.Node, line: tree.BrokenLine, module: str) -> None:
        """Note a broken line that stands directly in the block of a declaration."""
        words = _words(line.text)
        match owner:
            case tree.Value() | tree.Set() | tree.Test() | tree.PositionChecks():
                self._add_names(line.variable.text if line.variable else "", *words[:1])
            case tree.Flow():
                self._add_names(*words[:2])
            case tree.PositionSheet():
                self._keywords.add("sheet")
            case tree.Tile():
                self._add_names(owner.name.text)
            case tree.Action() if intended_keyword(line.text, ("choose", "require", "price")):
                self._keywords.add("action")
                self._add_names((owner.word or owner.name).text, "price", *words[1:2])
        if isinstance(owner, tree.Tile | tree.Flow) and words[:1] in (["add"], ["step"]):
            self._add_declaration(line.text, module)  # It may be a declaration that is indented too far.

    def _add_line(self, keyword: str | None, text: str, module: str) -> None:
        self._keywords.add(keyword)
        if keyword in _BRING_IN_FILES:
            self.lacks_files = True
        elif keyword in _DECLARE_NEXT_WORD:
            self._add_names(*_names_after_keyword(text))
        elif keyword in _DECLARE_ANYWHERE:
            self._add_names(*_words(text))
        elif keyword in _NAME_PATTERNS:
            for found in re.finditer(_NAME_PATTERNS[keyword], text):
                self._add_names(*_words(" ".join(found.groups(""))))
        if keyword == "on":
            self._add_names(module)  # A handler without a name goes by that of its module.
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
            return [line.name for line in declaration.lines if not isinstance(line, tree.BrokenLine)]
        case tree.Flow():
            return [declaration.name, *(step.name for step in declaration.steps if isinstance(step, tree.Step))]
        case tree.Value(name=name, parts=parts) | tree.Set(name=name, parts=parts) | tree.Test(name=name, parts=parts):
            return [name, *(part.name for part in parts if isinstance(part, tree.Part))]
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


def _names_after_keyword(text: str) -> list[str]:
    """Return the second word. Without its opening bracket a name runs into its parameter, and may end anywhere."""
    name, heading = "".join(_words(text)[1:2])[:100], text.partition("\n")[0]
    return [name[:end] for end in range(1, len(name) + 1)] if heading.count(")") > heading.count("(") else [name]


def _words(text: str) -> list[str]:
    return [quoted or plain for quoted, plain in _WORD.findall(text) if quoted or plain]
