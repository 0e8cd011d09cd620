"""Turns bytes into text, and compares text as people type it."""

from __future__ import annotations

import math
import re
import unicodedata

# In order of preference. Latin-1 fits any bytes, so that a damaged file is refused where it is damaged.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1"]
# Offered for other text, UTF-16 without a byte-order mark would fit too. Its first letter has a zero byte.
_BY_ZERO_BYTE = {0: ["utf_32", "utf_16_be", "latin_1"], 1: ["utf_16_le", "latin_1"]}
_PLAIN = str.maketrans({"\u2212": "-", "\u2013": "-", "\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})
_PLAIN_NAME = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2014", "-")
    | dict.fromkeys("\u00ad\u200e\u200f\u2060", "")
)
_BEYOND_ASCII = re.compile(r".?[^\x00-\x7f]{1,500}")


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    names = _BY_ZERO_BYTE.get(data.find(0, 0, 2), _ENCODINGS)
    # Moves and names do not look like prose, so the library is only asked what fits, and not what is likely.
    fitting = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=names, preemptive_behaviour=False
    )
    return min((match.encoding for match in fitting), key=names.index)


def decode(data: bytes) -> str:
    """Return the text of a file in UTF-8, UTF-16 or Windows-1252, with `\\n` for every kind of line end."""
    text = data.decode(encoding_of(data)).removeprefix("\ufeff")
    return re.sub(r"(?<!\r)\r+\n|\r", "\n", text) if "\r" in text else text


def plain(text: str) -> str:
    """Replace the typographic minus signs and spaces that word processors put in, and join accents to letters."""
    if text.isascii():
        return text
    # In pieces, as the time to sort a run of accents grows with the square of its length.
    return _BEYOND_ASCII.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text.translate(_PLAIN))


def caseless(text: str) -> str:
    """Return a key that is the same whatever the letter case and spacing."""
    return " ".join(text.casefold().split())


def name_key(name: str) -> str:
    """Return one key for all ways to type a player's name: in any case and spacing, with any apostrophe or dash."""
    if not name.isascii() or "`" in name:
        name = plain(name).translate(_PLAIN_NAME)
        name = _BEYOND_ASCII.sub(lambda piece: unicodedata.normalize("NFKC", piece[0]), name)
    return caseless(name)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
