"""The errors that users see, and the places in their files that these point to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Place:
    """A position in a file. Lines and columns count from 1."""

    file: str
    line: int
    column: int = 1
    text: str = ""
    cell: str = ""  # In a sheet, this is the column's heading. `line` is then the row, and `text` is the cell's.

    def __str__(self) -> str:
        return (
            f"{self.file}, row {self.line}, column {self.cell}"
            if self.cell
            else f"{self.file}:{self.line}:{self.column}"
        )

    def in_column(self, heading: str | None) -> Place:
        """Return the cell of the same row under a heading. Without a heading, or outside a sheet, nothing changes."""
        return Place(self.file, self.line, cell=heading) if self.cell and heading else self

    def excerpt(self) -> str:
        """Return the line itself, with a mark under the column."""
        start = max(0, self.column - 100)
        shown = "".join(c if c.isprintable() else " " for c in self.text[start : start + 200])
        return f"    {shown}\n    {' ' * (self.column - 1 - start)}^"


class SentencePart(NamedTuple):
    """A piece of a sentence, and what it refers to."""

    text: str
    seat: int = 0  # If the piece names a seat, this is the seat, counted from 1.
    quoted: str | None = None  # If the piece is a name that a rule quotes in backticks, this is the name.

    @property
    def is_plain(self) -> bool:
        """Whether the piece refers to nothing."""
        return not self.seat and self.quoted is None


class Sentence(NamedTuple):
    """A message in pieces, so that what it refers to can be found without searching its text."""

    parts: tuple[SentencePart, ...] = ()

    def __str__(self) -> str:
        return "".join(part.text for part in self.parts)

    def seats(self) -> list[int]:
        """Return the seats that the sentence names, in order."""
        return [part.seat for part in self.parts if part.seat]

    def first_quoted(self) -> str | None:
        """Return the first name that the sentence quotes, if it quotes one."""
        return next((part.quoted for part in self.parts if part.quoted is not None), None)

    def with_names(self, names: Sequence[str]) -> str:
        """Write the sentence with the players' names in place of their seats."""
        return "".join(names[part.seat - 1] if 0 < part.seat <= len(names) else part.text for part in self.parts)


def sentence_of(*pieces: str | Sentence) -> Sentence:
    """Join texts and sentences. Plain texts that follow each other become one part."""
    joined: list[SentencePart] = []
    for piece in pieces:
        for part in [SentencePart(piece)] if isinstance(piece, str) else piece.parts:
            if joined and joined[-1].is_plain and part.is_plain:
                joined[-1] = SentencePart(joined[-1].text + part.text)
            elif part.text:
                joined.append(part)
    return Sentence(tuple(joined))


def seat_name(seat: int) -> Sentence:
    """Return a seat as messages write it, such as `p1`."""
    return Sentence((SentencePart(f"p{seat}", seat=max(seat, 0)),))


@dataclass(frozen=True, slots=True)
class Problem:
    """One mistake: what it is, where, and the other lines that have a part in it."""

    message: str
    place: Place | None = None
    related: tuple[Place, ...] = ()
    sentence: Sentence | None = field(default=None, compare=False, repr=False)  # This is the message in pieces.

    def __str__(self) -> str:
        lines = [self.message if self.place is None else f"{self.place}: {self.message}"]
        if self.place is not None and self.place.text:
            lines.append(self.place.excerpt())
        for other in self.related:
            lines.append(f"  see {other}")
            if other.text:
                lines.append(other.excerpt())
        return "\n".join(lines)


def in_line_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """Sort problems by file and line. Those without a place come first."""
    return tuple(sorted(problems, key=lambda p: (p.place.file, p.place.line) if p.place else ("", 0)))


class TilewrightError(Exception):
    """The base of every error that tilewright raises for bad input."""

    _line: int | None = None  # This is the line at fault, if the record takes up several lines of its file.
    _record_id: str | int | None = None  # This is the id of a record that could not be read to its end.


class RulesError(TilewrightError):
    """The rules do not load, or one of them failed during a game.

    `problems` holds each mistake with its `message` and its `place` in a rules file.
    """

    _move_number: int | None = None  # This is the number of the record's move at which a rule failed.

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def mistake(message: str, place: Place | None = None, *related: Place) -> RulesError:
    """Make the error for one mistake in the rules. `related` are other lines that have a part in it."""
    return RulesError(Problem(message, place, related))


@contextmanager
def within_depth() -> Iterator[None]:
    """Report rules that nest too deeply for Python as a mistake in the rules."""
    try:
        yield
    except (RecursionError, SyntaxError, MemoryError):  # Python's parser raises the last two for deep nesting.
        raise mistake("These rules use each other too deeply to be compiled. Shorten the longest chain.") from None


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a move is illegal.

    `rule` is the name of the condition that refused the move, and `message` is a sentence for the player. `file` and
    `line` say where the condition is written. They are None if the engine itself refused the move.
    """

    rule: str
    message: str
    file: str | None = None
    line: int | None = None
    _sentence: Sentence | None = field(default=None, compare=False, repr=False)  # This is the message in pieces.

    def __str__(self) -> str:
        return f"{self.message} [{self.rule}]"


def refusal_saying(rule: str, sentence: Sentence, source: Place | None = None) -> Refusal:
    """Make a refusal that keeps the pieces of its message."""
    return Refusal(rule, str(sentence), source.file if source else None, source.line if source else None, sentence)


class IllegalMove(TilewrightError):
    """A move was refused, and the game is unchanged.

    `move` is the move's text, and `refusal` says why. `number` counts the moves of the game or the record from 1.
    """

    def __init__(self, move: str, number: int, refusal: Refusal, is_setup_line: bool = False) -> None:
        super().__init__(move, number, refusal, is_setup_line)
        self._is_setup_line = is_setup_line
        self.move = move
        self.number = number
        self.refusal = refusal

    def __str__(self) -> str:
        what = "setup line" if self._is_setup_line else "move"
        return f"{what} {self.number} ({shortened(self.move)}): {self.refusal}"


class RecordError(TilewrightError):
    """A record is not valid, or its file cannot be read."""


class UsageError(TilewrightError, ValueError):
    """A function was called with a value that it cannot take."""


def shortened(text: str, length: int = 80) -> str:
    """Cut a text to a length, ending it with three dots if something is left out."""
    return text if len(text) <= length else text[: length - 3] + "..."


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the closest known name, with a space before it. If none is close, it is empty."""
    from difflib import get_close_matches

    spelt = {other.lower(): other for other in sorted(known)}
    close = get_close_matches(name.lower()[:100], spelt, n=1)
    return f" Did you mean `{spelt[close[0]]}`?" if close else ""


def listing(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Join words as a sentence does, as in "a, b and c". Those beyond `most` are only counted."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
