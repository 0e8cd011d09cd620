"""Finds players whose names are so alike that they may be one person."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection

_SHORTEST_WITH_A_SLIP = 4  # letters; among shorter names, one letter makes another name
_MAX_OF_A_KIND = 8
_WITHOUT_MARKS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "a", "œ": "o", "\u0131": "i"})


class SimilarNames:
    """Works on name keys. Two who sat at one table are two people, however alike their names are."""

    def __init__(self) -> None:
        self.by_outline: defaultdict[str, list[str]] = defaultdict(list)
        self.similar: defaultdict[str, set[str]] = defaultdict(set)

    def add_player(self, key: str) -> None:
        for outline in _outlines(key):
            others = self.by_outline[outline]
            for other in others:
                self.similar[key].add(other)
                self.similar[other].add(key)
            if len(others) < _MAX_OF_A_KIND:
                others.append(key)

    def add_game(self, keys: Collection[str]) -> None:
        for key in keys:
            if key in self.similar:
                self.similar[key].difference_update(keys)

    def to(self, key: str) -> list[str]:
        return sorted(self.similar.get(key, ()))


def _outlines(key: str) -> set[str]:
    """Two names share one if they differ only in accents, punctuation, the order of words, or one slip of the hand."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", key[:60]) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub("(?<=[aou])e", "", bare.translate(_WITHOUT_MARKS)))
    letters = "".join(words)
    outlines = {letters, "".join(sorted(words))}
    if len(letters) >= _SHORTEST_WITH_A_SLIP:
        # Numbers and initials are there to tell players apart.
        initials = {word for word in words if len(word) == 1}
        slips = (at for at, letter in enumerate(letters) if at and letter.isalpha() and letter not in initials)
        outlines.update(letters[:at] + letters[at + 1 :] for at in slips)
    return outlines - {""}
