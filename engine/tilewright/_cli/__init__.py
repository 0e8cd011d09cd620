"""The command line. Exit status: 0 all well; 1 input was refused or a check failed; 2 wrong usage or bad rules."""

from __future__ import annotations

import errno
import gc
import io
import os
import sys


def main() -> None:
    gc.set_threshold(50_000)  # starting and compiling make many objects and little garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name must not stop a batch on a narrow code page
    try:
        try:
            from tilewright._cli.app import app

            app(prog_name="tilewright")
        finally:
            gc.freeze()  # so that Python does not look through them all as it exits
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        is_closed_pipe = error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL)
        sys.exit(1 if is_closed_pipe else f"Stopped at {error.filename or 'the output'}: {error.strerror or error}.")
