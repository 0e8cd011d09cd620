"""Runs tasks on a Dask cluster. The scheduler hands a lost worker's tasks to another."""

from __future__ import annotations

import contextlib
import logging
import pickle
import re
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from tilewright._common.extras import require_extra
from tilewright._errors import TilewrightError, UsageError, shortened
from tilewright._workers.cluster_versions import check_scheduler, checked_workers, release, sealed_call

if TYPE_CHECKING:
    from distributed import Client, Future

T = TypeVar("T")
R = TypeVar("R")
_ADDRESS = re.compile(r"((tcp|tls|ws|wss)://)?([\w.-]+|\[[0-9a-fA-F:.]+\]):(?P<port>[0-9]{1,5})")
_TIMEOUT = 10  # The scheduler has so many seconds to answer.
_TIMEOUT_FOR_WORKERS = 60
_POLL_SECONDS = 1  # So many seconds pass between two looks at which workers have joined or left.
_MAX_SENDINGS = 4  # One task is sent at most so many times.
_LOGGERS = ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio")
_DYING = "The cluster's workers keep dying, perhaps for lack of memory."


def on_cluster(address: str, work: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
    require_extra("cluster", "--scheduler", "dask", "distributed")
    advice = "Start one with `dask scheduler`, and give its address, such as tcp://127.0.0.1:8786."
    if not (parts := _ADDRESS.fullmatch(address)) or not 0 < int(parts["port"]) < 65536:
        raise UsageError(f"`{shortened(address)}` is not a scheduler's address. {advice}")
    import cloudpickle
    from distributed import Client, KilledWorker

    pickled_work = cloudpickle.dumps(work)
    calls = (sealed_call(_carry_out, release(), pickled_work, cloudpickle.dumps(task)) for task in tasks)
    with _quiet_dask():
        try:
            check_scheduler(address, _TIMEOUT)
            client = Client(address, timeout=_TIMEOUT, set_as_default=False)
        except TilewrightError:
            raise
        except Exception as error:  # Whatever else listens there can cause any error.
            raise UsageError(f"No Dask scheduler answers at {address} ({error}). {advice}") from None
        try:
            with client:
                for answer in _answers(_Cluster(client), calls):
                    result, failure = pickle.loads(answer)
                    if failure:
                        raise failure
                    yield result
        except KilledWorker:
            raise TilewrightError(_DYING) from None
        except (OSError, CancelledError):
            raise TilewrightError(f"The connection to the scheduler at {address} was lost.") from None


@contextlib.contextmanager
def _quiet_dask() -> Iterator[None]:
    """Silence Dask, which would log tracebacks for what we report in a sentence."""
    warnings.filterwarnings("ignore", module="distributed")
    with contextlib.ExitStack() as stack:
        for logger in map(logging.getLogger, _LOGGERS):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield


@dataclass(frozen=True, slots=True)
class _Sent:
    call: bytes
    future: Future[bytes]
    workers: frozenset[str]  # These workers may take the task.
    sendings: int


class _Cluster:
    """Sends tasks only to workers whose versions have been checked, whenever they joined."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.threads: dict[str, int] = {}  # This is the number of threads of each checked worker.
        self.next_update = 0.0

    def update_workers(self) -> None:
        if time.monotonic() < self.next_update:
            return
        deadline = time.monotonic() + _TIMEOUT_FOR_WORKERS
        while time.monotonic() < deadline:
            present = self.client.nthreads()
            fit = {*self.threads, *checked_workers(self.client, present.keys() - self.threads.keys())}
            self.threads = {worker: count for worker, count in present.items() if worker in fit}
            if self.threads:
                self.next_update = time.monotonic() + _POLL_SECONDS
                return
            time.sleep(0.1)
        raise TilewrightError(
            "The scheduler has no workers. Start some with `dask worker ADDRESS`, from the same release of Dask."
        )

    def send(self, call: bytes, sendings: int = 1) -> _Sent:
        future = self.client.submit(pickle.loads, call, pure=False, workers=list(self.threads))
        return _Sent(call, future, frozenset(self.threads), sendings)

    def rescued(self, sent: _Sent) -> _Sent:
        """Send a task again if its workers have all gone, as it would otherwise wait for ever."""
        if sent.future.done() or sent.workers & self.threads.keys():
            return sent
        if sent.sendings == _MAX_SENDINGS:
            raise TilewrightError(_DYING)
        return self.send(sent.call, sent.sendings + 1)


def _answers(cluster: _Cluster, calls: Iterator[bytes]) -> Iterator[bytes]:
    under_way: deque[_Sent] = deque()
    while True:
        cluster.update_workers()
        room = 2 * sum(cluster.threads.values()) + 1 - len(under_way)
        under_way.extend(map(cluster.send, islice(calls, max(0, room))))
        if not under_way:
            return
        try:
            answer = under_way[0].future.result(timeout=_POLL_SECONDS)
        except TimeoutError:
            under_way = deque(map(cluster.rescued, under_way))
            continue
        under_way.popleft()
        yield answer


def _carry_out(clients_release: str, work: bytes, task: bytes) -> bytes:
    """Run a task on a worker. It is unpickled only here, as that compiles the rules and would block Dask's loop."""
    import cloudpickle

    result, failure = None, None
    try:
        if clients_release != release():  # Another worker can take the address of one that was checked.
            raise TilewrightError(f"A worker has {release()}, and here it is {clients_release}. Use one everywhere.")
        result = pickle.loads(work)(pickle.loads(task))
    except TilewrightError as error:
        failure = error
    except ImportError as error:
        failure = TilewrightError(f"A worker lacks the package {error.name}. Install the same packages there.")
    return bytes(cloudpickle.dumps((result, failure)))
