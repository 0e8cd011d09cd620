"""Fills the holes of a rule's sentence, and keeps track of the seats and names that the sentence mentions."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tilewright._errors import Sentence, SentencePart, listing, seat_name, sentence_of
from tilewright._program.types import BOARD, FIGURE, FIGURE_ZONE, PLAYER, ZONE, Type
from tilewright._runtime.state_reader import StateReader

# The author of a rule can quote a name in backticks, and can write a seat as the language does.
_MARKUP = re.compile(r"(`)|\bp([1-9][0-9]?)\b|.[^`p]*", re.DOTALL)


def filled_in(texts: Sequence[str], values: Sequence[Sentence]) -> Sentence:
    """Join the texts that the rule's author wrote with the values that stand between them."""
    parts: list[SentencePart] = []
    quote: str | None = None  # This holds what has come since an opening backtick.
    for text, value in zip(texts, [*values, Sentence()], strict=True):
        for token in _MARKUP.finditer(text):
            if token[1] and quote is not None:
                parts.append(SentencePart(f"`{quote}`", quoted=quote))
                quote = None
            elif token[1]:
                quote = ""
            elif quote is not None:
                quote += token[0]
            else:
                parts.append(SentencePart(token[0], seat=int(token[2] or 0)))
        if quote is None:
            parts += value.parts
        else:
            quote += str(value)
    return sentence_of(Sentence(tuple(parts)), "" if quote is None else f"`{quote}")


def value_in_words(reader: StateReader, kind: Type, value: int | list[int], viewer: int) -> Sentence:
    """Write a value as `StateReader.words` does, with a part of its own for each seat that it names."""
    if isinstance(value, list) and value:
        items = list(dict.fromkeys(value_in_words(reader, kind.element, item, viewer) for item in value))
        separators = listing("\0" * len(items)).split("\0")  # A long listing has fewer gaps than there are items.
        return filled_in(separators, items[: len(separators) - 1])
    words = reader.words(kind, value, viewer)
    seat = _seat_named_by(reader, kind, value) if isinstance(value, int) and value else 0
    if not seat:
        return sentence_of(words)
    return sentence_of(seat_name(seat), words.removeprefix(str(seat_name(seat))))


def _seat_named_by(reader: StateReader, kind: Type, value: int) -> int:
    """Return the seat that a value is or belongs to, as in "p2" and "p2's hand", or 0."""
    if kind == FIGURE:
        return reader.at("figure_owner", value)
    if kind in (ZONE, BOARD, FIGURE_ZONE):
        return reader.owner_of_zone(value)
    return value if kind == PLAYER else 0
