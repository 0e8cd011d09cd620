"""Turns a save's set-up into rules, and refuses whatever they could not score."""

from __future__ import annotations

from typing import NamedTuple

from .names import BASE, IDLE_ELEMENTS, IDLE_RULES, INNS, RIVER, SPRING, START, TILES, TRADERS
from .save import SaveObject, part, require_known, shown, unsupported

# For each figure, this has the most that our rules give a player, and the set that brings it.
_FIGURES = {"small-follower": (7, BASE), "big-follower": (1, INNS), "builder": (1, TRADERS), "pig": (1, TRADERS)}
_FEATURES = ("farmers", "inn", "cathedral", "traders")
# For each expansion, this has our name, the elements that change its scores, and its figures.
_EXPANSIONS = {
    INNS: ("inns", ("inn", "cathedral"), ("big-follower",)),
    TRADERS: ("traders", ("traders",), ("builder", "pig")),
}
# A city of two tiles has no pennant in these sets, so it is a village whose farmers get no less.
_TINY_CITIES = {"4": [], "2": ["village", "village.farmer_points=3"]}
_SETTINGS = ("sets", "elements", "rules", "start", "addons")
# A clock that runs out costs nothing, and seats that an option shuffles are saved as they fell.
_IDLE_SETTINGS = ("timer", "options", "ai")


class Options(NamedTuple):
    """What a save's set-up decides."""

    rules: list[str]
    elements: dict[str, int]  # These are the elements that are in play, with their counts.
    bag: list[str]  # These tiles are left after the start tile is laid.
    draw_order: list[str]
    last_draw: int | None


def options_of(save: SaveObject) -> Options:
    """Read the set-up of a save."""
    setup = part(save, "setup", dict)
    sets = _sets(part(setup, "sets", dict))
    elements = _elements(part(setup, "elements", dict), sets)
    house_rules = _house_rules(part(setup, "rules", dict, {}), INNS in sets and "inn" in elements)
    rules = ["carcassonne", *_expansions(sets, elements), *house_rules]
    require_known(part(setup, "addons", dict, {}), (), "the add-on")
    require_known(setup, (*_SETTINGS, *_IDLE_SETTINGS), "the setting")

    start = SPRING if RIVER in sets else START
    if part(setup, "start", list) != [{"tile": start, "x": 0, "y": 0, "rotation": 0}]:
        laid = ", ".join(shown(part(tile, "tile", str)) for tile in setup["start"][:12]) or "no tile"
        raise unsupported(f"another `start` than `{start}`, unturned at 0,0 (it has {laid})")
    bag = [tile for name in sets for tile, (_, copies) in TILES[name].items() for _ in range(copies)]
    bag.remove(start)
    return Options(rules, elements, bag, *_annotations(part(save, "gameAnnotations", dict, {})))


def _sets(given: SaveObject) -> list[str]:
    sets = [name for name in given if part(given, name, int) != 0]
    if gardens := [name for name in sets if name.endswith(":2") and name[:-1] + "1" in TILES]:
        raise unsupported(f"the second edition, with gardens ({', '.join(map(shown, gardens))})")
    require_known(sets, TILES, "the set")
    for name in sets:
        if given[name] != 1:
            raise unsupported(f"{shown(given[name])} copies of the set `{name}`")
    if BASE not in sets:
        raise unsupported(f"no base game (`{BASE}`)")
    return sets


def _elements(given: SaveObject, sets: list[str]) -> dict[str, int]:
    given = {name: value for name, value in given.items() if name not in IDLE_ELEMENTS}
    require_known(given, (*_FIGURES, *_FEATURES), "the element")
    elements = {}
    for name, value in given.items():
        # JCloisterZone leaves out a feature that is off, and takes even `false` for on.
        most, home = _FIGURES.get(name, (1, BASE))
        if not isinstance(value, int) or not (name not in _FIGURES) <= value <= most:
            raise unsupported(f"the element `{name}` set to {shown(value)}")
        if value and home not in sets:
            raise unsupported(f"the element `{name}` without the set `{home}`")
        if value:
            elements[name] = int(value)
    return elements


def _expansions(sets: list[str], elements: dict[str, int]) -> list[str]:
    """Return our names of the expansions. Fewer figures or no farmers need no rule, as such moves just never come."""
    rules = ["river"] * (RIVER in sets)
    for name, (ours, features, figures) in _EXPANSIONS.items():
        on = [element for element in (*features, *figures) if element in elements]
        off = [element for element in features if element not in elements]
        if name in sets and on and off:
            raise unsupported(f"the set `{name}` with the element `{on[0]}` but without `{off[0]}`")
        if name in sets:
            rules += [ours] if on else [ours, f"{ours}.tiles_only=true"]
    return rules


def _house_rules(given: SaveObject, has_inns: bool) -> list[str]:
    require_known(given, ("tiny-city-scoring", "inn-and-cathedral-final-scoring", *IDLE_RULES), "the rule")
    if has_inns and (unfinished := given.get("inn-and-cathedral-final-scoring", "zero")) != "zero":
        raise unsupported(f"the rule `inn-and-cathedral-final-scoring` set to {shown(unfinished)}")
    points = given.get("tiny-city-scoring", "4")
    if not isinstance(points, str) or points not in _TINY_CITIES:
        raise unsupported(f"the rule `tiny-city-scoring` set to {shown(points)}")
    return _TINY_CITIES[points]


def _annotations(given: SaveObject) -> tuple[list[str], int | None]:
    require_known(given, ("drawOrder", "endTurn"), "the annotation")
    order = part(given, "drawOrder", list, [])
    for tile in order:
        if not isinstance(tile, str) or tile.startswith("#"):
            raise unsupported(f"{shown(tile)} in the annotation `drawOrder`")
    return order, part(given, "endTurn", int, 0) or None
