"""Checks that a Dask cluster fits this installation, by questions that cannot crash one that does not."""

from __future__ import annotations

import functools
import pickle
import sys
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING, cast

from tilewright._common import cache
from tilewright._data.annotations import ForeignJson
from tilewright._errors import TilewrightError
from tilewright._version import VERSION

if TYPE_CHECKING:
    from distributed import Client

_PYTHON = "{}.{}".format(*sys.version_info)


def sealed_call(function: Callable[..., object], *arguments: object) -> bytes:
    """Return bytes on which `pickle.loads` makes the call.

    A scheduler unpickles the tasks that it hands on. Of such a one it sees only bytes, so it needs no tilewright.
    """

    class Call:
        def __reduce__(self) -> tuple[object, ...]:
            return function, arguments

    return pickle.dumps(Call())


@functools.cache
def release() -> str:
    """Describe this installation. The text is the same for the same code and rules, wherever they lie."""
    homes = [Path(str(resources.files(f"tilewright{part}"))) for part in ("", ".grammar", ".plugins", ".rulesets")]
    files = {file for home in homes for file in home.rglob("*") if file.suffix in (".py", ".rules", ".lark")}
    digest = cache.digest(sorted(file.read_text(encoding="utf-8") for file in files))
    return f"tilewright {VERSION} (code {digest[:12]}) on Python {_PYTHON}"


def check_scheduler(address: str, timeout: float) -> None:
    """Check the scheduler's Dask. This uses no Client, as one may fail to greet the scheduler of another release."""
    from distributed import Security, rpc
    from distributed.utils import LoopRunner

    async def versions() -> object:
        async with rpc(address, timeout=timeout, connection_args=Security().get_connection_args("client")) as asked:
            return await asked.versions()

    _check_dask(f"The scheduler at {address}", LoopRunner().run_sync(versions, callback_timeout=timeout + 1))


def checked_workers(client: Client, workers: set[str]) -> set[str]:
    """Return those of the workers that answer. A worker that does not fit this installation is an error."""
    if not workers:
        return set()
    # Only an asynchronous Client would give a coroutine here.
    everyone = cast("ForeignJson", client.get_versions())
    answers = {worker: found for worker, found in everyone["workers"].items() if worker in workers}
    for worker, versions in sorted(answers.items()):
        python = ".".join(versions["host"]["python"].split(".")[:2])
        if python != _PYTHON:
            raise TilewrightError(
                f"The worker {worker} runs Python {python}, and this is Python {_PYTHON}. "
                f"Start the workers with Python {_PYTHON}, or run this with Python {python}."
            )
        _check_dask(f"The worker {worker}", versions)
    releases = client.run(pickle.loads, sealed_call(release), workers=list(answers), on_error="return")
    releases = {worker: found for worker, found in releases.items() if not isinstance(found, OSError)}
    for worker, found in sorted(releases.items()):
        if found != release():
            raise TilewrightError(
                f"The worker {worker} has {_in_words(found)}, and here it is {release()}. "
                "Install the same one there, with the same extras and plugins, and start the worker again."
            )
    return set(releases)


def _check_dask(who: str, versions: ForeignJson) -> None:
    from distributed.versions import get_versions

    here = get_versions()["packages"]
    for package in ("dask", "distributed"):
        if (there := versions["packages"].get(package)) != here[package]:
            raise TilewrightError(
                f"{who} has {package} {there}, and here it is {here[package]}. Dask needs one release everywhere: "
                f"install dask[distributed]=={here['dask']} there and start it again, or install its release here."
            )


def _in_words(found: str | Exception) -> str:
    """Say what a worker has, from its release or from the error that asking for it gave."""
    if isinstance(found, str):
        return found
    if isinstance(found, ModuleNotFoundError) and found.name == "tilewright":
        return "no tilewright"
    if isinstance(found, ModuleNotFoundError | AttributeError) and "tilewright" in str(found):
        return "another release of tilewright"
    return f"a tilewright that does not load ({found})"
