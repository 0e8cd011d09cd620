"""Finds players whose names are so alike that they may be one person."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection

_MIN_LETTERS_FOR_A_TYPO = 4  # In a name with fewer letters, one letter makes another name.
_MAX_OF_A_KIND = 8
_WITHOUT_MARKS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "a", "œ": "o", "\u0131": "i"})


class SimilarNames:
    """Collects similar names by their name keys. Two who sat at one table are two people, however alike they are."""

    def __init__(self) -> None:
        self.by_signature: defaultdict[str, list[str]] = defaultdict(list)
        self.similar: defaultdict[str, set[str]] = defaultdict(set)

    def add_player(self, key: str) -> None:
        """Note a new name, and which earlier ones resemble it."""
        for signature in _signatures(key):
            others = self.by_signature[signature]
            for other in others:
                self.similar[key].add(other)
                self.similar[other].add(key)
            if len(others) < _MAX_OF_A_KIND:
                others.append(key)

    def add_game(self, keys: Collection[str]) -> None:
        """Note that these players sat at one table."""
        for key in keys:
            if key in self.similar:
                self.similar[key].difference_update(keys)

    def to(self, key: str) -> list[str]:
        """Return the names that may belong to the same person as this one."""
        return sorted(self.similar.get(key, ()))


def _signatures(key: str) -> set[str]:
    """Return texts of which two names share one if they differ only in accents, punctuation, word order or a typo."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", key[:60]) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub("(?<=[aou])e", "", bare.translate(_WITHOUT_MARKS)))
    letters = "".join(words)
    signatures = {letters, "".join(sorted(words))}
    if len(letters) >= _MIN_LETTERS_FOR_A_TYPO:
        # Numbers and initials are there to tell players apart.
        initials = {word for word in words if len(word) == 1}
        typos = (at for at, letter in enumerate(letters) if at and letter.isalpha() and letter not in initials)
        signatures.update(letters[:at] + letters[at + 1 :] for at in typos)
    return signatures - {""}
