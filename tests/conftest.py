"""These fixtures are for the tests of any folder."""

import itertools
import os
import signal
import textwrap
from importlib.util import find_spec
from pathlib import Path

import pytest
import tilewright
from hypothesis import HealthCheck, settings
from support import slow

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_backends: the `backend` fixture gives `native` even without --slow")
    # A shell makes its background jobs ignore Ctrl-C, and the processes that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_generate_tests(metafunc):
    """A native compile takes seconds, so the native case of a test is slow unless the test asks for it."""
    if "backend" in metafunc.fixturenames and not _chooses_backends(metafunc.definition):
        native = "native" if metafunc.definition.get_closest_marker("both_backends") else slow("native")
        metafunc.parametrize("backend", ["python", native], indirect=True)


def _chooses_backends(test):
    return any("backend" in mark.args[0] for mark in test.iter_markers("parametrize"))


@pytest.fixture
def backend(request):
    """Runs the test once on each back end."""
    if request.param == "native" and find_spec("llvmlite") is None:
        pytest.skip("the extra `native` is not installed")
    return request.param


@pytest.fixture
def write(tmp_path):
    """Writes a text, without its indentation, to a file in the test's own folder."""
    numbers = itertools.count()

    def write(text, name=None) -> Path:
        path = tmp_path / (name or f"file{next(numbers)}.rules")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def variant(write):
    """Writes a variant of Carcassonne. Its body starts at line 2, indented by two."""

    def variant(body, name="mine", game="carcassonne"):
        lines = textwrap.indent(textwrap.dedent(body).strip("\n"), "  ")
        return write(f"variant {name} for {game}\n{lines}\n", f"{name}.rules")

    return variant


@pytest.fixture
def installed(write, tmp_path):
    """Makes plugin modules look installed, and gives the environment in which a command finds them."""

    def installed(*modules, folder=tmp_path):
        write("Metadata-Version: 2.1\nName: stranger\nVersion: 1\n", "stranger-1.dist-info/METADATA")
        write("[tilewright]\n" + "".join(f"{m} = {m}\n" for m in modules), "stranger-1.dist-info/entry_points.txt")
        return {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(folder)])}

    return installed


@pytest.fixture
def mistakes():
    """Loads rules that must be refused, and returns their problems."""

    def mistakes(*items):
        with pytest.raises(tilewright.RulesError) as caught:
            tilewright.load(list(items), backend="python")
        return caught.value.problems

    return mistakes
