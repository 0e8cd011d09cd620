"""Finds plugins through their entry points, and collects once what they offer."""

from __future__ import annotations

import functools
import os
import re
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import pluggy

from tilewright._common.text import decode
from tilewright._errors import listing, mistake, suggestion
from tilewright._selection import SHEET_SUFFIXES

if TYPE_CHECKING:
    from tilewright._data.annotations import ForeignJson

PROJECT = "tilewright"
BUILT_IN_BOTS = ("random", "greedy", "mcts")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_OWN_SUFFIXES = (*JSON_SUFFIXES, *SHEET_SUFFIXES, ".txt", ".gz", ".rules")
hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)
RULES_HEADER = re.compile(r"^[ \t]*(game|variant|library)[ \t]+(\w+)[ \t]+for[ \t]+(\w+)", re.MULTILINE)


class Hooks:
    """The hooks that a plugin can implement. Each is a function with this name, marked with `tilewright.hookimpl`."""

    @_hookspec
    def tilewright_rules(self) -> Iterable[str | os.PathLike[str]]:
        """Return the paths of rules files, each a game, a variant or a library."""
        raise NotImplementedError

    @_hookspec
    def tilewright_functions(self) -> Mapping[str, Callable[..., int]]:
        """Return Python functions by name, which rules can declare with `function` and then call."""
        raise NotImplementedError

    @_hookspec
    def tilewright_bots(self) -> Mapping[str, Callable[..., str]]:
        """Return bots by name. Each takes a sampled game, its player and a `random.Random`, and gives a move."""
        raise NotImplementedError

    @_hookspec
    def tilewright_importers(self) -> Mapping[str, Callable[[bytes], Iterable[ForeignJson]]]:
        """Return importers by the suffix of their files. Each takes a file's bytes, and gives its records."""
        raise NotImplementedError

    @_hookspec
    def tilewright_recognisers(self) -> Mapping[str, Callable[[bytes], bool]]:
        """Return tests by the suffix of this plugin's importers. Each says whether a file's bytes are for that one."""
        raise NotImplementedError

    @_hookspec
    def tilewright_painters(self, game: str) -> Mapping[str, str | Callable[..., str | None]] | None:
        """Return art for the parts of this game's pictures, each as SVG or a function that gives it; or None."""
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Offer:
    """A rules file that a plugin offers. Installed does not mean enabled."""

    kind: str
    name: str
    game: str
    path: Path
    plugin: str


@dataclass(frozen=True, slots=True)
class Importer:
    """A plugin's reader of another program's files, and its test of whether a file is one."""

    plugin: str
    read: Callable[[bytes], Iterable[ForeignJson]]
    recognises: Callable[[bytes], bool] | None = None


@dataclass(slots=True)
class Catalogue:
    """All that the installed plugins offer."""

    offers: list[Offer] = field(default_factory=list)
    functions: dict[str, Callable[..., int]] = field(default_factory=dict)
    bots: dict[str, Callable[..., str]] = field(default_factory=dict)
    importers: dict[str, Importer] = field(default_factory=dict)  # The keys are the suffixes of their files.
    painters: dict[str, pluggy.HookCaller] = field(default_factory=dict)  # The keys are the plugins' names.
    broken: list[str] = field(default_factory=list)  # This has a sentence for each plugin that did not load.

    def games(self) -> list[str]:
        """Return the names of the installed games."""
        return sorted({offer.name for offer in self.offers if offer.kind == "game"})

    def named(self, name: str, game: str | None) -> Offer | None:
        """Return the rules file with this name, if one is on offer. With `game` None, it may be for any game."""
        found = [offer for offer in self.offers if offer.name == name and game in (None, offer.game)]
        if len({offer.game for offer in found}) > 1:
            raise mistake(f"`{name}` exists for {listing(o.game for o in found)}. Name the game too.")
        if len(found) > 1:
            raise mistake(f"The plugins {listing(o.plugin for o in found)} each offer `{name}`. Uninstall one.")
        return found[0] if found else None

    def why_unknown(self, name: str, game: str | None, loose: Iterable[str] = ()) -> str:
        """Write the message for a name that is not on offer. `loose` are the names of files that were given by path."""
        if other := next((offer for offer in self.offers if offer.name == name), None):
            return f"`{name}` is for {other.game}, not for {game}. Leave it out."
        known = [offer.name for offer in self.offers if game in (None, offer.game)]
        advice = f" `tilewright list` shows what is installed; a file is named by its path, as in `./{name}.rules`."
        hint = suggestion(name, [*known, *loose]) or advice
        return " ".join([f"There is no game or variant called `{name}`.{hint}", *self.broken])


@functools.cache
def catalogue() -> Catalogue:
    """Load all plugins, once. A plugin that fails is left out, and noted in `broken`."""
    from importlib.metadata import entry_points

    found = Catalogue()
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    for entry in sorted(entry_points(group=PROJECT), key=lambda entry: (entry.name, entry.value)):
        try:
            plugin = entry.load()
            if not manager.is_registered(plugin):
                others = manager.get_plugins()
                manager.register(plugin, entry.value)
                manager.check_pending()
                offered = manager.subset_hook_caller("tilewright_rules", others)()
                offers = [_offer(Path(path), entry.name) for paths in offered for path in paths]
                for functions in manager.subset_hook_caller("tilewright_functions", others)():
                    if taken := sorted(found.functions.keys() & functions.keys()):
                        raise mistake(f"another plugin has a function `{taken[0]}` already")
                    found.functions.update(functions)
                for bots in manager.subset_hook_caller("tilewright_bots", others)():
                    for name in bots:
                        if name in (*BUILT_IN_BOTS, *found.bots) or not re.fullmatch("[a-z][a-z0-9_]*", name):
                            raise mistake(f"the name of the bot `{name}` is taken, or is not one word in small letters")
                    found.bots.update(bots)
                recognisers = ChainMap(*manager.subset_hook_caller("tilewright_recognisers", others)())
                for importers in manager.subset_hook_caller("tilewright_importers", others)():
                    for suffix in importers:
                        if suffix in (*_OWN_SUFFIXES, *found.importers) or not re.fullmatch(r"\.[a-z0-9]+", suffix):
                            raise mistake(f"the suffix `{suffix}` is taken, or is not a dot and small letters")
                    for suffix, read in importers.items():
                        found.importers[suffix] = Importer(entry.name, read, recognisers.get(suffix))
                found.offers += offers
        except Exception as error:  # A stranger's code may raise anything, and must not take the others down.
            found.broken.append(f"The plugin `{entry.name}` did not load ({type(error).__name__}: {error}).")
            if manager.has_plugin(entry.value):
                manager.unregister(name=entry.value)
    for painter in manager.hook.tilewright_painters.get_hookimpls():
        others = manager.get_plugins() - {painter.plugin}
        found.painters[painter.plugin_name] = manager.subset_hook_caller("tilewright_painters", others)
    return found


def header_of(path: Path) -> tuple[str, str, str] | None:
    """Return the kind, the name and the game of a rules file, without parsing it."""
    found = RULES_HEADER.search(decode(path.read_bytes()))
    return (found[1], found[2], found[2] if found[1] == "game" else found[3]) if found else None


def _offer(path: Path, plugin: str) -> Offer:
    header = header_of(path)
    if header is None:
        raise mistake(f"{path} has no first line such as `variant NAME for GAME`")
    return Offer(*header, path.resolve(), plugin)
