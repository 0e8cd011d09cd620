"""Records where each name is defined and where it is used."""

from __future__ import annotations

from collections import defaultdict
from enum import StrEnum, auto
from typing import NamedTuple

from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.span import Span


class Role(StrEnum):
    """The sort of thing that a name stands for."""

    MODULE = auto()  # This is a game, a variant or a library.
    PARAMETER = auto()  # This is a module's setting.
    RULE = auto()
    PART = auto()  # Steps, handlers and an action's clauses are parts too.
    RULE_PARAMETER = auto()
    LOCAL = auto()
    STATE = auto()
    FACT = auto()
    TYPE = auto()
    KIND = auto()  # This is one of some `kinds of`, a kind of segment, or an option of a parameter.
    TILE = auto()
    FIGURE = auto()
    ZONE = auto()  # Boards are zones too.
    CATEGORY = auto()
    BUILT_IN = auto()


class Symbol(NamedTuple):
    """One meaning of a name.

    A word of the language has no module and no definition. A name that a line only implies, such as the `count` of a
    tile, is defined by an empty span at the start of that line.
    """

    role: Role
    name: str
    module: str = ""
    definition: Span | None = None


class SymbolTable:
    """The definitions and the uses of all names. A line may be checked several times, and still counts once."""

    def __init__(self) -> None:
        # Every compilation records, and few ask. So recording only appends, and the first question builds the index.
        self._definitions: list[tuple[Span, Symbol]] = []
        self._uses: list[tuple[Span, Symbol]] = []
        self._index = _Index([], [])

    def define(self, role: Role, name: tree.Word, module: str) -> Symbol:
        symbol = Symbol(role, name.text, module, name.span)
        self._definitions.append((name.span, symbol))
        return symbol

    def use(self, name: tree.Word, symbol: Symbol) -> None:
        self._uses.append((name.span, symbol))

    def use_built_in(self, name: tree.Word, owner: str = "") -> None:
        """Record the use of a word of the language. The symbol of a member is named like `tile.position`."""
        self.use(name, Symbol(Role.BUILT_IN, f"{owner}.{name.text}" if owner else name.text))

    def defined(self) -> list[Symbol]:
        """Return every symbol that the rules define."""
        return list(dict.fromkeys(symbol for _, symbol in self._definitions))

    def uses_of(self, symbol: Symbol) -> list[Span]:
        """Return the spans at which a symbol is used, by file and line."""
        spans = self._current_index().uses.get(symbol, ())
        return sorted(spans, key=lambda span: (span.start.file, span.start.line, span.start.column))

    def at(self, file: str, line: int, column: int, cell: str = "") -> list[Symbol]:
        """Return the symbols of the name at a position, with the one that is defined there first.

        There can be several: in `define size(wood)`, `wood` defines a parameter and also uses a kind of segment.
        """
        on_line = self._current_index().lines.get((file, line, cell), ())
        return list(dict.fromkeys(symbol for span, symbol in on_line if span.contains(line, column)))

    def _current_index(self) -> _Index:
        if self._index.size != len(self._definitions) + len(self._uses):
            self._index = _Index(self._definitions, self._uses)
        return self._index


class _Index:
    def __init__(self, definitions: list[tuple[Span, Symbol]], uses: list[tuple[Span, Symbol]]) -> None:
        self.size = len(definitions) + len(uses)
        self.lines: defaultdict[tuple[str, int, str], list[tuple[Span, Symbol]]] = defaultdict(list)
        self.uses: defaultdict[Symbol, set[Span]] = defaultdict(set)
        for span, symbol in (*definitions, *uses):
            self.lines[span.start.file, span.start.line, span.start.cell].append((span, symbol))
        for span, symbol in uses:
            if span != symbol.definition and span.contains(span.start.line, span.start.column):
                self.uses[symbol].add(span)
