"""Plays the moves of a record, which may leave defaults out or name those that the engine took by itself."""

from __future__ import annotations

import copy
from collections import Counter

from tilewright._runtime.match import MAX_IN_A_ROW, Match
from tilewright._runtime.notation import Unreadable, Written, split


class RecordReader:
    def __init__(self, match: Match, number: int = 0) -> None:
        self.match = match
        self.number = number  # of the last move read; a default that was left out goes by that too
        self.named: Counter[tuple[int, int]] = Counter()

    def __copy__(self) -> RecordReader:
        twin = RecordReader(copy.copy(self.match), self.number)
        twin.named.update(self.named)
        return twin

    def read(self, text: str) -> None:
        match = self.match
        if self.reach(split(text)):
            match.is_reading = True
            try:
                match.play(text, None, self.number + 1)
            finally:
                match.is_reading = False
        self.number += 1

    def attempt(self, text: str) -> tuple[bool, bool]:
        """Whether the move was due, and whether it was read. Finding no reasons, it is quick; use it on a copy."""
        match, written = self.match, split(text)
        if self.reach(written):
            fiber = match.fiber_of(written.seat or None)
            action = None if fiber is None else match.ask_in(fiber).actions.get(written.word)
            if fiber is None or action is None:
                return False, False
            try:
                keys = match.runtime.notation.read(action, written.arguments)
            except Unreadable:
                return False, False
            if not match.apply(fiber, keys, self.number + 1):
                return True, False
        self.number += 1
        return True, True

    def reach(self, written: Written) -> bool:
        """Take the defaults before this move. False if it is one that the engine has taken already."""
        match = self.match
        for _ in range(MAX_IN_A_ROW if written.word in match.runtime.words else 0):
            fiber = match.fiber_of(written.seat or None)
            due = match.fibers() if fiber is None else [fiber]
            is_of_this_step = any(written.word in match.ask_in(waiting).actions for waiting in due)
            if (fiber is None or not is_of_this_step) and self.was_taken_silently(written):
                return False
            if is_of_this_step or not (due and match.take_default(due[0], self.number)):
                break
        return True

    def was_taken_silently(self, written: Written) -> bool:
        reading = self.match.reading()
        stretch = reading.at("stretch")
        for action in () if written.arguments else self.match.runtime.defaults.get(written.word, ()):
            taken = reading.at("silent_count", action) if reading.at("silent_stretch", action) == stretch else 0
            is_his = not written.seat or (written.seat > 0 and reading.at("silent_seats", action) >> written.seat & 1)
            if is_his and self.named[stretch, action] < taken:
                self.named[stretch, action] += 1
                return True
        return False

    def take_defaults(self) -> None:
        match = self.match
        for _ in range(MAX_IN_A_ROW):
            if not any(match.take_default(fiber, self.number) for fiber in match.fibers()):
                return
        raise match.runtime.machine.endless(match.ask_in(match.fibers()[0]))

    def end_early(self) -> None:
        self.take_defaults()
        if self.match.fibers():
            self.match.end_early(self.number)
            self.take_defaults()
