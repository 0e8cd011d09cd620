"""Name lookup. A module sees its own names first, then those of the game and of what it needs or uses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from tilewright._compiler.compose.modules import Visibility
from tilewright._compiler.compose.symbols import Symbol, SymbolTable
from tilewright._compiler.syntax import tree
from tilewright._errors import Place, listing, mistake, suggestion

Meaning = TypeVar("Meaning")


@dataclass(frozen=True, slots=True)
class Entry(Generic[Meaning]):
    """What one module means by a name."""

    symbol: Symbol
    place: Place
    meaning: Meaning

    @property
    def module(self) -> str:
        return self.symbol.module


class Namespace(Generic[Meaning]):
    """Names of one sort, such as the types. Each module may declare a name once."""

    def __init__(self, symbols: SymbolTable) -> None:
        self.symbols = symbols
        self.entries: dict[str, list[Entry[Meaning]]] = {}

    def __iter__(self) -> Iterator[Meaning]:
        return (entry.meaning for entries in self.entries.values() for entry in entries)

    def add(self, symbol: Symbol, meaning: Meaning) -> Meaning:
        assert symbol.definition is not None
        place = symbol.definition.start
        entries = self.entries.setdefault(symbol.name, [])
        for entry in entries:
            if entry.module == symbol.module:
                raise mistake(f"`{symbol.name}` is declared twice. Rename one of them.", place, entry.place)
        entries.append(Entry(symbol, place, meaning))
        return meaning

    def candidates(self, name: str, visibility: Visibility, module: str | None = None) -> list[Entry[Meaning]]:
        """Return all that a name can mean. With `module`, the name is written as `module.name`."""
        visible = [entry for entry in self.entries.get(name, ()) if entry.symbol.module in visibility.visible]
        own = [entry for entry in visible if entry.symbol.module == (module or visibility.module)]
        return own if own or module else visible

    def lookup(self, name: tree.Word, visibility: Visibility, module: str | None = None) -> Entry[Meaning] | None:
        """Return the one entry that a name means, or None if it is unknown."""
        found = self.candidates(name.text, visibility, module) if name.text in self.entries else ()
        if len(found) > 1:
            choices = listing((f"`{entry.module}.{name.text}`" for entry in found), "or")
            raise mistake(f"`{name.text}` can mean several things. Write {choices}.", name.place)
        return found[0] if found else None

    def resolve(self, name: tree.Word, visibility: Visibility, module: str | None = None) -> Meaning | None:
        """Return what a name means and record its use, or return None if it is unknown."""
        entry = self.lookup(name, visibility, module)
        if entry is None:
            return None
        self.symbols.use(name, entry.symbol)
        return entry.meaning

    def visible_names(self, visibility: Visibility) -> list[str]:
        return [name for name in self.entries if self.candidates(name, visibility)]

    def hint(self, name: str, visibility: Visibility, *other_names: str) -> str:
        """Return advice for an unknown name, as a sentence with a leading space, or else nothing."""
        if hidden := [entry.module for entry in self.entries.get(name, ()) if entry.module not in visibility.visible]:
            return hint_for_hidden(hidden[0])
        return suggestion(name, [*self.visible_names(visibility), *other_names])


def hint_for_hidden(owner: str) -> str:
    """Return advice for a name whose module is in play, but cannot be seen from the line."""
    return f" It belongs to `{owner}`: add `needs {owner}`, or put this line under `with {owner}:`."
