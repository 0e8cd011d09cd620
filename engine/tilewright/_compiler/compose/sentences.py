"""The sentences in which a module describes itself may name its parameters in {braces}."""

from __future__ import annotations

import re
from collections.abc import Mapping

from tilewright._compiler.compose.modules import Composition, Declared
from tilewright._compiler.syntax import tree

PARAMETER_HOLE = re.compile(r"\{(\w+)\}")


def sentence_lines(composition: Composition) -> list[Declared[tree.Description | tree.Reading]]:
    return [*composition.all_of(tree.Description), *composition.all_of(tree.Reading)]


def with_values(sentence: str, values: Mapping[str, str]) -> str:
    """Return the sentence with the values of the parameters that it names."""
    return PARAMETER_HOLE.sub(lambda hole: values.get(hole[1], hole[0]), sentence)
