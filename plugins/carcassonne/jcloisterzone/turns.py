"""Groups a save's messages into turns, in our notation."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from tilewright import RecordError

from .names import FIGURES, HALVES, OUR_ID
from .options import Options
from .save import part, require_known, shown, unsupported

# The messages that can come before each one.
_FOLLOWS = {
    "PLACE_TILE": ("COMMIT",),
    "DEPLOY_MEEPLE": ("PLACE_TILE",),
    "PASS": ("PLACE_TILE",),
    "COMMIT": ("PLACE_TILE", "DEPLOY_MEEPLE", "PASS"),
}
_ROTATIONS = ("R0", "R90", "R180", "R270")


@dataclass(slots=True)
class Turn:
    """One tile; a builder's second tile is a turn of its own."""

    message: int  # the number of its first, from 1
    tile: str  # JCloisterZone's id
    cell: str
    rotation: str
    player: int | None
    figure: str | None = None  # the move
    is_committed: bool = False
    random: object = None  # from which the next tile is drawn; without it, the last number goes on


def turns_of(save: dict[str, Any], options: Options) -> list[Turn]:
    turns: list[Turn] = []
    previous = "COMMIT"
    for number, message in _standing(part(save, "replay", list)):
        try:
            kind, payload = part(message, "type", str), part(message, "payload", dict, {})
            require_known([kind], _FOLLOWS, "the message")
            if previous not in _FOLLOWS[kind]:
                raise RecordError(
                    f"This save is damaged: `{kind}` cannot come {f'after `{previous}`' if turns else 'first'}."
                )
            if kind == "PLACE_TILE":
                turns.append(_placed(number, message, payload, options))
            elif kind == "DEPLOY_MEEPLE":
                _deploy(turns[-1], payload, options)
            elif kind == "COMMIT":
                turns[-1].is_committed, turns[-1].random = True, payload.get("random")
        except RecordError as error:
            raise RecordError(f"Message {number} of the replay: {error}") from None
        previous = kind
    return turns


def _standing(replay: list[Any]) -> list[tuple[int, Any]]:
    """The messages with their numbers, but for those that were taken back and those that only ask a bot to move."""
    messages: list[tuple[int, Any]] = []
    for number, message in enumerate(replay, 1):
        if _type(message) == "UNDO":
            if not messages or _type(messages.pop()[1]) == "COMMIT":
                raise RecordError(f"Message {number} of the replay: This save is damaged: `UNDO` has nothing to undo.")
        elif _type(message) != "AI":
            messages.append((number, message))
    return messages


def _type(message: object) -> object:
    return message.get("type") if isinstance(message, dict) else None


def _placed(number: int, message: dict[str, Any], payload: dict[str, Any], options: Options) -> Turn:
    tile, rotation = part(payload, "tileId", str), part(payload, "rotation", str)
    require_known([tile], OUR_ID, "the tile")
    require_known([rotation], _ROTATIONS, "the rotation")
    if tile not in options.bag:
        raise RecordError(f"The tile `{tile}` is not among those to be drawn in this game.")
    player = None if message.get("player") is None else part(message, "player", int)
    return Turn(number, tile, _cell(payload), rotation[1:], player)


def _cell(holder: dict[str, Any]) -> str:
    position = part(holder, "position", list)
    if list(map(type, position)) != [int, int]:
        raise RecordError("This save is damaged: a `position` is two whole numbers.")
    return "{},{}".format(*position)


def _deploy(turn: Turn, payload: dict[str, Any], options: Options) -> None:
    pointer, name = part(payload, "pointer", dict), part(payload, "meepleId", str)
    figure = re.fullmatch(rf"([0-9]{{1,3}})\.({'|'.join(FIGURES)})\.([0-9]{{1,3}})", name)
    if figure is None:
        raise unsupported(f"the figure {shown(name)}")
    action, element = FIGURES[figure[2]]
    if element not in options.elements:
        raise RecordError(f"The figure `{name}` is deployed, but the element `{element}` is not in play.")
    if _cell(pointer) != turn.cell:
        raise unsupported(f"a figure on another tile than the one just laid (`{name}`)")
    if turn.player not in (None, int(figure[1])):
        raise RecordError(f"The figure `{name}` is not of the player who laid the tile.")
    feature = part(pointer, "feature", str)
    if feature == "Field" and "farmers" not in options.elements:
        raise RecordError(f"The figure `{name}` stands in a field, but the element `farmers` is not in play.")
    turn.player, turn.figure = int(figure[1]), f"{action} {_spot(feature, part(pointer, 'location', str))}"


def _spot(feature: str, location: str) -> str:
    if feature in ("City", "Road") and re.fullmatch("[NESW]{1,4}|_[NESW]", location):
        return location[0] if location[0] != "_" else "S" if location == "_N" else "N"
    if feature == "Field" and all(half in HALVES for half in location.split(".")):
        return HALVES[location[:2]]
    if feature in ("Field", "Monastery") and location == "I":
        return "inner" if feature == "Field" else "monastery"
    raise unsupported(f"a figure on {shown(feature)} at {shown(location)}")
