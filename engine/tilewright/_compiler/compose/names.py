"""Name lookup. A module sees its own names first, then those of the game and of what it needs or uses."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from tilewright._compiler.compose.modules import Visibility
from tilewright._compiler.syntax.node import Node
from tilewright._errors import Place, Problem, RulesError, listing, mistake, suggestion

T = TypeVar("T")
_MAX_MISTAKES = 100


class AlreadyReported(Exception):
    """Something that this line uses has a mistake of its own."""


class TooManyMistakes(RulesError):
    """Looking for more would only take long."""


class Report:
    """Collects mistakes, so that one run shows them all."""

    def __init__(self) -> None:
        self.problems: dict[Problem, None] = {}
        self.warnings: list[Problem] = []

    @contextmanager
    def going_on(self) -> Iterator[None]:
        try:
            yield
        except TooManyMistakes:
            raise
        except RulesError as error:
            self.problems.update(dict.fromkeys(error.problems))
            if len(self.problems) >= _MAX_MISTAKES:
                raise TooManyMistakes(*self.in_order()) from None
        except AlreadyReported:
            pass

    def stop_if_any(self) -> None:
        if self.problems:
            raise RulesError(*self.in_order())

    def in_order(self) -> list[Problem]:
        return sorted(self.problems, key=lambda p: (p.place.file, p.place.line) if p.place else ("", 0))


@dataclass(frozen=True, slots=True)
class Entry(Generic[T]):
    module: str
    place: Place
    thing: T


class Names(Generic[T]):
    def __init__(self) -> None:
        self.entries: dict[str, list[Entry[T]]] = {}

    def __iter__(self) -> Iterator[T]:
        return (entry.thing for entries in self.entries.values() for entry in entries)

    def add(self, name: Node, home: Visibility, thing: T) -> T:
        entries = self.entries.setdefault(name.text, [])
        for entry in entries:
            if entry.module == home.module:
                raise mistake(f"`{name.text}` is declared twice. Rename one of them.", name.place, entry.place)
        entries.append(Entry(home.module, name.place, thing))
        return thing

    def candidates(self, name: str, home: Visibility, module: str | None = None) -> list[Entry[T]]:
        visible = [entry for entry in self.entries.get(name, ()) if entry.module in home.visible]
        own = [entry for entry in visible if entry.module == (module or home.module)]
        return own if own or module else visible

    def find(self, name: Node, home: Visibility, module: str | None = None) -> T | None:
        found = self.candidates(name.text, home, module)
        if len(found) > 1:
            choices = listing((f"`{entry.module}.{name.text}`" for entry in found), "or")
            raise mistake(f"`{name.text}` can mean several things. Write {choices}.", name.place)
        return found[0].thing if found else None

    def get(self, name: Node, home: Visibility, what: str) -> T:
        thing = self.find(name, home)
        if thing is None:
            raise mistake(f"There is no {what} called `{name.text}`.{self.hint(name.text, home)}", name.place)
        return thing

    def visible(self, home: Visibility) -> list[str]:
        return [name for name in self.entries if self.candidates(name, home)]

    def hint(self, name: str, home: Visibility, *others: str) -> str:
        if hidden := [entry.module for entry in self.entries.get(name, ()) if entry.module not in home.visible]:
            owner = hidden[0]
            return f" It belongs to `{owner}`: add `needs {owner}`, or put this line under `with {owner}:`."
        return suggestion(name, [*self.visible(home), *others])
