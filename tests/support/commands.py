"""Runs tilewright's command line for a test. Whatever the command is given, it must show no traceback."""

import contextlib
import gc
import io
import logging
import os
import subprocess
import sys
import tempfile
import warnings
from unittest import mock

from tilewright._cli import main

TILEWRIGHT = [sys.executable, "-m", "tilewright"]


def command(*arguments, cwd=None, stdin=None, env=None):
    """Runs a command in this process, and returns its status and output as `subprocess.run` does.

    An exception that would have shown a traceback fails the test. With `env`, the command gets a process of its own,
    because a process looks only once for its plugins, extras and compiled rules.
    """
    if env is not None:
        return command_in_subprocess(*arguments, cwd=cwd, stdin=stdin, env=env)
    words = ["tilewright", *map(str, arguments)]
    typed = io.TextIOWrapper(io.BufferedReader(io.BytesIO((stdin or "").encode())), "utf-8")
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        with (
            contextlib.chdir(cwd or "."),
            mock.patch.multiple(sys, argv=words, stdin=typed),
            _redirected("stdout", 1, stdout),
            _redirected("stderr", 2, stderr),
            _warnings_on_stderr(),
        ):
            status = _exit_status()
        return _without_traceback(subprocess.CompletedProcess(words, status, _text_of(stdout), _text_of(stderr)))


def command_in_subprocess(*arguments, cwd=None, stdin=None, env=None):
    """Runs a command in a process of its own. This is slow, so it is for tests that are about the process."""
    done = subprocess.run(
        [*TILEWRIGHT, *map(str, arguments)],
        cwd=cwd,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
    )
    return _without_traceback(done)


def _without_traceback(done):
    assert "Traceback" not in done.stderr, done.stderr
    return done


def _exit_status():
    """Calls the program's entry point, and treats its exit as Python does."""
    try:
        with mock.patch.object(gc, "freeze"):  # The program expects its process to end, and its garbage with it.
            main()
    except SystemExit as stop:
        if not isinstance(stop.code, int | None):
            print(stop.code, file=sys.stderr)
            return 1
        return stop.code or 0
    return 0


@contextlib.contextmanager
def _redirected(name, descriptor, file):
    """Leads a standard stream to the file. Its descriptor goes there too, so that worker processes are heard."""
    usual = os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    try:
        with open(descriptor, "w", encoding="utf-8", closefd=False) as stream, mock.patch.object(sys, name, stream):
            yield
    finally:
        os.dup2(usual, descriptor)
        os.close(usual)


@contextlib.contextmanager
def _warnings_on_stderr():
    """Shows the warnings and log messages that a user would see, which pytest would otherwise keep to itself."""
    with mock.patch.object(logging.root, "handlers", []), warnings.catch_warnings(record=True) as caught:
        for hidden in (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning):
            warnings.simplefilter("ignore", hidden)
        yield
    for warning in caught:
        sys.stderr.write(warnings.formatwarning(warning.message, warning.category, warning.filename, warning.lineno))


def _text_of(file):
    file.seek(0)
    return file.read().decode().replace("\r\n", "\n")
