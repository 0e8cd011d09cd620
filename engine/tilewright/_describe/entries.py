"""The types of an outline, which is what `tilewright describe --json` prints."""

from __future__ import annotations

from typing import Literal, TypedDict


class Citation(TypedDict):
    """A declaration's own words, without any block, and the comment above it."""

    by: str  # This is the module that it stands in.
    file: str
    line: int
    text: str
    comment: str


class ChangeEntry(Citation):
    """A line that replaces or drops a rule."""

    how: Literal["replaced", "dropped"]


class RuleEntry(Citation):
    """A rule or a part of one. Its kind is a word such as `value` or `step`."""

    name: str
    kind: str
    changes: list[ChangeEntry]
    parts: list[RuleEntry]


class ParameterEntry(TypedDict):
    name: str
    value: str
    default: str
    description: str


class ModuleEntry(TypedDict):
    """A game, a variant or a library. Its sentences have the values of its parameters filled in."""

    name: str
    kind: str
    file: str
    description: str
    readings: list[str]
    parameters: list[ParameterEntry]


class TileEntry(TypedDict):
    name: str
    by: str
    count: int


class Outline(TypedDict):
    """The combined rules. `things` are the boards, zones, kinds and state; `precedence` is `prefer` and `order`."""

    game: str
    modules: list[ModuleEntry]
    things: list[Citation]
    tiles: list[TileEntry]
    rules: list[RuleEntry]
    precedence: list[Citation]
