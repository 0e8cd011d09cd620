"""The commands share these options and ways to print."""

from __future__ import annotations

import json
import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tilewright._display.terminal import harmless, table_text
from tilewright._errors import TilewrightError


class Backend(StrEnum):
    auto = "auto"
    python = "python"
    native = "native"


BackendOption = Annotated[Backend, typer.Option(help="What runs the rules; auto is native where that is installed.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
ForceOption = Annotated[
    bool, typer.Option("--force", help="Let an output replace a file that this command did not write.")
]
JobsOption = Annotated[int, typer.Option(metavar="N", help="How many processes to use.")]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Do the work on the Dask cluster with this scheduler.")
]
RulesArgument = Annotated[
    str, typer.Argument(metavar="RULES", help="A game and its variants, joined by +, such as GAME+VARIANT+./my.rules.")
]


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn the library's errors and warnings into sentences on standard error."""
    log, handler = logging.getLogger("tilewright"), _StandardErrorHandler()
    log.addHandler(handler)
    try:
        yield
    except TilewrightError as error:
        tell(str(error))
        raise typer.Exit(2) from None
    except KeyboardInterrupt:
        raise typer.Exit(130) from None
    finally:
        log.removeHandler(handler)


class _StandardErrorHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def tell(message: str) -> None:
    """Print a message on standard error, with its control characters escaped."""
    print(harmless(message), file=sys.stderr)


def show(text: str = "") -> None:
    """Print text on standard output, with its control characters escaped."""
    print(harmless(text))


def show_json(value: object) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def show_table(headers: Iterable[str], rows: Iterable[Iterable[object]], numeric: Iterable[int] = ()) -> None:
    print(table_text(headers, rows, numeric))


def short_path(file: str) -> str:
    """Return the path from the working directory if the file lies beneath it, or else its folder and name."""
    path = Path(file)
    is_near = path.is_relative_to(Path.cwd()) and "site-packages" not in path.parts
    return path.relative_to(Path.cwd()).as_posix() if is_near else "/".join(path.parts[-2:])
