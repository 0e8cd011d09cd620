"""Options and output that the commands share."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tilewright._errors import TilewrightError

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table


class Backend(StrEnum):
    auto = "auto"
    python = "python"
    native = "native"


BackendOption = Annotated[Backend, typer.Option(help="What runs the rules; auto is native where that is installed.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
JobsOption = Annotated[int, typer.Option(min=1, max=60, metavar="N", help="How many processes to use.")]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Do the work on the Dask cluster with this scheduler.")
]
RulesArgument = Annotated[
    str, typer.Argument(metavar="RULES", help="A game and its variants, joined by +, such as GAME+VARIANT+./my.rules.")
]


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except TilewrightError as error:
        tell(str(error))
        raise typer.Exit(2) from None


def harmless(text: str) -> str:
    """Users' text must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def tell(message: str) -> None:
    print(harmless(message), file=sys.stderr)


def show(text: str = "") -> None:
    print(harmless(text))


def show_json(value: Any) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def console(stderr: bool = False) -> Console:
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 200
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def show_table(headers: Iterable[str], rows: Iterable[Iterable[object]], numeric: Iterable[int] = ()) -> None:
    print(table_text(headers, rows, numeric))


def table_text(headers: Iterable[str], rows: Iterable[Iterable[object]], numeric: Iterable[int] = ()) -> str:
    from rich import box
    from rich.table import Table

    table: Table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    right = set(numeric)
    for index, header in enumerate(headers):
        table.add_column(harmless(header), justify="right" if index in right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(harmless(str(cell)) for cell in row))
    output = console()
    with output.capture() as captured:
        output.print(table)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def short_path(file: str) -> str:
    """From the working directory if it lies beneath, and otherwise by its folder and name."""
    path = Path(file)
    is_near = path.is_relative_to(Path.cwd()) and "site-packages" not in path.parts
    return path.relative_to(Path.cwd()).as_posix() if is_near else "/".join(path.parts[-2:])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
