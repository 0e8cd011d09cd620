"""The errors that users see, and the places in their files that these point to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    """A position in a file; lines and columns count from 1."""

    file: str
    line: int
    column: int = 1
    text: str = ""
    cell: str = ""  # in a sheet: the heading of the column. The line is then the row, and the text the cell's

    def __str__(self) -> str:
        return (
            f"{self.file}, row {self.line}, column {self.cell}"
            if self.cell
            else f"{self.file}:{self.line}:{self.column}"
        )

    def blamed_by(self, message: str) -> Place:
        """In a sheet, the cell of this row whose column the message names in `backticks`."""
        named = message.split("`")[1::2]
        return Place(self.file, self.line, cell=named[0]) if self.cell and named else self

    def excerpt(self) -> str:
        """The line itself, with a mark under the column."""
        start = max(0, self.column - 100)
        shown = "".join(c if c.isprintable() else " " for c in self.text[start : start + 200])
        return f"    {shown}\n    {' ' * (self.column - 1 - start)}^"


@dataclass(frozen=True, slots=True)
class Problem:
    """One mistake: what it is, where, and the other lines that have a part in it."""

    message: str
    place: Place | None = None
    related: tuple[Place, ...] = ()

    def __str__(self) -> str:
        lines = [self.message if self.place is None else f"{self.place}: {self.message}"]
        if self.place is not None and self.place.text:
            lines.append(self.place.excerpt())
        for other in self.related:
            lines.append(f"  see {other}")
            if other.text:
                lines.append(other.excerpt())
        return "\n".join(lines)


class TilewrightError(Exception):
    """The base of every error that tilewright raises for bad input."""

    _line: int | None = None  # of the file, where a record has many
    _record_id: str | None = None  # if the record could not be read to its end


class RulesError(TilewrightError):
    """The rules do not load, or one of them failed during a game."""

    _move_number: int | None = None  # of the record's move at which it failed

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def mistake(message: str, place: Place | None = None, *related: Place) -> RulesError:
    return RulesError(Problem(message, place, related))


@contextmanager
def within_depth() -> Iterator[None]:
    try:
        yield
    except (RecursionError, SyntaxError, MemoryError):  # Python's parser raises the last two for deep nesting
        raise mistake("These rules use each other too deeply to be compiled. Shorten the longest chain.") from None


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a move is illegal: the condition's name, a sentence for the player, and the condition's source line."""

    rule: str
    message: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.message} [{self.rule}]"


class IllegalMove(TilewrightError):
    """The move was refused, and the game is unchanged. `number` counts the game's or the record's moves from 1."""

    def __init__(self, move: str, number: int, refusal: Refusal, what: str = "move") -> None:
        super().__init__(move, number, refusal, what)
        self._what = what
        self.move = move
        self.number = number
        self.refusal = refusal

    def __str__(self) -> str:
        return f"{self._what} {self.number} ({shortened(self.move)}): {self.refusal}"


class RecordError(TilewrightError):
    """The record is not a valid record."""


class UsageError(TilewrightError, ValueError):
    """A function was called with a value that it cannot take."""


def shortened(text: str, length: int = 80) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the closest known name; or nothing."""
    from difflib import get_close_matches

    spelt = {other.lower(): other for other in sorted(known)}
    close = get_close_matches(name.lower()[:100], spelt, n=1)
    return f" Did you mean `{spelt[close[0]]}`?" if close else ""


def listing(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Words joined as in a sentence."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
