"""A fingerprint is a text that is the same for two declarations that differ only in layout and comments.

`rules_hash` is a digest of fingerprints, and stored records carry it, so this format is fixed. It holds the names that
Lark gives to the grammar's rules and tokens, and a place for each optional part. Tests pin some hashes.
"""

from __future__ import annotations

from collections.abc import Iterable

LEFT_OUT = "absent:()"


def fingerprint(rule: str, text: str = "", children: Iterable[str] = ()) -> str:
    """Return the fingerprint of a grammar rule or a token, given those of its children."""
    return f"{rule}:{text}({','.join(children)})"
