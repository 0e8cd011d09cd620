"""Warns where a variant's own name hides another: usually a change was meant, and none is made."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tilewright._compiler.check.world import World
from tilewright._compiler.compose.names import Names
from tilewright._compiler.ir.vocabulary import WORDS
from tilewright._errors import Problem


def shadows(world: World) -> Iterator[Problem]:
    book = world.book
    visible = {line.home.module: line.home.visible for line in world.composition.declarations}
    tables: list[tuple[Names[Any], str]] = [
        (world.values, "For that, use `replace`."),
        (book.names["flow"], "To add to it, write `step NAME in FLOW:`."),
        (book.names["event"], "To react to it, `on` is enough."),
        *((members, "Choose another name.") for members in world.members.values()),
    ]
    parameters = {line.node[0].place for line in world.composition.of_kind("parameter")}
    for names, advice in tables:
        for name, entries in names.entries.items():
            for own in (entry for entry in entries if entry.place not in parameters):
                for other in entries:
                    if (
                        other.module != own.module
                        and other.module in visible[own.module]
                        and other.place not in parameters
                    ):
                        message = f"`{other.module}` has a `{name}` too, which this does not change. {advice}"
                        yield Problem(message, own.place, (other.place,))
    for kind, members in world.members.items():
        for name in members.entries.keys() & WORDS.get(kind, {}).keys():
            message = f"Every {kind} has a `{name}` already, which this does not change. Choose another name."
            yield Problem(message, members.entries[name][0].place)
