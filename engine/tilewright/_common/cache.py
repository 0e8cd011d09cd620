"""The cache on disk. It is only ever an aid: an entry that is missing, damaged or unwritable is built again."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from tilewright._common.resources import grammar_file
from tilewright._common.threads import lock_for
from tilewright._version import VERSION

_DIGEST_SIZE = 32
_MAX_ENTRIES, _MAX_BYTES = 600, 500_000_000
_ABANDONED_AFTER = 3600  # seconds


def folder() -> Path:
    if chosen := os.environ.get("TILEWRIGHT_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("tilewright", appauthor=False)


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


@functools.cache
def engine_stamp() -> str:
    """Return a key that changes whenever the compiler does, in a checkout too."""
    files = [*Path(__file__).parents[1].rglob("*.py"), grammar_file("rules.lark")]
    return digest(VERSION, sys.version, sorted((str(file), file.stat().st_mtime_ns) for file in files))


def read(key: str) -> bytes | None:
    file = folder() / f"{key}.bin"
    try:
        entry = file.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(file)  # a full cache drops the entries that were used longest ago
    checksum, data = entry[:_DIGEST_SIZE], entry[_DIGEST_SIZE:]
    return data if _checksum(key, data) == checksum else None


def write(key: str, data: bytes) -> None:
    home = folder()
    draft = home / f"{key}.{os.getpid()}-{threading.get_ident()}.tmp"
    with contextlib.suppress(OSError):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            draft.write_bytes(_checksum(key, data) + data)
            draft.replace(home / f"{key}.bin")
        finally:
            draft.unlink(missing_ok=True)
        _prune(home)


def forget(key: str) -> None:
    with contextlib.suppress(OSError):
        (folder() / f"{key}.bin").unlink()


def cached(key: str, build: Callable[[], bytes]) -> bytes:
    """Of several threads that want the same entry, one builds it."""
    with lock_for(key):
        data = read(key)
        if data is None:
            data = build()
            write(key, data)
        return data


def _checksum(key: str, data: bytes) -> bytes:
    """It covers the key, so that an entry under another's name counts as damaged."""
    return hashlib.sha256(key.encode() + data).digest()


def _prune(home: Path) -> None:
    """Remove the drafts of killed processes; and if the cache is full, the entries that were used longest ago."""
    entries = []
    for file in home.glob("?" * 2 * _DIGEST_SIZE + ".*"):
        with contextlib.suppress(OSError):  # another process may be pruning too
            status = file.stat()
            if file.suffix == ".bin":
                entries.append((status.st_mtime, status.st_size, file))
            elif file.suffix == ".tmp" and time.time() - status.st_mtime > _ABANDONED_AFTER:
                file.unlink()
    count, size = len(entries), sum(length for _, length, _ in entries)
    if count > _MAX_ENTRIES or size > _MAX_BYTES:
        for _, length, file in sorted(entries)[:-1]:
            if count <= _MAX_ENTRIES * 3 // 4 and size <= _MAX_BYTES * 3 // 4:
                break
            file.unlink(missing_ok=True)
            count, size = count - 1, size - length
