"""Lets pytest collect the examples of every `.rules` file that is a game, a variant or a library."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from tilewright._errors import Problem, RulesError

if TYPE_CHECKING:
    from tilewright._api.examples import ExampleRunner
    from tilewright._loading.examples import Example


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix != ".rules":
        return None
    from tilewright._plugins import header_of

    return RulesFile.from_parent(parent, path=file_path) if header_of(file_path) else None


class RulesFile(pytest.File):
    """A rules file. Its tests are its own examples."""

    def collect(self) -> Iterator[pytest.Item]:
        from tilewright._api.examples import ExampleRunner
        from tilewright._loading import build, completed
        from tilewright._loading.examples import examples_of
        from tilewright._plugins import catalogue, header_of
        from tilewright._selection import select

        path = self.path.resolve()
        header = header_of(path)
        is_installed = any(offer.path == path for offer in catalogue().offers)
        try:
            selection = select([header[1], header[2]] if header and is_installed else [path])
            examples = [example for example in examples_of(selection) if header and example.module == header[1]]
            if not examples:
                build(completed(selection))  # Without an example, nothing else would show the file's mistakes.
        except RulesError as error:
            raise self.CollectError(str(error)) from None
        runner = ExampleRunner(examples, "python")
        for example in examples:
            yield ExampleItem.from_parent(self, name=example.title, example=example, runner=runner)


class ExampleItem(pytest.Item):
    """One example, as a test."""

    def __init__(self, *, example: Example, runner: ExampleRunner, **options: Any) -> None:
        super().__init__(**options)
        self.example = example
        self.runner = runner

    def runtest(self) -> None:
        from tilewright._cli.ledger import ledger_text

        if failure := self.runner.run(self.example):
            ledger = f"\n{ledger_text(failure.ledger)}" if failure.ledger else ""
            pytest.fail(f"{Problem(failure.message, failure.place)}{ledger}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        place = self.example.place
        return Path(place.file), place.line - 1, self.example.title
