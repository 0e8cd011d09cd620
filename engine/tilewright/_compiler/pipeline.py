"""The compiler's entries. They take a selection of rules through the stages: syntax, compose, check and emit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tilewright._compiler.check.checked import Checked
from tilewright._compiler.check.checker import CheckResult, Question, check
from tilewright._compiler.compose.composer import compose
from tilewright._errors import within_depth
from tilewright._plugins import catalogue
from tilewright._program import Program, Purpose
from tilewright._selection import Selection


def analyze(selection: Selection, sources: Mapping[str, bytes] | None = None) -> CheckResult:
    """Return the mistakes and the symbols of some rules, as an editor needs them.

    `sources` stand in for the files of the same paths. This raises only if the files cannot be put together at all.
    """
    return check(compose(selection, catalogue(), sources=sources), all_symbols=True)


def checked_rules(
    selection: Selection, sources: Mapping[str, bytes] | None = None, questions: Sequence[Question] = ()
) -> Checked:
    """Return the checked rules, or raise all their mistakes."""
    return check(compose(selection, catalogue(), sources=sources), questions).require_checked()


def compiled(checked: Checked, purpose: Purpose) -> Program:
    from tilewright._compiler.emit.program import compile_program

    with within_depth():
        return compile_program(checked, purpose)
