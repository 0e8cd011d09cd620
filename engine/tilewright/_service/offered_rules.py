"""The rules that clients may name: those installed, and the files given with --load. A name is never a path."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tilewright._compiler.compose.modules import Composition, read_module
from tilewright._compiler.compose.summary import summary_of
from tilewright._errors import RulesError, UsageError, mistake, shortened, suggestion
from tilewright._plugins import Offer, catalogue
from tilewright._program import Purpose
from tilewright._runtime.runtime import Runtime, runtime_for
from tilewright._selection import SHEET_SUFFIXES, Selection, select


class OfferedRules:
    def __init__(self, paths: Iterable[Path] = ()) -> None:
        catalogue()  # loads the plugins once, before several threads ask for them
        self.files: dict[str, Path] = {}
        self.offers: dict[str, Offer] = {}
        for path in dict.fromkeys(path.resolve() for path in paths):
            if not path.is_file() or path.suffix.lower() not in (".rules", *SHEET_SUFFIXES):
                raise UsageError(f"--load takes a .rules file or a sheet of tiles, and {path} is neither.")
            if self.files.setdefault(path.name.lower(), path) != path:
                raise UsageError(f"Two files of --load are called {path.name}. Rename one.")
            if path.suffix.lower() == ".rules":
                module = read_module(Composition({}, Selection(), {}), path)
                offer = Offer(module.header.kind, module.name, module.game, path, "")
                if self.offers.setdefault(module.name, offer) != offer:
                    raise UsageError(f"Two files of --load both hold `{module.name}`. Leave one out.")

    def select(self, rules: str | Sequence[str]) -> Selection:
        items = rules.split("+") if isinstance(rules, str) else rules
        return select([part for item in items for part in self.parts(item.strip())])

    def parts(self, item: str) -> list[str]:
        setting, equals, value = item.rpartition("=")
        own = self.offers.get((setting.partition(".")[0] or item).strip().lower())
        loose = [str(own.path)] if own else []
        if not value.strip().lower().endswith((".rules", *SHEET_SUFFIXES)):
            return [*loose, item] if equals or not own else loose
        path = self.files.get(value.strip().lower().removeprefix("./"))
        if path is None:
            hint = suggestion(value, self.files) or " Start the server with --load FILE to offer one."
            raise mistake(f"A request cannot name a file, and `{shortened(value, 60)}` is not on offer.{hint}")
        return [*loose, f"{setting}{equals}{path}"]

    def listed(self) -> dict[str, Any]:
        summaries = []
        installed = [offer for offer in catalogue().offers if offer.name not in self.offers]
        for offer in sorted([*installed, *self.offers.values()], key=lambda offer: offer.name):
            try:
                summaries.append({key: value for key, value in summary_of(offer).items() if key != "file"})
            except RulesError:
                continue  # `tilewright list` says why
        variants = [summary for summary in summaries if summary["kind"] == "variant"]
        return {
            "games": [
                game | {"variants": [variant for variant in variants if variant["game"] == game["name"]]}
                for game in summaries
                if game["kind"] == "game"
            ],
            "sheets": [path.name for path in self.files.values() if path.suffix.lower() != ".rules"],
        }


def ready(
    selection: Selection, backend: str, sources: Mapping[str, bytes] | None = None, purpose: Purpose = "play"
) -> Runtime:
    """With all that is otherwise compiled on first use, so that no later request of a game has to wait."""
    runtime = runtime_for(selection, backend, sources, purpose)
    _ = runtime.machine, purpose == "play" and runtime.tracer
    return runtime
