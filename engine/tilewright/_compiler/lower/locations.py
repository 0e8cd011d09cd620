"""Numbers the lines at which a running rule can fail, as integer code can carry only a number."""

from __future__ import annotations

from tilewright._errors import Place
from tilewright._program import Location


class Locations:
    def __init__(self, first: Place) -> None:
        self.numbers: dict[Location, int] = {}
        self.latest = first  # the line to blame if the rules turn out too large

    def number(self, place: Place, message: str = "", *related: Place) -> int:
        self.latest = place
        return self.numbers.setdefault(Location(place, message, related), len(self.numbers))
