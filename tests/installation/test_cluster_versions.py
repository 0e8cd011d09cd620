"""A cluster that does not fit is refused in a sentence, before any work is sent to it."""

import itertools
import os
import re
import subprocess
import sys
import time

import pytest
import tilewright
from support import command
from tilewright._workers.cluster import on_cluster

pytest.importorskip("distributed")
pytestmark = pytest.mark.slow

# Each of these runs in a scheduler or a worker as it starts, and makes it look like another installation.
NO_TILEWRIGHT = """
import sys

class Absent:
    def find_spec(name, *_):
        if name == "tilewright":
            raise ModuleNotFoundError("No module named 'tilewright'", name=name)

sys.meta_path.insert(0, Absent)
"""
OTHER_PYTHON = """
from distributed import versions

system = versions.get_system_info() | {"python": "3.9.2.final.0"}
versions.get_system_info = lambda: system
"""
OTHER_DASK = """
from distributed import versions

packages = versions.get_versions()["packages"] | {"distributed": "2023.5.0"}
versions.get_package_info = lambda _: packages
"""
OTHER_RELEASE = "import tilewright._version\ntilewright._version.VERSION = '0.0.7'"
EARLIER_RELEASE = "import sys\nsys.modules['tilewright._workers.cluster_versions'] = None"
SIMULATE = ("simulate", "carcassonne", "--games", 3, "--seed", 1, "--json", "--backend", "python")


@pytest.fixture
def start(tmp_path):
    """Starts a scheduler, or a worker for the one at an address, on loopback. Gives its process and its address."""
    processes = []

    def start(scheduler=None, preload=""):
        script, log = (tmp_path / f"node{len(processes)}.{suffix}" for suffix in ("py", "log"))
        script.write_text(preload)
        words = ["worker", scheduler, "--nthreads", "1", "--no-nanny"] if scheduler else ["scheduler", "--port", "0"]
        words += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--preload", script]
        with log.open("w") as file:
            env = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
            processes.append(subprocess.Popen([sys.executable, "-m", "dask", *words], stderr=file, env=env))
        ready = r"(?s)Start worker at: +(\S+).*Registered to" if scheduler else r"Scheduler at: +(\S+)\n"
        deadline = time.monotonic() + 120
        while not (found := re.search(ready, log.read_text())):
            assert time.monotonic() < deadline and processes[-1].poll() is None, log.read_text()
            time.sleep(0.05)
        return processes[-1], found[1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


def test_the_scheduler_needs_no_tilewright(start):
    _, address = start(preload=NO_TILEWRIGHT)
    start(address)
    done = command(*SIMULATE, "--scheduler", address)
    assert (done.returncode, done.stdout) == (0, command(*SIMULATE).stdout)


def test_a_scheduler_with_another_dask_is_refused(start):
    _, address = start(preload=OTHER_DASK)
    done = command(*SIMULATE, "--scheduler", address)
    assert done.returncode == 2 and f"The scheduler at {address} has distributed 2023.5.0, and here" in done.stderr


@pytest.mark.parametrize(
    ("preload", "message"),
    [
        pytest.param(OTHER_PYTHON, "runs Python 3.9, and this is Python 3.", id="python"),
        pytest.param(OTHER_DASK, "has distributed 2023.5.0, and here", id="dask"),
        pytest.param(NO_TILEWRIGHT, "has no tilewright", id="none"),
        pytest.param(OTHER_RELEASE, "has tilewright 0.0.7", id="release"),
        pytest.param(EARLIER_RELEASE, "has another release of tilewright", id="earlier release"),
    ],
)
def test_a_worker_that_does_not_fit_is_named_and_gets_no_work(start, tmp_path, preload, message):
    _, address = start()
    _, worker = start(address, preload)
    with pytest.raises(tilewright.TilewrightError, match=re.escape(f"The worker {worker} {message}")):
        list(on_cluster(address, os.mkdir, [tmp_path / "worked"]))
    assert not (tmp_path / "worked").exists()


def test_workers_that_join_later_are_checked_before_they_get_work(start):
    def process_id(_):
        time.sleep(0.05)
        return os.getpid()

    _, address = start()
    first, _ = start(address)
    results = on_cluster(address, process_id, range(2000))
    assert next(results) == first.pid
    second, _ = start(address)
    assert second.pid in results

    start(address, OTHER_PYTHON)
    with pytest.raises(tilewright.TilewrightError, match=r"runs Python 3\.9"):
        for worker in results:
            assert worker in (first.pid, second.pid)


def test_new_workers_take_over_when_all_the_checked_ones_have_gone(start):
    _, address = start()
    first, _ = start(address)
    results = on_cluster(address, lambda number: time.sleep(0.2) or -number, range(8))
    so_far = list(itertools.islice(results, 2))
    first.kill()
    start(address)
    assert [*so_far, *results] == [-number for number in range(8)]


def test_a_scheduler_that_has_gone_is_reported_without_dasks_logs(start):
    scheduler, address = start()
    start(address)
    code = f"""
import logging, os, time, tilewright
from tilewright._workers.cluster import on_cluster
try:
    for number, _ in enumerate(on_cluster({address!r}, time.sleep, [0.2] * 100)):
        if number == 0:
            os.kill({scheduler.pid}, 9)
except tilewright.TilewrightError as error:
    print(error, logging.getLogger("asyncio").isEnabledFor(logging.ERROR))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"The connection to the scheduler at {address} was lost. True\n", "")
