"""The nodes of a file as a whole: its header, what it says about itself, and how it has sheets read."""

from __future__ import annotations

from dataclasses import field

from tilewright._compiler.syntax.tree.base import Declaration, Integer, Line, Name, Node, String, node_class
from tilewright._compiler.syntax.tree.broken import BrokenLine
from tilewright._compiler.syntax.tree.expressions import When
from tilewright._errors import Problem


@node_class
class Header(Line):
    """Any first line of a game, a variant or a library."""

    name: Name


@node_class
class GameHeader(Header):
    """`game NAME for FEWEST to MOST players`."""

    fewest: Integer
    most: Integer | None

    @property
    def players(self) -> tuple[int, int]:
        return self.fewest.value, (self.most or self.fewest).value


@node_class
class VariantHeader(Header):
    """`variant NAME for GAME`."""

    game: Name


@node_class
class LibraryHeader(Header):
    """`library NAME for GAME`."""

    game: Name


@node_class
class File(Node):
    """A whole file. It owns the comments that no line follows.

    A file is not `is_readable` if its header is broken, or if the parser has given up after too many syntax errors.
    In the second case it has no declarations.
    """

    header: GameHeader | VariantHeader | LibraryHeader | None
    declarations: tuple[Declaration, ...]
    lines: tuple[str, ...] = field(default=(), kw_only=True)  # Spans count the columns of these.
    problems: tuple[Problem, ...] = field(default=(), kw_only=True)  # These are the syntax errors, in line order.
    is_readable: bool = field(default=True, kw_only=True)

    def text_of(self, node: Node) -> str:
        """Return the source text of a node of this file."""
        start, end_line, end_column = node.span
        *whole, last = self.lines[start.line - 1 : end_line]
        return "\n".join([*whole, last[: end_column - 1]])[start.column - 1 :]


@node_class
class Description(Declaration):
    """A sentence on a line of its own describes its game or variant."""

    sentence: String


@node_class
class Reading(Declaration):
    """`reading "SENTENCE" when ...` says how an unclear rule is read."""

    sentence: String
    when: When | None


@node_class
class Language(Declaration):
    """`language VERSION`."""

    version: Integer


@node_class
class Relation(Declaration):
    """Any line that says how a module stands to others."""

    modules: tuple[Name, ...]


@node_class
class Needs(Relation):
    """`needs MODULES`."""


@node_class
class Uses(Relation):
    """`uses MODULES`."""


@node_class
class Conflicts(Relation):
    """`conflicts with MODULES`."""


@node_class
class Include(Declaration):
    """`include "FILE"`, or `include PARAMETER`."""

    file: String | Name


@node_class
class With(Declaration):
    """`with MODULES:` holds declarations that count only if all those modules are in play."""

    modules: tuple[Name, ...]
    declarations: tuple[Declaration, ...]


@node_class
class Spelling(Declaration):
    """`spelling KIND: SPELLINGS`."""

    name: Name
    spellings: tuple[Name, ...]


@node_class
class Heading(Declaration):
    """`heading COLUMN: HEADINGS`."""

    column: Name
    headings: tuple[Name, ...]


@node_class
class SheetLine(Line):
    """`COLUMN is WORDS: "TEMPLATE"` is a line of a `sheet of positions`."""

    column: Name
    words: tuple[Name, ...]
    template: String


@node_class
class PositionSheet(Declaration):
    """`sheet of positions:` with its lines."""

    lines: tuple[SheetLine | BrokenLine, ...]


@node_class
class PositionColumns(Declaration):
    """`sheet of positions needs COLUMNS`."""

    columns: tuple[Name, ...]
