"""The command line. Exit status: 0 all well; 1 input was refused or a check failed; 2 wrong usage or bad rules."""

from __future__ import annotations

import io
import os
import sys


def main() -> None:
    from tilewright._cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name must not stop a batch on a narrow code page
    try:
        try:
            app(prog_name="tilewright")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
