"""Gives the examples of rules files as plain data, and compiles the formulas that they claim."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tilewright._compiler.compose.composer import compose
from tilewright._compiler.compose.modules import Composition, Declared
from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.parser import parse_formula
from tilewright._errors import Place, TilewrightError, mistake
from tilewright._plugins import catalogue
from tilewright._program import Program
from tilewright._selection import Selection, select


class Formula(NamedTuple):
    """The source text of a formula, and the place where it starts."""

    text: str
    place: Place


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that an example does or expects."""

    place: Place


@dataclass(frozen=True, slots=True)
class PlayMove(Step):
    move: str


@dataclass(frozen=True, slots=True)
class Finish(Step):
    """The game ends now, with its final scoring."""


@dataclass(frozen=True, slots=True)
class Expectation(Step):
    """Any step that can fail."""


@dataclass(frozen=True, slots=True)
class ExpectScores(Expectation):
    scores: tuple[int, ...]
    category: str | None


@dataclass(frozen=True, slots=True)
class ExpectWinners(Expectation):
    winners: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ExpectRefusal(Expectation):
    rule: str
    move: str


@dataclass(frozen=True, slots=True)
class ExpectThat(Expectation):
    claim: Formula
    sides: tuple[Formula, ...]  # If the claim is a comparison, a failure shows the values of its two sides.


@dataclass(frozen=True, slots=True)
class Example:
    """An `example` block."""

    module: str
    title: str
    place: Place
    selection: Selection  # It runs under its own module and what that needs, whatever else is being tested.
    players: int | None
    setup: tuple[str, ...]
    steps: tuple[Step, ...]


def examples_of(selection: Selection) -> list[Example]:
    """Return the examples of the modules that a selection names, and of those that these use."""
    composition = compose(selection, catalogue(), complete=True)
    if composition.report.problems:  # A syntax error may hide an example, so all mistakes are raised now.
        from tilewright._compiler.check.checker import check

        check(composition).require_checked()
    modules = composition.modules
    named = {*selection.names, *(module for module, _, _ in selection.settings)}
    named |= {name for name, module in modules.items() if module.path in selection.files}
    while more := {used.text for name in named for used in modules[name].related(tree.Uses)} - named:
        named |= more
    return [_example(line, composition) for line in composition.all_of(tree.Example) if line.module in named]


def build_with_questions(selection: Selection, formulas: Sequence[Formula], are_conditions: bool) -> Program:
    """Return a program for the tracer, whose `questions` are these formulas."""
    from tilewright._compiler.check.checker import Question
    from tilewright._compiler.pipeline import checked_rules, compiled

    questions = [Question(parse_formula(formula.text, formula.place), are_conditions) for formula in formulas]
    return compiled(checked_rules(selection, questions=questions), "trace")


def _example(line: Declared[tree.Example], composition: Composition) -> Example:
    node = line.node
    players = next((own.count.value for own in node.lines if isinstance(own, tree.Players)), None)
    setup = tuple(move.move for own in node.lines if isinstance(own, tree.Setup) for move in _moves(own.texts))
    steps = tuple(step for own in node.lines for step in _steps(own, composition.trees[node.place.file]))
    return Example(line.module, node.title.text, node.place, _rules_of(line, composition), players, setup, steps)


def _rules_of(line: Declared[tree.Example], composition: Composition) -> Selection:
    visible = line.visibility.visible
    selection = select([module.rules_item for name, module in composition.modules.items() if name in visible])
    # A file that a parameter brings in may hold the very examples.
    settings = composition.selection.settings
    files = tuple(
        (module, name, path) for module, name, path in settings if module in visible and isinstance(path, Path)
    )
    selection = selection.adding(Selection(settings=files))
    for rules in (own.rules for own in line.node.lines if isinstance(own, tree.WithRules)):
        try:
            selection = selection.adding(select(rules.text, confined_to=Path(rules.place.file).parent))
        except TilewrightError as error:
            raise mistake(str(error), rules.place) from None
    return selection


def _steps(node: tree.ExampleLine, file: tree.File) -> Iterator[Step]:
    def formula(expression: tree.Expression) -> Formula:
        return Formula(file.text_of(expression), expression.place)

    match node:
        case tree.Play():
            yield from _moves(node.texts)
        case tree.Finish():
            yield Finish(node.place)
        case tree.ExpectScores():
            category = node.category.text if node.category else None
            yield ExpectScores(node.place, tuple(score.value for score in node.scores), category)
        case tree.ExpectWinners():
            yield ExpectWinners(node.place, tuple(name.text for name in node.winners))
        case tree.ExpectRefusal():
            yield ExpectRefusal(node.place, node.rule.text, node.move.text)
        case tree.ExpectThat(claim=tree.Comparison(left=left, right=right) | tree.IsSame(subject=left, other=right)):
            yield ExpectThat(node.place, formula(node.claim), (formula(left), formula(right)))
        case tree.ExpectThat():
            yield ExpectThat(node.place, formula(node.claim), ())


def _moves(texts: Iterable[tree.RawText]) -> Iterator[PlayMove]:
    return (PlayMove(piece.place, piece.text) for text in texts for piece in text.split(";") if piece.text)
