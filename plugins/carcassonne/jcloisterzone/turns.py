"""Groups a save's messages into turns, in our notation."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tilewright import RecordError

from .names import FIGURES, HALVES, OUR_ID
from .options import Options
from .save import SaveObject, part, require_known, shown, unsupported

# For each kind of message, these are the kinds that can come right before it.
_FOLLOWS = {
    "PLACE_TILE": ("COMMIT",),
    "DEPLOY_MEEPLE": ("PLACE_TILE",),
    "PASS": ("PLACE_TILE",),
    "COMMIT": ("PLACE_TILE", "DEPLOY_MEEPLE", "PASS"),
}
_ROTATIONS = ("R0", "R90", "R180", "R270")


@dataclass(slots=True)
class Turn:
    """The laying of one tile. A builder's second tile is a turn of its own."""

    message: int  # This is the number of the turn's first message, from 1.
    tile: str  # This is JCloisterZone's id of the tile.
    cell: str
    rotation: str
    player: int | None
    figure: str | None = None  # This is our move that deploys a figure.
    is_committed: bool = False
    random: object = None  # The next tile is drawn from this number. Without it, the last number goes on.


def turns_of(save: SaveObject, options: Options) -> list[Turn]:
    """Read the save's replay as turns."""
    turns: list[Turn] = []
    previous = "COMMIT"
    for number, message in _effective_messages(part(save, "replay", list)):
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


def _effective_messages(replay: list[object]) -> list[tuple[int, object]]:
    """Number the messages, and leave out those that were taken back and those that only ask a bot to move."""
    messages: list[tuple[int, object]] = []
    for number, message in enumerate(replay, 1):
        if _type(message) == "UNDO":
            if not messages or _type(messages.pop()[1]) == "COMMIT":
                raise RecordError(f"Message {number} of the replay: This save is damaged: `UNDO` has nothing to undo.")
        elif _type(message) != "AI":
            messages.append((number, message))
    return messages


def _type(message: object) -> object:
    return message.get("type") if isinstance(message, dict) else None


def _placed(number: int, message: object, payload: SaveObject, options: Options) -> Turn:
    tile, rotation = part(payload, "tileId", str), part(payload, "rotation", str)
    require_known([tile], OUR_ID, "the tile")
    require_known([rotation], _ROTATIONS, "the rotation")
    if tile not in options.bag:
        raise RecordError(f"The tile `{tile}` is not among those to be drawn in this game.")
    player = part(message, "player", int) if isinstance(message, dict) and message.get("player") is not None else None
    return Turn(number, tile, _cell(payload), rotation[1:], player)


def _cell(holder: SaveObject) -> str:
    position = part(holder, "position", list)
    if list(map(type, position)) != [int, int]:
        raise RecordError("This save is damaged: a `position` is two whole numbers.")
    return "{},{}".format(*position)


def _deploy(turn: Turn, payload: SaveObject, options: Options) -> None:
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
