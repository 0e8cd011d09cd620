"""The base classes of the syntax tree, and its leaves."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from typing import TypeVar, dataclass_transform

from tilewright._compiler.syntax.span import Span
from tilewright._errors import Place

_Class = TypeVar("_Class")


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def node_class(cls: type[_Class]) -> type[_Class]:
    """Make a class a node. Nodes compare by identity, and nothing may change one that the parser has returned."""
    return dataclass(slots=True, eq=False, repr=False)(cls)


@dataclass(frozen=True, slots=True)
class Comment:
    """A comment. Its text is as it was written, from the `#` on."""

    span: Span
    text: str
    is_on_own_line: bool


@node_class
class Node:
    """Any piece of a rules file."""

    span: Span
    comments: tuple[Comment, ...] = field(default=(), kw_only=True)

    @property
    def place(self) -> Place:
        """The place where the node starts, at which a message about it points."""
        return self.span.start

    def _content_fields(self) -> list[str]:
        """Return the names of the fields that hold what is written."""
        return [each.name for each in fields(self) if each.name != "span" and not each.kw_only]

    def children(self) -> Iterator[Node]:
        for name in self._content_fields():
            value = getattr(self, name)
            yield from (item for item in (value if isinstance(value, tuple) else (value,)) if isinstance(item, Node))

    def walk(self) -> Iterator[Node]:
        """Yield this node and all nodes within it, each before its children."""
        yield self
        for child in self.children():
            yield from child.walk()

    def __repr__(self) -> str:
        """Show what is written but not where, so that two nodes that are written alike look the same."""
        content = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._content_fields())
        return f"{type(self).__name__}({content})"


@node_class
class Line(Node):
    """A node that can start a line. The comments above it and beside it belong to it."""


@node_class
class Declaration(Line):
    """A line at the top level of a file or of a `with` block. `rules_hash` is made of the fingerprints."""

    fingerprint: str = field(default="", kw_only=True)


@node_class
class Word(Node):
    """A leaf of the tree."""

    text: str


@node_class
class Name(Word):
    """A name. The id of a tile may be written in double quotes, which are not part of its text."""


@node_class
class String(Word):
    """A text in double quotes, which are not part of `text`."""

    def holes(self, pattern: re.Pattern[str]) -> Iterator[RawText]:
        """Yield the first group of each match of a pattern, such as what stands in {braces}, with its span."""
        for hole in pattern.finditer(self.text):
            place = replace(self.place, column=self.place.column + 1 + hole.start(1))
            yield RawText(Span.of_text(place, hole[1]), hole[1])


@node_class
class Integer(Word):
    """A whole number, with its sign if it has one."""

    @property
    def value(self) -> int:
        return int(self.text)


@node_class
class Keyword(Word):
    """A keyword or an operator, where the grammar offers a choice of several."""


@node_class
class RawText(Word):
    """A text that the grammar does not look into, such as a move in an example or the cell of a sheet."""

    def split(self, sign: str) -> list[RawText]:
        """Return what stands between the signs."""
        pieces, offset = [], 0
        for text in self.text.split(sign):
            pieces.append(self.piece(offset, text))
            offset += len(text) + len(sign)
        return pieces

    def piece(self, offset: int, text: str) -> RawText:
        """Return the node for a text that stands at an offset in this one, without the spaces around it."""
        place = replace(self.place, column=self.place.column + offset + len(text) - len(text.lstrip()))
        return RawText(Span.of_text(place, text.strip()), text.strip())


@node_class
class Path(Node):
    """A dotted name of a rule or of its part, such as `wood_value.tiles`."""

    names: tuple[Name, ...]

    @property
    def text(self) -> str:
        return ".".join(name.text for name in self.names)

    @property
    def last(self) -> Name:
        return self.names[-1]

    def without_last(self) -> Path:
        return Path(self.span, self.names[:-1])


def implied_name(text: str, node: Node) -> Name:
    """Return a name that is not written, such as the `count` of a tile. It has an empty span at the node's start."""
    return Name(Span.of_text(node.place, ""), text)
