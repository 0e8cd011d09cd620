"""What ties compiled rules to the lines that they came from, for error messages, explanations and the lab."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from tilewright._errors import Place
from tilewright._program.types import Type

CounterKind = Literal["action", "payment", "add", "replace", "drop", "step", "handler"]


@dataclass(frozen=True, slots=True)
class Origin:
    """A line of a named rule, with the game or variant that wrote the line."""

    rule: str
    module: str
    place: Place


@dataclass(frozen=True, slots=True)
class RuleCounter:
    """Something whose uses the lab counts: an action, a payment, or a line by which a variant changes the game."""

    kind: CounterKind
    origin: Origin


@dataclass(frozen=True, slots=True)
class Location:
    """A line at which a running rule can fail."""

    place: Place
    message: str = ""  # If this is empty, the kind of failure decides the message.
    related: tuple[Place, ...] = ()  # These are other lines that have a part in the failure.


@dataclass(frozen=True, slots=True)
class Note:
    """Something that a trace reports: a term of a sum, a payment, or a sentence with values to fill in."""

    origin: Origin
    texts: tuple[str, ...] = ()  # These are the pieces of the sentence around its holes.
    holes: tuple[Type | None, ...] = ()  # These are the types of the values that go between the texts.
    instead_of: Origin | None = None  # This is the line that a variant replaced with this one.
    dropped: bool = False  # This is true if a variant dropped the line.
