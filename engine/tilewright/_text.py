"""Decodes text files as editors and spreadsheets save them."""

from __future__ import annotations

import codecs
import re
import unicodedata

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PLAIN = str.maketrans({"\u2212": "-", "\u2013": "-", "\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})
_BEYOND_ASCII = re.compile(r".?[^\x00-\x7f]{1,500}")


def wide_encoding(start: bytes) -> str | None:
    """The encoding of a file that starts so, if it takes more than a byte for a letter."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) >= 2 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-le" if start[0] else "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """The text, with `\\n` for every kind of line end."""
    try:
        text = data.decode(wide_encoding(data[:4]) or "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return re.sub(r"(?<!\r)\r+\n|\r", "\n", text) if "\r" in text else text


def plain(text: str) -> str:
    """The text without the typographic minus signs and spaces that word processors put in, and with whole accents."""
    if text.isascii():
        return text
    # In pieces, as the time to sort a run of accents grows with the square of its length.
    return _BEYOND_ASCII.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text.translate(_PLAIN))


def caseless(text: str) -> str:
    """The same whatever the letter case and spacing."""
    return " ".join(text.casefold().split())
