"""Finds the modules that a selection names, and everything that these bring in."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tilewright._compiler.compose.files import FileReader
from tilewright._compiler.compose.modules import Composition, Declared, Module, Visibility, kind_of
from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.sheet_rows import tiles_of
from tilewright._errors import Place, Problem, RulesError, in_line_order, listing, mistake, suggestion, within_depth
from tilewright._plugins import Catalogue
from tilewright._selection import SHEET_SUFFIXES, Selection, beneath
from tilewright._spreadsheets.tables import read_sheet

_RELATION_KEYWORDS = {tree.Needs: "needs", tree.Uses: "uses", tree.Conflicts: "conflicts"}


def compose(
    selection: Selection, catalogue: Catalogue, complete: bool = False, sources: Mapping[str, bytes] | None = None
) -> Composition:
    """Read all files of a selection. With `complete`, its game and prerequisites are brought in, not asked for.

    Syntax errors are not raised but noted in the composition's report, unless another mistake stops the work.
    """
    reader = FileReader({**selection.sources(), **(sources or {})})
    try:
        with within_depth():
            return _Composer(selection, reader, catalogue, complete).run()
    except RulesError as error:
        if not reader.report.problems:
            raise
        reader.report.add(error.problems)
        raise RulesError(*in_line_order(reader.report.problems)) from None


class _Composer:
    def __init__(self, selection: Selection, reader: FileReader, catalogue: Catalogue, complete: bool) -> None:
        self.selection = selection
        self.reader = reader
        self.catalogue = catalogue
        self.complete = complete
        self.missing = reader.report.missing
        self.result = Composition(selection, reader.report, reader.contents, reader.trees)
        self.modules: dict[str, Module] = {}
        self.game: str | None = None

    def run(self) -> Composition:
        for path in self.selection.files:
            self.add(self.reader.read_module(path, is_loose=True))
        names = [*self.selection.names, *(module for module, _, _ in self.selection.settings)]
        games = {name for name in names if name in self.catalogue.games()}
        games |= {module.name for module in self.modules.values() if isinstance(module.header, tree.GameHeader)}
        if len(games) > 1:
            raise mistake(f"The rules name {len(games)} games, {listing(sorted(games))}. Keep one.")
        self.game = min(games, default=None)
        for name in names:
            self.bring_in(name)
        if self.game is None:
            self.bring_in_game()
        self.follow_relations()

        ordered = sorted(self.modules.values(), key=lambda module: (module.name != self.game, module.name))
        self.result.modules = {module.name: module for module in ordered}
        for module in ordered:
            visibility = Visibility(module.name, self.visible_from([module.name, module.game.text]))
            self.splice(module.file.declarations, visibility, module.path.parent, is_top_level=True)
        self.require_functions()
        return self.result

    def add(self, module: Module) -> None:
        if twin := self.modules.get(module.name):
            message = f"Two files are called `{module.name}`. Rename one, or leave it out."
            raise mistake(message, module.header.name.place, twin.header.name.place)
        self.modules[module.name] = module

    def bring_in_game(self) -> None:
        if not self.modules:
            raise mistake("The rules name no game. `tilewright list` shows what is installed.")
        module = next(iter(self.modules.values()))
        if not self.complete:
            raise mistake(f"`{module.name}` is not a game. Name its game too: `{module.game.text}+...`.")
        self.game = module.game.text
        self.bring_in(self.game, module.game.place, module)

    def bring_in(self, name: str, place: Place | None = None, wanted_by: Module | None = None) -> None:
        """Read a module by its name. One that a loose file wants may be installed, or lie beside that file."""
        if name in self.modules:
            return
        if offer := self.catalogue.named(name, self.game):
            self.add(self.reader.read_module(offer.path))
            return
        beside = wanted_by.path.with_name(f"{name}.rules") if wanted_by and wanted_by.is_loose else None
        if beside is None or not (str(beside) in self.reader.sources or os.path.isfile(beside)):  # noqa: PTH113
            if name == self.game and (hint := suggestion(name, self.catalogue.games())):
                raise mistake(f"There is no game called `{name}`.{hint}", place)
            raise mistake(self.catalogue.why_unknown(name, self.game, self.modules), place)
        _file_beneath(beside.parent, beside.name, place)
        module = self.reader.read_module(beside, is_loose=True)
        if module.name != name:
            raise mistake(f"{beside.name} holds `{module.name}`, not `{name}`. Rename one of them.", place)
        self.add(module)

    def follow_relations(self) -> None:
        """Bring in what the modules use, and check what they need and what they conflict with."""
        followed = (tree.Uses, tree.Needs) if self.complete else (tree.Uses,)
        seen: set[str] = set()
        while fresh := sorted(self.modules.keys() - seen):
            seen.update(fresh)
            for module in [self.modules[name] for name in fresh]:
                if module.game.text != self.game:
                    hint = suggestion(module.game.text, [self.game or ""]) or " Leave it out."
                    message = f"`{module.name}` is for {module.game.text}, not for {self.game}.{hint}"
                    raise mistake(message, module.game.place)
                for name in module.related(*followed):
                    self.bring_in(name.text, name.place, module)
        if problems := [problem for module in self.modules.values() for problem in self.unmet_relations(module)]:
            raise RulesError(*problems)

    def unmet_relations(self, module: Module) -> Iterator[Problem]:
        for name in module.related(tree.Needs):
            if name.text not in self.modules and not self.missing.lacks_files:
                known = [offer.name for offer in self.catalogue.offers]
                hint = "" if name.text in known else suggestion(name.text, known)
                advice = hint or f" Add `+{name.text}` to the rules."
                yield Problem(f"`{module.name}` needs `{name.text}`.{advice}", name.place)
        for name in module.related(tree.Conflicts):
            if name.text in self.modules:
                yield Problem(f"`{module.name}` conflicts with `{name.text}`. Leave one of them out.", name.place)

    def visible_from(self, names: list[str]) -> frozenset[str]:
        """Return these modules and all that they need or use, directly or not."""
        visible = set(names)
        pending = list(names)
        while pending:
            related = {name.text for name in self.modules[pending.pop()].related(tree.Needs, tree.Uses)}
            found = (related & self.modules.keys()) - visible
            visible |= found
            pending += found
        return frozenset(visible)

    def splice(
        self, nodes: Iterable[tree.Declaration], visibility: Visibility, folder: Path, is_top_level: bool = False
    ) -> None:
        """Add declarations to the result, with included files and `with` blocks in their place."""
        for node in nodes:
            if isinstance(node, tree.With):
                self.result.splices.append(Declared(node, visibility))
                self.warn_if_misspelt(node.modules)
                names = [name.text for name in node.modules]
                if all(name in self.modules for name in names):
                    inner = Visibility(visibility.module, visibility.visible | self.visible_from(names))
                    self.splice(node.declarations, inner, folder)
            elif isinstance(node, tree.Include):
                self.result.splices.append(Declared(node, visibility))
                self.include(node.file, visibility, folder)
            elif isinstance(node, tree.Needs | tree.Uses | tree.Conflicts) and not is_top_level:
                keyword = _RELATION_KEYWORDS[type(node)]
                raise mistake(f"`{keyword}` belongs at the top level of a variant's own file.", node.place)
            else:
                self.result.declarations.append(Declared(node, visibility))

    def warn_if_misspelt(self, names: Iterable[tree.Name]) -> None:
        known = {*self.modules, *(offer.name for offer in self.catalogue.offers)}
        for name in names:
            if name.text not in known:
                message = f"No variant `{name.text}` is installed, so these lines do not count."
                self.result.report.warn(message + suggestion(name.text, known), name.place)

    def include(self, name: tree.String | tree.Name, visibility: Visibility, folder: Path) -> None:
        if isinstance(name, tree.String):
            path: Path | None = _file_beneath(folder, name.text, name.place)
        else:
            path = self.file_of_parameter(name, self.modules[visibility.module])
        is_sheet = path is not None and path.suffix.lower() in SHEET_SUFFIXES
        if path is None or (is_sheet and self.missing.has_line("heading")):
            self.missing.lacks_files = True  # A broken line says which file this is, or how to read it.
        elif str(path) in self.reader.contents:
            raise mistake(f"{path.name} is part of the rules already. Include it only once.", name.place)
        elif is_sheet:
            sheet = read_sheet(self.reader.read(path, name.place), path, ["id"], self.result.headings())
            self.splice(tiles_of(sheet), visibility, folder)
        else:
            file = self.reader.parse(path, name.place, visibility.module)
            if file.header:
                advice = f"Write `uses {file.header.name.text}` to bring it in."
                raise mistake(f"{path.name} is a {kind_of(file.header)} of its own. {advice}", name.place)
            self.splice(file.declarations, visibility, path.parent)

    def file_of_parameter(self, name: tree.Name, module: Module) -> Path | None:
        """Return the file that a parameter names, or None if the parameter's line is broken."""
        parameters = module.top_level(tree.Parameter)
        defaults = {line.name.text: line.default for line in parameters if isinstance(line.default, tree.String)}
        if name.text not in defaults:
            if self.missing.has_name(name.text):
                return None
            advice = suggestion(name.text, defaults) or " Put a file's name in double quotes."
            raise mistake(f"No parameter `{name.text}` names a file.{advice}", name.place)
        for owner, parameter, value in self.selection.settings:
            if (owner, parameter) == (module.name, name.text.lower()) and isinstance(value, Path):
                return value
        return _file_beneath(module.path.parent, defaults[name.text].text, defaults[name.text].place)

    def require_functions(self) -> None:
        known = self.catalogue.functions.keys() | dict(self.selection.functions)
        for name in (line.node.name for line in self.result.all_of(tree.Function)):
            if name.text not in known:
                hint = suggestion(name.text, known) or " Install the plugin that has it, or in Python give `functions`."
                message = f"No plugin offers a function `{name.text}`.{hint}"
                raise mistake(" ".join([message, *self.catalogue.broken]), name.place)


def _file_beneath(folder: Path, name: str, place: Place | None) -> Path:
    """Return the file that a rules file names. It must be beneath that file's folder, wherever links lead."""
    path = beneath(folder, name, place)
    if path is None:
        raise mistake("A rules file may include only files beneath its own folder.", place)
    return path
