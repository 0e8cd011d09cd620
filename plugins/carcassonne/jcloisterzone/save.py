"""Reads a save's JSON, part by part."""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from typing import Any, TypeAlias, TypeVar

import tilewright
from tilewright import RecordError

# This is an object of the save's foreign JSON. Nothing is known of a value in it until `part` has checked that value.
SaveObject: TypeAlias = dict[str, Any]
T = TypeVar("T")
_KINDS = {dict: "an object", list: "a list", str: "a text", int: "a whole number"}
_KEYS = {"appVersion", "setup", "players", "replay", "gameAnnotations", "initialRandom"}
_WITHOUT_EFFECT = {"gameId", "name", "created", "clock", "chat", "test"}
_OLDEST, _TOO_NEW = (5, 7), (7, 0)


def is_save(data: bytes) -> bool:
    """Tell whether a file is a save. One that is cut off or too old counts too, so that its reader can say so."""
    if b"{" not in data[:1024]:
        return False
    text = tilewright.decode(data)
    if '"appVersion"' not in text or '"setup"' not in text:
        return False
    try:
        save = json.loads(text)
    except (ValueError, RecursionError):
        return re.match(r'\s*\{\s*"appVersion"', text) is not None and '"sets"' in text
    if not isinstance(save, dict) or "appVersion" not in save or not isinstance(save.get("setup"), dict):
        return False
    return "replay" in save or "sets" in save["setup"]


def read_save(data: bytes) -> SaveObject:
    """Parse a save, and check that its version and its keys are known."""
    text = tilewright.decode(data)
    try:
        save = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"This is no whole save of JCloisterZone: it is not valid JSON at {where}.") from None
    except (ValueError, RecursionError):
        raise RecordError("This is no save of JCloisterZone: it is nested too deeply, or a number is huge.") from None
    if not isinstance(save, dict) or "appVersion" not in save:
        raise RecordError("This is no save of JCloisterZone: it has no `appVersion`.")
    if not _OLDEST <= version_of(save) < _TOO_NEW:
        raise RecordError(f"This save is of JCloisterZone {shown(save['appVersion'])}. Only 5.7 to 6.x can be read.")
    if "replay" not in save:
        raise RecordError("This save holds only a set-up, and no game. Save again once the game has begun.")
    require_known(save, _KEYS | _WITHOUT_EFFECT, "the key")
    return save


def version_of(save: SaveObject) -> tuple[int, int]:
    """Return the first two numbers of the version that began the game, or zeros if it has none."""
    numbers = re.match(r"([0-9]{1,4})\.([0-9]{1,4})\b", part(save, "appVersion", str))
    return (int(numbers[1]), int(numbers[2])) if numbers else (0, 0)


def _without_repeats(pairs: list[tuple[str, object]]) -> SaveObject:
    result: SaveObject = {}
    for key, value in pairs:
        if result.setdefault(key, value) != value:
            raise RecordError(f"This save is damaged: {shown(key)} stands twice, with two values.")
    return result


def part(whole: object, key: str, kind: type[T], default: T | None = None) -> T:
    """Return the value of a key, or raise a RecordError if it is missing or of another type."""
    value = whole.get(key) if isinstance(whole, dict) else None
    if value is None and default is not None:
        return default
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RecordError(f"This save is damaged: `{key}` must be there, and be {_KINDS[kind]}.")
    return value


def require_known(names: Collection[str], known: Collection[str], what: str) -> None:
    """Refuse the save if it uses any name that is not known."""
    if unknown := [name for name in names if name not in known]:
        raise unsupported(f"{what} {', '.join(map(shown, unknown[:12]))}")


def unsupported(what: str) -> RecordError:
    """Return the error for a save that uses something which our rules cannot score."""
    return RecordError(
        f"This save uses {what}, which cannot be scored. Supported are the first edition's base game, River I, "
        "Inns & Cathedrals and Traders & Builders, each once."
    )


def shown(value: object) -> str:
    """Quote a value of the save for a message."""
    text = value if isinstance(value, str) else "..." if isinstance(value, dict | list) else json.dumps(value)
    return f"`{text[:60]}`"
