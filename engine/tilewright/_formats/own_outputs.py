"""Tells which command wrote a file, so that only its own earlier output is replaced without --force."""

from __future__ import annotations

import contextlib
import csv
import hashlib
import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from tilewright._api.record_format import is_result
from tilewright._common import cache
from tilewright._errors import RecordError
from tilewright._formats.streams import LARGEST_UNPACKED, blocks_of

_RESULTS_HEADER = re.compile(
    r"file,line,id,game,status,seat,player,score,win(,score_before,win_before,winner_changed)?(,points_\w+)*,error"
    r"|rank,player,games,wins,win_rate(,wins_before)?(,\"?(games|mean_score)_[^,]*)*"
)
_GAMES_HEADER = re.compile(r"game(,side)?,seed,status,moves(,p[0-9]+_(bot|score|win|points_\w+))+")
_PLAYED_ID = re.compile(r"-?[0-9]+-[0-9]+(?:-([ab]|[0-9]+))?")
_LONGEST_LINE = 100_000_000


def remember(path: Path, command: str) -> None:
    """Note in the cache that this command wrote the file. It does no harm if that fails."""
    with contextlib.suppress(OSError):
        note_file(path, ".txt").write_text(f"{command} {_checksum(path)}", encoding="utf-8")


def note_file(path: Path, suffix: str) -> Path:
    """Return the path of a file in the cache that is about this output."""
    cache.folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = cache.folder() / "outputs"
    folder.mkdir(exist_ok=True)
    return folder / f"{cache.digest(str(path))}{suffix}"


def writer_of(path: Path) -> str | None:
    """Return the command whose output this is, unless somebody has changed it since."""
    with contextlib.suppress(OSError, ValueError):
        command, checksum = note_file(path, ".txt").read_text(encoding="utf-8").split()
        return command if checksum == _checksum(path) else None
    # Nothing is known of this file, but JSON Lines and CSV tell by themselves.
    with contextlib.suppress(OSError, ValueError, RecursionError, csv.Error, RecordError), path.open("rb") as file:
        return _only(_writers(_lines(blocks_of(file, LARGEST_UNPACKED))))
    return None


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _lines(blocks: Iterator[bytes]) -> Iterator[str]:
    """Read lines strictly as we write them, so that a file that a spreadsheet has saved counts as changed."""
    rest = b""
    for block in blocks:
        *lines, rest = (rest + block).split(b"\n")
        if b"\r" in block or len(rest) > _LONGEST_LINE:
            raise ValueError
        yield from (line.decode("utf-8-sig") for line in lines)
    if rest:
        raise ValueError


def _only(writers: Iterator[str | None]) -> str | None:
    first = next(writers, None)
    return first if first and all(writer == first for writer in writers) else None


def _writers(lines: Iterator[str]) -> Iterator[str | None]:
    """Yield for each line or row the command that could have written it, or None."""
    first = next(lines, "")
    if first.startswith("{"):
        yield from (_writer_of_json(json.loads(line)) for line in chain([first], lines))
        return
    games = _GAMES_HEADER.fullmatch(first)
    if games or _RESULTS_HEADER.fullmatch(first):
        width = first.count(",") + 1
        for row in csv.reader(lines):
            writer = _lab_command(row[1] if games[1] and row[1:] else None) if games else "score"
            yield writer if len(row) == width else None


def _writer_of_json(value: object) -> str | None:
    if is_result(value):
        return "score"
    if isinstance(value, dict) and isinstance(meta := value.get("meta"), dict) and list(meta) == ["bots"]:
        played = _PLAYED_ID.fullmatch(str(value.get("id")))
        return _lab_command(played[1]) if played and type(value.get("players")) is int else None
    return None


def _lab_command(side: str | None) -> str:
    return "simulate" if side is None else "compare" if side in ("a", "b") else "sweep"
