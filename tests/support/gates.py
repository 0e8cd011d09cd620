"""Stops a function halfway, so that a test can see what goes on meanwhile without timing anything."""

import threading

PATIENCE = 300  # Only a failing test waits for this many seconds.


class Gate:
    """The first calls of `owner.name` wait until the `with` block ends. All calls are noted."""

    def __init__(self, monkeypatch, owner, name, holds=1):
        self.calls, self.holds = [], holds
        self.changed, self.opened = threading.Condition(), threading.Event()
        function = getattr(owner, name)

        def gated(*arguments):
            with self.changed:
                self.calls.append(arguments)
                is_held = len(self.calls) <= holds
                self.changed.notify_all()
            if is_held:
                self.opened.wait()
            return function(*arguments)

        monkeypatch.setattr(owner, name, gated)

    def wait(self):
        with self.changed:
            assert self.changed.wait_for(lambda: len(self.calls) >= self.holds, PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.opened.set()
