"""These settings hold for every test of this repository, the examples in rules files included."""

import gc
import itertools
import os
import tempfile

import pytest

_TESTS_BETWEEN_FULL_COLLECTIONS = 600
_tests_started = itertools.count()


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Also run the tests that are marked as slow.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: needs a browser, a cluster, a long run or a native compile of its own")
    gc.set_threshold(50_000)  # Compiling makes many objects and little garbage.
    # Without bytecode files, every process that a test starts would compile the engine's source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not hasattr(config, "workerinput"):
        # Each run starts with an empty cache, never the user's own. The workers of xdist inherit and share it.
        cache = tempfile.TemporaryDirectory(prefix="tilewright-tests-", ignore_cleanup_errors=True)
        config.add_cleanup(cache.cleanup)
        os.environ["TILEWRIGHT_CACHE"] = cache.name


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    """Hides what earlier tests have kept from the garbage collector, which needs a second to look through it all."""
    if next(_tests_started) % _TESTS_BETWEEN_FULL_COLLECTIONS == 0:
        gc.unfreeze()  # Some of it has become garbage since, and would fill the memory.
    gc.collect()
    gc.freeze()


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip(reason="This test is slow. Add --slow to run it."))
