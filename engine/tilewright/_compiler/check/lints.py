"""Warns of lines that are allowed, but probably do not do what their author meant."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from tilewright._compiler.check.environment import Environment
from tilewright._compiler.compose.namespace import Namespace
from tilewright._compiler.compose.sentences import PARAMETER_HOLE, sentence_lines
from tilewright._compiler.compose.symbols import Role
from tilewright._compiler.ir.vocabulary import WORDS
from tilewright._compiler.syntax import tree
from tilewright._errors import Problem, suggestion

_Meaning = TypeVar("_Meaning")


def lint(env: Environment) -> Iterator[Problem]:
    visible = {line.module: line.visibility.visible for line in env.composition.declarations}
    yield from _shadowing(env.values, visible, "For that, use `replace`.")
    yield from _shadowing(env.rulebook.flows, visible, "To add to it, write `step NAME in FLOW:`.")
    yield from _shadowing(env.rulebook.events, visible, "To react to it, `on` is enough.")
    for members in env.members.values():
        yield from _shadowing(members, visible, "Choose another name.")
    for owner, members in env.members.items():
        for name in (name for name in members.entries if name in WORDS.get(owner, {})):
            message = f"Every {owner} has a `{name}` already, which this does not change. Choose another name."
            yield Problem(message, members.entries[name][0].place)
    yield from _unknown_holes(env)


def _shadowing(namespace: Namespace[_Meaning], visible: dict[str, frozenset[str]], advice: str) -> Iterator[Problem]:
    """Where a variant's own name hides another, a change was usually meant. Parameters may share their names."""
    for name, entries in namespace.entries.items():
        rivals = [entry for entry in entries if entry.symbol.role != Role.PARAMETER]
        for own in rivals:
            for other in rivals:
                if other is not own and other.module in visible[own.module]:
                    message = f"`{other.module}` has a `{name}` too, which this does not change. {advice}"
                    yield Problem(message, own.place, (other.place,))


def _unknown_holes(env: Environment) -> Iterator[Problem]:
    parameters = env.composition.all_of(tree.Parameter)
    for line in sentence_lines(env.composition):
        known = [parameter.node.name.text for parameter in parameters if parameter.module == line.module]
        for name in PARAMETER_HOLE.findall(line.node.sentence.text):
            if name not in known:
                yield Problem(f"There is no parameter `{name}` to fill in.{suggestion(name, known)}", line.node.place)
