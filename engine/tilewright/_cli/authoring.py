"""The commands for those who write rules: `check`, `test` and `list`."""

from __future__ import annotations

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright._cli.common import (
    Backend,
    JsonOption,
    RulesArgument,
    plain_errors,
    show,
    show_json,
    show_table,
    tell,
)
from tilewright._cli.ledger import ledger_text
from tilewright._common.text import counted
from tilewright._errors import Problem, RulesError, in_line_order, listing
from tilewright._selection import Selection, select

if TYPE_CHECKING:
    from tilewright._program import Program
    from tilewright._runtime.runtime import Runtime

QuickBackend = Annotated[Backend, typer.Option(help="What runs the rules; auto is python here, which starts sooner.")]


def _quick(backend: Backend) -> str:
    return "native" if backend is Backend.native else "python"


def _names_a_game(selection: Selection) -> bool:
    from tilewright._plugins import catalogue

    return not set(selection.names).isdisjoint(catalogue().games())


def with_its_game(selection: Selection) -> Selection:
    """Return a lone variant with its game and prerequisites. Rules that name a game are taken as they are."""
    from tilewright._loading import completed

    return selection if _names_a_game(selection) else completed(selection)


def _problem_data(problem: Problem) -> dict[str, object]:
    place = asdict(problem.place) if problem.place else {}
    return {"message": problem.message, **place, "related": [asdict(other) for other in problem.related]}


def _starting_problems(runtime: Runtime) -> list[Problem]:
    """Return a warning for each number of players with which a game does not start. It must start with some."""
    fewest, most = runtime.program.players
    errors = {}
    for players in range(fewest, most + 1):
        try:
            runtime.opening(players)
        except RulesError as error:
            errors[players] = error
    if len(errors) > most - fewest:
        raise errors[fewest]
    counts: dict[Problem, list[str]] = {}
    for players, refusal in errors.items():
        counts.setdefault(refusal.problems[0], []).append(str(players))
    return [replace(p, message=f"With {listing(numbers, 'or')} players: {p.message}") for p, numbers in counts.items()]


def _checked(selection: Selection, backend: str) -> tuple[Program, list[Problem]]:
    """Return the program and its warnings, or raise all mistakes. A lone variant has its `with` blocks checked too."""
    from tilewright._runtime.runtime import runtime_for

    mistakes: list[Problem] = []
    unchecked: list[Problem] = []
    if not _names_a_game(selection):
        from tilewright._loading.with_blocks import check_with_blocks

        mistakes, unchecked = check_with_blocks(selection)
    try:
        runtime = runtime_for(with_its_game(selection), backend)
        warnings = [*runtime.program.warnings, *_starting_problems(runtime), *unchecked]
    except RulesError as error:
        if not mistakes:
            raise
        mistakes += error.problems
    if mistakes:
        raise RulesError(*in_line_order(dict.fromkeys(mistakes)))
    return runtime.program, warnings


def check(rules: RulesArgument, as_json: JsonOption = False, backend: QuickBackend = Backend.auto) -> None:
    """Load and type-check rules, and report every mistake. A variant's file on its own is enough.

    Example: tilewright check ./my.rules
    """
    try:
        program, warnings = _checked(select(rules), _quick(backend))
    except RulesError as error:
        if as_json:
            show_json({"status": "error", "errors": list(map(_problem_data, error.problems)), "warnings": []})
        else:
            tell(f"{error}\n{counted(len(error.problems), 'mistake')} found.")
        raise typer.Exit(2) from None
    if as_json:
        show_json({"status": "ok", "errors": [], "warnings": list(map(_problem_data, warnings))})
        return
    for warning in warnings:
        tell(str(Problem(f"warning: {warning.message}", warning.place, warning.related)))
    show(f"{'+'.join(program.modules)}: no mistakes found; {counted(program.tile_count, 'tile')}.")


def test(rules: RulesArgument, as_json: JsonOption = False, backend: QuickBackend = Backend.auto) -> None:
    """Run the examples in the files that RULES names, each under its own variant alone.

    Example: tilewright test village
    """
    from tilewright._api.examples import ExampleRunner
    from tilewright._loading import build
    from tilewright._loading.examples import examples_of
    from tilewright._runtime.runtime import chosen_backend

    with plain_errors():
        selection = select(rules)
        build(with_its_game(selection))
        examples = examples_of(selection)
        engine = chosen_backend(_quick(backend))
    outcomes = []
    runner = ExampleRunner(examples, engine)
    for example in examples:
        failure = runner.run(example)
        place = failure.place if failure else example.place
        outcome = {"variant": example.module, "title": example.title, "status": "failed" if failure else "passed"}
        details = {"message": failure.message, "ledger": failure.ledger} if failure else {}
        outcomes.append({**outcome, "file": place.file, "line": place.line, **details})
        if not as_json:
            show(f"{'FAILED' if failure else 'ok    '}  {example.module}: {example.title}")
            if failure:
                show(str(Problem(failure.message, failure.place)))
                if failure.ledger:
                    print(ledger_text(failure.ledger))
                show()
    failed = sum(outcome["status"] == "failed" for outcome in outcomes)
    if as_json:
        show_json({"passed": len(outcomes) - failed, "failed": failed, "examples": outcomes})
    else:
        show(f"{len(outcomes) - failed} passed, {failed} failed")
    if not outcomes:
        tell('These rules have no examples. Start one with a line such as `example "what it shows"`.')
    raise typer.Exit(1 if failed else 0)


def list_rules(as_json: JsonOption = False) -> None:
    """Show the installed games and variants, with their parameters.

    Example: tilewright list
    """
    from tilewright._loading.summaries import summary_of
    from tilewright._plugins import catalogue

    problems = list(catalogue().broken)
    summaries = []
    for offer in sorted(catalogue().offers, key=lambda offer: (offer.game, offer.kind, offer.name)):
        try:
            summaries.append(summary_of(offer.path))
        except RulesError as error:
            problems.append(str(error))
    for problem in problems:
        tell(problem)
    if as_json:
        kinds = {"games": "game", "variants": "variant", "libraries": "library"}
        show_json({key: [summary for summary in summaries if summary["kind"] == kind] for key, kind in kinds.items()})
        return
    rows = []
    for summary in summaries:
        if summary["kind"] == "game":
            rows.append([summary["name"], "{} to {} players".format(*summary["players"]), summary["description"]])
        elif summary["kind"] == "variant":
            needs = f"needs {', '.join(summary['needs'])}" if summary["needs"] else ""
            rows.append([f"  +{summary['name']}", needs, summary["description"]])
        for parameter in summary["parameters"]:
            rows.append(
                [f"    +{summary['name']}.{parameter['name']}={parameter['default']}", "", parameter["description"]]
            )
    show_table(["name", "", "description"], rows)
