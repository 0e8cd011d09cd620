"""The cache on disk. It is only ever an aid: an entry that is missing, damaged or unwritable is built again."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from tilewright._resources import grammar_file
from tilewright._version import VERSION

_DIGEST_SIZE = 32
_MOST_ENTRIES = 600


def folder() -> Path:
    if chosen := os.environ.get("TILEWRIGHT_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("tilewright", appauthor=False)


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


@functools.cache
def engine_stamp() -> str:
    """Changes whenever the compiler does, in a checkout too."""
    files = [*Path(__file__).parent.rglob("*.py"), grammar_file("rules.lark")]
    return digest(VERSION, sys.version, sorted((str(file), file.stat().st_mtime_ns) for file in files))


def read(key: str) -> bytes | None:
    try:
        entry = (folder() / f"{key}.bin").read_bytes()
    except OSError:
        return None
    checksum, data = entry[:_DIGEST_SIZE], entry[_DIGEST_SIZE:]
    return data if hashlib.sha256(data).digest() == checksum else None


def write(key: str, data: bytes) -> None:
    home = folder()
    draft = home / f"{key}.{os.getpid()}-{threading.get_ident()}.tmp"
    with contextlib.suppress(OSError):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            draft.write_bytes(hashlib.sha256(data).digest() + data)
            draft.replace(home / f"{key}.bin")
        finally:
            draft.unlink(missing_ok=True)
        _prune(home)


def forget(key: str) -> None:
    with contextlib.suppress(OSError):
        (folder() / f"{key}.bin").unlink()


def cached(key: str, build: Callable[[], bytes]) -> bytes:
    data = read(key)
    if data is None:
        data = build()
        write(key, data)
    return data


def _prune(home: Path) -> None:
    entries = list(home.glob("?" * 2 * _DIGEST_SIZE + ".bin"))
    if len(entries) > _MOST_ENTRIES:
        for entry in sorted(entries, key=lambda file: file.stat().st_mtime)[: _MOST_ENTRIES // 4]:
            entry.unlink(missing_ok=True)
