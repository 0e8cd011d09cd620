"""Reads a stream in pieces, so that memory stays flat and a pipe is answered as it is written."""

from __future__ import annotations

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from itertools import chain

from tilewright._common.text import decode, encoding_of
from tilewright._errors import RecordError

LARGEST_UNPACKED = 8_000_000_000  # This is in bytes.
# Even one short record, repeated for ever, packs less tightly than this.
TIGHTEST_PACKING = 500
_BLOCK = 65_536
_ALWAYS_UNPACKED = 1_000_000
_UNFINISHED = b"\r" + bytes(range(128, 256))  # After these, a line end or a letter may go on in the next block.


def blocks_of(stream: io.BufferedReader, max_unpacked: int) -> Iterator[bytes]:
    """Yield a stream's bytes, unpacking gzip on the way. This can raise OSError or RecordError."""
    if stream.peek(2)[:2] == b"\x1f\x8b":
        yield from _unpacked(stream, max_unpacked)
    else:
        yield from iter(lambda: stream.read1(_BLOCK), b"")


class _CountingReader(io.RawIOBase):
    def __init__(self, stream: io.BufferedReader) -> None:
        self.stream = stream
        self.count = 0

    def read(self, size: int = -1) -> bytes:
        # Small reads keep the count close to what has been unpacked.
        data = self.stream.read1(min(size, 4096))
        self.count += len(data)
        return data


def _unpacked(stream: io.BufferedReader, most: int) -> Iterator[bytes]:
    packed, size = _CountingReader(stream), 0
    try:
        with gzip.GzipFile(fileobj=packed, mode="rb") as file:
            while block := file.read1(_BLOCK):
                if (size := size + len(block)) > most:
                    raise RecordError(f"it unpacks to over {most:,} bytes. Unpack it first, or split it")
                if size > max(_ALWAYS_UNPACKED, packed.count * TIGHTEST_PACKING):
                    cause = f"it unpacks to over {TIGHTEST_PACKING} times its size, as no records do"
                    raise RecordError(f"{cause}. If you trust it, unpack it")
                yield block
    except EOFError:
        raise RecordError("its compressed data is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise RecordError("its compressed data is damaged") from None


def text_of(blocks: Iterator[bytes]) -> Iterator[str]:
    """Yield pieces of text, each of which ends with a line unless the line is very long."""
    first = next(blocks, b"")
    blocks = chain([first], blocks)
    if (encoding := encoding_of(first[:4])).startswith(("utf_16", "utf_32")):
        blocks = map(str.encode, codecs.iterdecode(blocks, encoding, "replace"))  # Such bytes cannot be cut at lines.
    rest = b""
    for block in chain(blocks, [None]):
        data = rest + (block or b"")
        end = data.rfind(b"\n") + 1
        if block is None or (not end and len(data) >= _BLOCK):
            end = (block and len(data.rstrip(_UNFINISHED))) or len(data)
        piece, rest = data[:end], data[end:]
        # Files that were joined may differ in their encoding.
        yield from map(decode, filter(None, [piece] if piece.isascii() else io.BytesIO(piece)))
