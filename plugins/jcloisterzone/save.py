"""Reads a save's JSON, part by part."""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from typing import Any, TypeVar

from tilewright import RecordError

T = TypeVar("T")
_KINDS = {dict: "an object", list: "a list", str: "a text", int: "a whole number"}
_KEYS = {"appVersion", "setup", "players", "replay", "gameAnnotations", "initialRandom"}
_WITHOUT_EFFECT = {"gameId", "name", "created", "clock", "test"}


def read_save(data: bytes) -> dict[str, Any]:
    try:
        try:
            save = json.loads(data, object_pairs_hook=_without_repeats)
        except UnicodeDecodeError:
            save = json.loads(data.decode("cp1252", errors="replace"), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"This is no save of JCloisterZone 5: it is not valid JSON at {where}.") from None
    except (ValueError, RecursionError):
        raise RecordError("This is no save of JCloisterZone 5: it is nested too deeply, or a number is huge.") from None
    if not isinstance(save, dict) or "appVersion" not in save:
        raise RecordError("This is no save of JCloisterZone 5: it has no `appVersion`.")
    version = re.match(r"5\.([0-9]{1,4})\b", part(save, "appVersion", str))
    if not version or int(version[1]) < 7:
        raise RecordError(f"This save is of JCloisterZone {shown(save['appVersion'])}. Only 5.7 to 5.x can be read.")
    if "replay" not in save:
        raise RecordError("This save holds only a set-up, and no game. Save again once the game has begun.")
    require_known(save, _KEYS | _WITHOUT_EFFECT, "the key")
    return save


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if result.setdefault(key, value) != value:
            raise RecordError(f"This save is damaged: {shown(key)} stands twice, with two values.")
    return result


def part(whole: object, key: str, kind: type[T], default: T | None = None) -> T:
    value = whole.get(key) if isinstance(whole, dict) else None
    if value is None and default is not None:
        return default
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RecordError(f"This save is damaged: `{key}` must be there, and be {_KINDS[kind]}.")
    return value


def require_known(names: Collection[str], known: Collection[str], what: str) -> None:
    if unknown := [name for name in names if name not in known]:
        raise unsupported(f"{what} {', '.join(map(shown, unknown[:12]))}")


def unsupported(what: str) -> RecordError:
    return RecordError(
        f"This save uses {what}, which cannot be scored. Supported are the first edition's base game, River I, "
        "Inns & Cathedrals and Traders & Builders, each once."
    )


def shown(value: object) -> str:
    text = value if isinstance(value, str) else "..." if isinstance(value, dict | list) else json.dumps(value)
    return f"`{text[:60]}`"
