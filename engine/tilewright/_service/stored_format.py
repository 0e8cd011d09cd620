"""The two JSON values that the database keeps for each game. Databases of every earlier release must still open."""

from __future__ import annotations

from typing import NotRequired, TypedDict

from tilewright._data.records import Record


class FixedPart(TypedDict):
    """What is written once, when the game is created. Version 0.1.0 did not write the optional keys."""

    names: list[str]  # These are the installed games and variants of the rules.
    files: list[str]
    settings: list[tuple[str, str, str, bool]]  # Each has a module, a parameter, its value, and whether that is a path.
    sources: dict[str, str]  # These are the rules files that are not installed, in base64, by their paths.
    hashes: list[str]  # These are of the host's token, and then of each seat's.
    bots: dict[str, str]  # The keys are the seats, counted from 1.
    start: NotRequired[Record | None]  # This is the record that the game started from, if that had draws.
    typed_draws: NotRequired[int]  # So many draws were in that record.


class Progress(TypedDict):
    """What is written again after every change. Version 0.1.0 did not write the optional keys."""

    record: Record
    order: NotRequired[list[int]]  # This is each move's index in the record, if the moves came in another order.
    undos: list[int]
    is_over: NotRequired[bool]
    changed: NotRequired[str]  # This is the time of the change, in ISO 8601.
