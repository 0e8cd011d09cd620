"""Finds and reads the files that a selection names, and everything that these bring in."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from tilewright._common.text import decode
from tilewright._compiler.compose.sheet_tiles import headings_of, tiles_of
from tilewright._compiler.syntax.node import Node
from tilewright._compiler.syntax.parser import parse_file
from tilewright._errors import Place, Problem, RulesError, listing, mistake, suggestion
from tilewright._plugins import Catalogue
from tilewright._selection import SHEET_SUFFIXES, Selection, beneath
from tilewright._spreadsheets.tables import read_sheet

LANGUAGE_VERSION = 1
LARGEST_FILE = 1_000_000
MAX_FILES, MAX_RULES_BYTES = 500, 2_000_000


@dataclass(frozen=True, slots=True)
class Visibility:
    """The module in which a line stands, and those whose names it may use."""

    module: str
    visible: frozenset[str]


@dataclass(frozen=True, slots=True, eq=False)
class Declaration:
    node: Node
    home: Visibility


@dataclass(slots=True, eq=False)
class Module:
    """A game, a variant or a library."""

    header: Node
    body: Node
    path: Path
    is_loose: bool = False  # named by its path, not offered by a plugin

    @property
    def item(self) -> str | Path:
        """What names it in a rules string."""
        return self.path if self.is_loose else self.name

    @property
    def name(self) -> str:
        return self.header[0].text

    @property
    def game(self) -> str:
        return self.name if self.header.kind == "game" else self.header[1].text

    def named_by(self, *kinds: str) -> list[Node]:
        return [name for line in self.body if line.kind in kinds for name in line[0]]


@dataclass(slots=True)
class Composition:
    modules: dict[str, Module]  # the game first, then by name
    selection: Selection
    sources: Mapping[str, bytes]  # these stand in for the files on disk
    declarations: list[Declaration] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)  # all that was read, by its path
    warnings: list[Problem] = field(default_factory=list)
    rules_bytes: int = 0

    @property
    def game(self) -> Module:
        return next(iter(self.modules.values()))

    def of_kind(self, *kinds: str) -> list[Declaration]:
        return [line for line in self.declarations if line.node.kind in kinds]

    def read(self, path: Path, place: Place | None = None) -> bytes:
        if len(self.files) >= MAX_FILES:
            raise mistake(f"With {path.name}, the rules have more than {MAX_FILES} files. Join some.", place)
        if str(path) in self.sources:
            return self.files.setdefault(str(path), self.sources[str(path)])
        try:
            if path.exists() and not path.is_file():
                raise mistake(f"{path} is not a file.", place)
            with path.open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise mistake(f"Cannot read {path}: {error.strerror}.", place) from None
        if len(data) > LARGEST_FILE:
            raise mistake(f"{path} has more than {LARGEST_FILE:,} bytes. Split it with `include`.", place)
        self.files[str(path)] = data
        return data

    def parse(self, path: Path, place: Place | None = None) -> Node:
        data = self.read(path, place)
        self.rules_bytes += len(data)
        if self.rules_bytes > MAX_RULES_BYTES:
            raise mistake(f"With {path.name}, the rules have more than {MAX_RULES_BYTES:,} bytes in all.", place)
        return parse_file(decode(data), str(path))


def compose(
    selection: Selection, catalogue: Catalogue, complete: bool = False, sources: Mapping[str, bytes] | None = None
) -> Composition:
    """With `complete`, the game and the prerequisites are brought in rather than asked for."""
    return _Composer(Composition({}, selection, {**selection.sources(), **(sources or {})}), catalogue, complete).run()


def read_module(composition: Composition, path: Path) -> Module:
    header, body = composition.parse(path)
    if not header:
        raise mistake("A rules file starts with a line such as `variant NAME for GAME`.", Place(str(path), 1))
    if not header[0].text.islower():
        raise mistake(f"Write this name in small letters: `{header[0].text.lower()}`.", header[0].place)
    for line in body:
        if line.kind == "language" and not 1 <= line[0].integer() <= LANGUAGE_VERSION:
            known = f"This tilewright reads language {LANGUAGE_VERSION}"
            raise mistake(f"{known}; upgrade it to use this file.", line.place)
    return Module(header, body, path)


class _Composer:
    def __init__(self, result: Composition, catalogue: Catalogue, complete: bool) -> None:
        self.result = result
        self.modules = self.result.modules
        self.catalogue = catalogue
        self.complete = complete
        self.game: str | None = None

    def run(self) -> Composition:
        selection = self.result.selection
        for path in selection.files:
            self.add(replace(read_module(self.result, path), is_loose=True))
        names = [*selection.names, *(module for module, _, _ in selection.settings)]
        games = {name for name in names if name in self.catalogue.games()}
        games |= {module.name for module in self.modules.values() if module.header.kind == "game"}
        if len(games) > 1:
            raise mistake(f"The rules name {len(games)} games, {listing(sorted(games))}. Keep one.")
        self.game = min(games, default=None)
        for name in names:
            self.bring(name)
        if self.game is None:
            self.bring_game()
        self.check_relations()

        ordered = sorted(self.modules.values(), key=lambda module: (module.name != self.game, module.name))
        self.result.modules = {module.name: module for module in ordered}
        for module in ordered:
            home = Visibility(module.name, self.visible_from([module.name, module.game]))
            for line in self.flatten(module.body, home, (module.path,)):
                self.result.declarations.append(line)  # at once, as a sheet goes by the headings above it
        self.require_functions()
        return self.result

    def require_functions(self) -> None:
        known = self.catalogue.functions.keys() | dict(self.result.selection.functions)
        for name in (line.node[0] for line in self.result.of_kind("function")):
            if name.text not in known:
                hint = suggestion(name.text, known) or " Install the plugin that has it, or in Python give `functions`."
                raise mistake(
                    " ".join([f"No plugin offers a function `{name.text}`.{hint}", *self.catalogue.broken]), name.place
                )

    def bring_game(self) -> None:
        if not self.modules:
            raise mistake("The rules name no game. `tilewright list` shows what is installed.")
        module = next(iter(self.modules.values()))
        if not self.complete:
            raise mistake(f"`{module.name}` is not a game. Name its game too: `{module.game}+...`.")
        self.game = module.game
        self.bring(module.game, module.header[1].place, module)

    def add(self, module: Module) -> None:
        if twin := self.modules.get(module.name):
            message = f"Two files are called `{module.name}`. Rename one, or leave it out."
            raise mistake(message, module.header[0].place, twin.header[0].place)
        self.modules[module.name] = module

    def bring(self, name: str, place: Place | None = None, wanted_by: Module | None = None) -> None:
        """What a loose file wants may be installed, or lie beside it."""
        if name in self.modules:
            return
        if offer := self.catalogue.named(name, self.game):
            self.add(read_module(self.result, offer.path))
            return
        beside = wanted_by.path.with_name(f"{name}.rules") if wanted_by and wanted_by.is_loose else None
        if beside is None or not (str(beside) in self.result.sources or os.path.isfile(beside)):  # noqa: PTH113
            raise mistake(self.catalogue.why_unknown(name, self.game, self.modules), place)
        _beneath(beside.parent, beside.name, place)
        module = replace(read_module(self.result, beside), is_loose=True)
        if module.name != name:
            raise mistake(f"{beside.name} holds `{module.name}`, not `{name}`. Rename one of them.", place)
        self.add(module)

    def check_relations(self) -> None:
        seen: set[str] = set()
        while fresh := sorted(self.modules.keys() - seen):
            seen.update(fresh)
            for module in [self.modules[name] for name in fresh]:
                if module.game != self.game:
                    hint = suggestion(module.game, [self.game or ""]) or " Leave it out."
                    message = f"`{module.name}` is for {module.game}, not for {self.game}.{hint}"
                    raise mistake(message, module.header[1].place)
                for name in module.named_by("uses", *(["needs"] if self.complete else [])):
                    self.bring(name.text, name.place, module)
        problems = [problem for module in self.modules.values() for problem in self.unmet(module)]
        if problems:
            raise RulesError(*problems)

    def unmet(self, module: Module) -> Iterator[Problem]:
        for name in module.named_by("needs"):
            if name.text not in self.modules:
                known = [offer.name for offer in self.catalogue.offers]
                hint = "" if name.text in known else suggestion(name.text, known)
                advice = hint or f" Add `+{name.text}` to the rules."
                yield Problem(f"`{module.name}` needs `{name.text}`.{advice}", name.place)
        for name in module.named_by("conflicts"):
            if name.text in self.modules:
                yield Problem(f"`{module.name}` conflicts with `{name.text}`. Leave one of them out.", name.place)

    def visible_from(self, names: list[str]) -> frozenset[str]:
        visible = set(names)
        pending = list(names)
        while pending:
            found = {name.text for name in self.modules[pending.pop()].named_by("needs", "uses")} - visible
            visible |= found
            pending += found
        return frozenset(visible)

    def flatten(self, body: Node, home: Visibility, files: tuple[Path, ...]) -> Iterator[Declaration]:
        """The declarations that count, with included files and `with` blocks in their place."""
        for node in body:
            if node.kind == "with":
                names = [name.text for name in node[0]]
                self.warn_if_misspelt(node[0])
                if all(name in self.modules for name in names):
                    inner = Visibility(home.module, home.visible | self.visible_from(names))
                    yield from self.flatten(node[1], inner, files)
            elif node.kind == "include":
                yield from self.include(node[0], home, files)
            elif node.kind in ("needs", "uses", "conflicts") and body is not self.modules[home.module].body:
                raise mistake(f"`{node.kind}` belongs at the top level of a variant's own file.", node.place)
            else:
                yield Declaration(node, home)

    def warn_if_misspelt(self, names: Node) -> None:
        known = {*self.modules, *(offer.name for offer in self.catalogue.offers)}
        for name in names:
            if name.text not in known:
                message = f"No variant `{name.text}` is installed, so these lines do not count."
                self.result.warnings.append(Problem(message + suggestion(name.text, known), name.place))

    def include(self, name: Node, home: Visibility, files: tuple[Path, ...]) -> Iterator[Declaration]:
        path = self.file_of(name, home, files[-1].parent)
        if str(path) in self.result.files:
            raise mistake(f"{path.name} is part of the rules already. Include it only once.", name.place)
        if path.suffix.lower() in SHEET_SUFFIXES:
            headings = headings_of(line.node for line in self.result.declarations)
            sheet = read_sheet(self.result.read(path, name.place), path, ["id"], headings)
            yield from (Declaration(tile, home) for tile in tiles_of(sheet))
            return
        header, body = self.result.parse(path, name.place)
        if header:
            message = f"{path.name} is a {header.kind} of its own. Write `uses {header[0].text}` to bring it in."
            raise mistake(message, name.place)
        yield from self.flatten(body, home, (*files, path))

    def file_of(self, name: Node, home: Visibility, folder: Path) -> Path:
        """The file that is named, or that a parameter names."""
        if name.kind == "NAME":
            module = self.modules[home.module]
            files = {
                line[0].text: line[1] for line in module.body if line.kind == "parameter" and line[1].kind == "STRING"
            }
            if name.text not in files:
                advice = suggestion(name.text, files) or " Put a file's name in double quotes."
                raise mistake(f"No parameter `{name.text}` names a file.{advice}", name.place)
            for owner, parameter, value in self.result.selection.settings:
                if (owner, parameter) == (module.name, name.text.lower()) and isinstance(value, Path):
                    return value
            name, folder = files[name.text], module.path.parent
        return _beneath(folder, name.text, name.place)


def _beneath(folder: Path, name: str, place: Place | None) -> Path:
    """The file that a rules file names, if it is in that file's folder wherever links lead."""
    path = beneath(folder, name, place)
    if path is None:
        raise mistake("A rules file may include only files beneath its own folder.", place)
    return path
