"""This package is the command line.

It exits with 0 if all is well, 1 if an input was refused or a check failed, and 2 for wrong usage or bad rules.
"""

from __future__ import annotations

import errno
import gc
import io
import os
import sys


def main() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    gc.set_threshold(50_000)  # Starting and compiling make many objects and little garbage.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A player's name must not stop a batch on a console that cannot show it.
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            from tilewright._cli.app import app

            app(prog_name="tilewright")
        finally:
            gc.freeze()  # This saves Python from looking through every object as it exits.
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        is_closed_pipe = error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL)
        sys.exit(1 if is_closed_pipe else f"Stopped at {error.filename or 'the output'}: {error.strerror or error}.")
