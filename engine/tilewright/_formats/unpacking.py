"""Opens an input file or standard input, and unpacks gzip within limits."""

from __future__ import annotations

import contextlib
import io
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tilewright._errors import RecordError

LARGEST_UNPACKED = 8_000_000_000  # bytes
# Even one short record, repeated for ever, packs less tightly than this.
TIGHTEST_PACKING = 500
_BLOCK = 1_000_000
_GZIP_HEADER = 31  # zlib's code for it


@contextlib.contextmanager
def opened(name: str) -> Iterator[io.BufferedReader]:
    """`-` is standard input. Reading raises OSError or RecordError."""
    if name == "-" and sys.stdin is None:
        raise RecordError("standard input is closed")
    with contextlib.nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as raw:
        source: Any = raw
        stream = source if hasattr(source, "peek") else io.BufferedReader(source)
        yield io.BufferedReader(_Unpacked(stream)) if stream.peek(2)[:2] == b"\x1f\x8b" else stream


def suffix_of(name: str) -> str:
    """In small letters, and without a `.gz` after it."""
    return Path(name.lower().removesuffix(".gz")).suffix


class _Unpacked(io.RawIOBase):
    def __init__(self, packed: io.BufferedReader) -> None:
        self.blocks = _blocks(packed)
        self.block = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.block = self.block or memoryview(next(self.blocks, b""))
        size = min(len(buffer), len(self.block))
        buffer[:size], self.block = self.block[:size], self.block[size:]
        return size


def _blocks(packed: io.BufferedReader) -> Iterator[bytes]:
    """The `gzip` module does not tell how few bytes a block came from."""
    member, total, rest = zlib.decompressobj(_GZIP_HEADER), 0, b""
    while data := rest or packed.read1(16_384):
        if member.eof:
            if not (data := data.lstrip(b"\0")):
                rest = b""
                continue
            member = zlib.decompressobj(_GZIP_HEADER)
        try:
            block = member.decompress(data, _BLOCK)
        except zlib.error:
            raise RecordError("its compressed data is damaged") from None
        rest = member.unused_data if member.eof else member.unconsumed_tail
        if len(block) == _BLOCK and (len(data) - len(rest)) * TIGHTEST_PACKING < _BLOCK:
            raise RecordError(
                f"it unpacks to over {TIGHTEST_PACKING} times its size, as no records do. If you trust it, unpack it"
            )
        if (total := total + len(block)) > LARGEST_UNPACKED:
            raise RecordError(f"it unpacks to over {LARGEST_UNPACKED:,} bytes. Unpack it first, or split it")
        if block:
            yield block
    if not member.eof:
        raise RecordError("its compressed data is cut short")
