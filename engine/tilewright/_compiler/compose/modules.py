"""A composition holds the modules that are in play, and all their declarations."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Literal, TypeVar

from tilewright._compiler.compose.report import Report
from tilewright._compiler.syntax import tree
from tilewright._selection import Selection
from tilewright._spreadsheets.cells import folded

NodeType_co = TypeVar("NodeType_co", bound=tree.Declaration, covariant=True)
ModuleKind = Literal["game", "variant", "library"]


@dataclass(frozen=True, slots=True)
class Visibility:
    """The module in which a line stands, and the modules whose names it may use."""

    module: str
    visible: frozenset[str]


@dataclass(frozen=True, slots=True, eq=False)
class Declared(Generic[NodeType_co]):
    """A declaration, with the names that it can see."""

    node: NodeType_co
    visibility: Visibility

    @property
    def module(self) -> str:
        return self.visibility.module


def kind_of(header: tree.Header) -> ModuleKind:
    if isinstance(header, tree.GameHeader):
        return "game"
    return "variant" if isinstance(header, tree.VariantHeader) else "library"


@dataclass(frozen=True, slots=True, eq=False)
class Module:
    """A game, a variant or a library."""

    header: tree.GameHeader | tree.VariantHeader | tree.LibraryHeader
    file: tree.File
    path: Path
    is_loose: bool = False  # A loose module is named by its path, and is not offered by a plugin.

    @property
    def rules_item(self) -> str | Path:
        """The item that names this module in a rules string."""
        return self.path if self.is_loose else self.name

    @property
    def name(self) -> str:
        return self.header.name.text

    @property
    def game(self) -> tree.Name:
        """The name of the game that the module is, or is for."""
        return self.header.name if isinstance(self.header, tree.GameHeader) else self.header.game

    def top_level(self, cls: type[NodeType_co]) -> list[NodeType_co]:
        """Return the declarations of a class that stand in the module's own file, outside any `with` block."""
        return [node for node in self.file.declarations if isinstance(node, cls)]

    def related(self, *relations: type[tree.Relation]) -> list[tree.Name]:
        """Return the modules that this one names in lines of these classes, such as `tree.Needs`."""
        return [name for line in self.top_level(tree.Relation) if isinstance(line, relations) for name in line.modules]


@dataclass(slots=True)
class Composition:
    """The result of composing. Its report holds the syntax errors, to which the later stages add their mistakes."""

    selection: Selection
    report: Report
    files: dict[str, bytes]  # This holds all that was read, by its path.
    trees: dict[str, tree.File]  # This holds the tree of each rules file, by its path.
    modules: dict[str, Module] = field(default_factory=dict)  # The game comes first, and the others follow by name.
    # Included files and the `with` blocks that count are spliced into the declarations.
    declarations: list[Declared[tree.Declaration]] = field(default_factory=list)
    splices: list[Declared[tree.Include | tree.With]] = field(default_factory=list)

    @property
    def game(self) -> Module:
        return next(iter(self.modules.values()))

    @property
    def game_header(self) -> tree.GameHeader:
        assert isinstance(self.game.header, tree.GameHeader)
        return self.game.header

    @property
    def game_visibility(self) -> Visibility:
        """The game sees only its own names."""
        return Visibility(self.game.name, frozenset([self.game.name]))

    def full_visibility(self, module: str) -> Visibility:
        """Return the visibility of a line in `module` that sees every module."""
        return Visibility(module, frozenset(self.modules))

    def all_of(self, *classes: type[NodeType_co]) -> list[Declared[NodeType_co]]:
        """Return the declarations of these classes, by module and then by line."""
        return [line for line in self.declarations if isinstance(line.node, classes)]  # type: ignore[misc]

    def headings(self) -> dict[str, str]:
        """Return the column of a sheet for each other heading that it may have."""
        lines = (line.node for line in self.all_of(tree.Heading))
        return {folded(heading.text): line.column.text.lower() for line in lines for heading in line.headings}
