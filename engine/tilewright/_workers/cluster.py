"""Runs tasks on a Dask cluster. The scheduler hands a lost worker's tasks to another."""

from __future__ import annotations

import functools
import logging
import pickle
import re
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from importlib import resources
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from tilewright import _cache
from tilewright._errors import TilewrightError, UsageError, shortened
from tilewright._extras import require_extra

T = TypeVar("T")
R = TypeVar("R")
_ADDRESS = re.compile(r"((tcp|tls|ws|wss)://)?([\w.-]+|\[[0-9a-fA-F:.]+\]):(?P<port>[0-9]{1,5})")
_PATIENCE = 10  # seconds, for the scheduler to answer
_PATIENCE_FOR_WORKERS = 60


def on_cluster(address: str, work: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
    require_extra("cluster", "--scheduler", "distributed")
    advice = "Start one with `dask scheduler`, and give its address, such as tcp://127.0.0.1:8786."
    if not (parts := _ADDRESS.fullmatch(address)) or not 0 < int(parts["port"]) < 65536:
        raise UsageError(f"`{shortened(address)}` is not a scheduler's address. {advice}")
    from distributed import Client, KilledWorker

    # Dask would log tracebacks for what is reported below in a sentence.
    for name in ("distributed", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module="distributed")
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise UsageError(f"No Dask scheduler answers at {address} ({error}). {advice}") from None
    try:
        with client:
            yield from _results(client, pickle.dumps(work), iter(tasks))
    except KilledWorker:
        raise TilewrightError("The cluster's workers keep dying, perhaps for lack of memory.") from None
    except (OSError, CancelledError):
        raise TilewrightError(f"The connection to the scheduler at {address} was lost.") from None


def _results(client: Any, work: bytes, tasks: Iterator[Any]) -> Iterator[Any]:
    futures: deque[Any] = deque()
    threads, release = _threads(client), _release()
    if (found := client.run(_has_tilewright())) and not all(found.values()):
        lacking = next(worker for worker, has_it in found.items() if not has_it)
        raise TilewrightError(f"The worker {lacking} has no tilewright. Install it there, with the same extras.")
    while True:
        for task in islice(tasks, max(0, 2 * threads + 1 - len(futures))):
            futures.append(client.submit(_carry_out, release, work, pickle.dumps(task), pure=False))
        if not futures:
            return
        try:
            result, error = futures[0].result(timeout=_PATIENCE)
        except TimeoutError:
            threads = _threads(client)
            continue
        if error:
            raise error
        futures.popleft()
        yield result


def _threads(client: Any) -> int:
    for _ in range(10 * _PATIENCE_FOR_WORKERS):
        if count := sum(client.nthreads().values()):
            return int(count)
        time.sleep(0.1)
    raise TilewrightError("The scheduler has no workers. Start some with `dask worker ADDRESS`.")


def _has_tilewright() -> Callable[[], bool]:
    """A local function travels whole, so it runs even where tilewright is missing."""

    def has_tilewright() -> bool:
        from importlib.util import find_spec

        return find_spec("tilewright") is not None

    return has_tilewright


@functools.cache
def _release() -> str:
    """The same for two installations of the same code and rules, wherever they lie."""
    homes = [Path(str(resources.files(f"tilewright{part}"))) for part in ("", ".plugins", ".rulesets")]
    files = {file for home in homes for file in home.rglob("*") if file.suffix in (".py", ".rules")}
    return _cache.digest(sorted(file.read_text(encoding="utf-8") for file in files))


def _carry_out(release: str, work: bytes, task: bytes) -> tuple[Any, TilewrightError | None]:
    """Unpickling compiles the rules, which must not hold up the worker's own loop; so it happens here."""
    try:
        if release != _release():
            raise TilewrightError("A worker has another release of tilewright. Install the same one everywhere.")
        return pickle.loads(work)(pickle.loads(task)), None
    except TilewrightError as error:
        return None, error
    except ImportError as error:
        return None, TilewrightError(f"A worker lacks the package {error.name}. Install the same extras there.")
