"""The rules that clients may name: those installed, and the files given with --load. A name is never a path."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tilewright._data.offers import GameInfo, RulesOnOffer, VariantInfo
from tilewright._errors import RulesError, UsageError, mistake, shortened, suggestion
from tilewright._loading.summaries import ModuleSummary, summary_of
from tilewright._plugins import Offer, catalogue
from tilewright._program import Purpose
from tilewright._runtime.runtime import Runtime, runtime_for
from tilewright._selection import SHEET_SUFFIXES, Selection, select


class OfferedRules:
    """The installed rules, and the loose files and sheets that the server was started with."""

    def __init__(self, paths: Iterable[Path] = ()) -> None:
        catalogue()  # This loads the plugins once, before several threads ask for them.
        self.files: dict[str, Path] = {}
        self.offers: dict[str, Offer] = {}
        for path in dict.fromkeys(path.resolve() for path in paths):
            if not path.is_file() or path.suffix.lower() not in (".rules", *SHEET_SUFFIXES):
                raise UsageError(f"--load takes a .rules file or a sheet of tiles, and {path} is neither.")
            if self.files.setdefault(path.name.lower(), path) != path:
                raise UsageError(f"Two files of --load are called {path.name}. Rename one.")
            if path.suffix.lower() == ".rules":
                summary = summary_of(path)
                offer = Offer(summary["kind"], summary["name"], summary["game"], path, "")
                if self.offers.setdefault(offer.name, offer) != offer:
                    raise UsageError(f"Two files of --load both hold `{offer.name}`. Leave one out.")

    def select(self, rules: str | Sequence[str]) -> Selection:
        items = rules.split("+") if isinstance(rules, str) else rules
        return select([part for item in items for part in self.parts(item.strip())])

    def parts(self, item: str) -> list[str]:
        """Return the items that one item of a request stands for, with paths in place of offered files' names."""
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

    def listed(self) -> RulesOnOffer:
        summaries = []
        installed = [offer for offer in catalogue().offers if offer.name not in self.offers]
        for offer in sorted([*installed, *self.offers.values()], key=lambda offer: offer.name):
            with suppress(RulesError):  # `tilewright list` says what is wrong with the file.
                summaries.append(summary_of(offer.path))
        games: list[GameInfo] = []
        for game in (summary for summary in summaries if summary["kind"] == "game"):
            own = (other for other in summaries if other["kind"] == "variant" and other["game"] == game["name"])
            games.append({**_public(game), "players": game["players"], "variants": list(map(_public, own))})
        sheets = [path.name for path in self.files.values() if path.suffix.lower() != ".rules"]
        return {"games": games, "sheets": sheets}


def _public(summary: ModuleSummary) -> VariantInfo:
    """Return what a client may know of a module. That leaves out the path of its file."""
    return {
        "name": summary["name"],
        "kind": summary["kind"],
        "game": summary["game"],
        "description": summary["description"],
        "needs": summary["needs"],
        "uses": summary["uses"],
        "conflicts": summary["conflicts"],
        "parameters": summary["parameters"],
    }


def ready(
    selection: Selection, backend: str, sources: Mapping[str, bytes] | None = None, purpose: Purpose = "play"
) -> Runtime:
    """Return a runtime that has compiled all it needs, so that no later request of a game has to wait."""
    runtime = runtime_for(selection, backend, sources, purpose)
    _ = runtime.machine, purpose == "play" and runtime.tracer
    return runtime
