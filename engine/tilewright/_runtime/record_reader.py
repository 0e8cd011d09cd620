"""Plays the moves of a record, which may leave defaults out or name those that the engine took by itself."""

from __future__ import annotations

import copy
from collections import Counter

from tilewright._runtime.match import MAX_IN_A_ROW, Match
from tilewright._runtime.notation import Unreadable, Written, split


class RecordReader:
    """Plays a record's moves on a match, one at a time."""

    def __init__(self, match: Match, number: int = 0) -> None:
        self.match = match
        self.number = number  # This is the number of the last move read. A default that was left out shares it.
        # This counts how often the record has named a default that the engine took, by stretch and action.
        self._named_defaults: Counter[tuple[int, int]] = Counter()

    def __copy__(self) -> RecordReader:
        twin = RecordReader(copy.copy(self.match), self.number)
        twin._named_defaults.update(self._named_defaults)
        return twin

    def read(self, text: str) -> None:
        """Play the next move of the record, or raise IllegalMove."""
        match = self.match
        if self._reach(split(text)):
            match.is_reading_record = True
            try:
                match.play(text, None, self.number + 1)
            finally:
                match.is_reading_record = False
        self.number += 1

    def attempt(self, text: str) -> tuple[bool, bool]:
        """Try a move, and tell whether it was due and whether it was played.

        This is quick, as it looks for no reasons. Use it on a copy, as it may take defaults even if the move fails.
        """
        match, written = self.match, split(text)
        if self._reach(written):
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

    def _reach(self, written: Written) -> bool:
        """Take the defaults that come before a move. Return False if the engine has taken that very move already."""
        match = self.match
        for _ in range(MAX_IN_A_ROW if written.word in match.runtime.words else 0):
            fiber = match.fiber_of(written.seat or None)
            due = match.fibers() if fiber is None else [fiber]
            is_of_this_step = any(written.word in match.ask_in(waiting).actions for waiting in due)
            if (fiber is None or not is_of_this_step) and self._was_taken_silently(written):
                return False
            if is_of_this_step or not (due and match.take_default(due[0], self.number)):
                break
        return True

    def _was_taken_silently(self, written: Written) -> bool:
        """Tell whether this is a default that the engine took by itself, and that the record has not named yet."""
        state = self.match.state_reader()
        stretch = state.at("stretch")
        for action in () if written.arguments else self.match.runtime.defaults.get(written.word, ()):
            taken = state.at("silent_count", action) if state.at("silent_stretch", action) == stretch else 0
            is_own = not written.seat or (written.seat > 0 and state.at("silent_seats", action) >> written.seat & 1)
            if is_own and self._named_defaults[stretch, action] < taken:
                self._named_defaults[stretch, action] += 1
                return True
        return False

    def take_defaults(self) -> None:
        """Take defaults until a step has none that is legal."""
        match = self.match
        for _ in range(MAX_IN_A_ROW):
            if not any(match.take_default(fiber, self.number) for fiber in match.fibers()):
                return
        raise match.runtime.machine.endless(match.ask_in(match.fibers()[0]))

    def end_early(self) -> None:
        """Finish the turn with its defaults, and go to the final scoring."""
        self.take_defaults()
        if self.match.fibers():
            self.match.end_early(self.number)
            self.take_defaults()
