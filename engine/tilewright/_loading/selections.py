"""Answers the questions about a selection for which its files must be read, but not checked."""

from __future__ import annotations

from tilewright._errors import mistake
from tilewright._plugins import catalogue
from tilewright._selection import Selection, select


def completed(selection: Selection) -> Selection:
    """Return the selection with its game and its prerequisites, if it does not name them."""
    from tilewright._compiler.compose.composer import compose

    modules = compose(selection, catalogue(), complete=True).modules
    return selection.adding(select([module.rules_item for module in modules.values()]))


def split_by_game(selection: Selection) -> dict[str, Selection]:
    """Return the items of a selection, by the game that each is for."""
    games: dict[str, list[str]] = {}
    parts: dict[str, Selection] = {}

    def add(game: str, part: Selection) -> None:
        shared = Selection(texts=selection.texts, functions=selection.functions)
        parts[game] = parts.get(game, shared).adding(part)

    for path in selection.files:
        from tilewright._compiler.compose.files import read_lone_module

        module = read_lone_module(path, selection.sources())
        games[module.name] = [module.game.text]
        add(module.game.text, Selection(files=(path,)))
    items = [(name, Selection(names=(name,))) for name in selection.names]
    for name, part in items + [(setting[0], Selection(settings=(setting,))) for setting in selection.settings]:
        found = games.get(name) or [offer.game for offer in catalogue().offers if offer.name == name]
        if not found:
            raise mistake(catalogue().why_unknown(name, None, games))
        for game in found:
            add(game, part)
    return parts
