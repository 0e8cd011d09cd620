"""Many tests share these constants and functions."""

from support.commands import TILEWRIGHT, command, command_in_subprocess
from support.games import (
    EVERYTHING,
    VILLAGE,
    check_stored_game,
    lines,
    play_randomly,
    played,
    record,
    stored_games,
    tile_count,
)
from support.marks import slow, slow_except
from support.paths import DATA, ROOT
from support.results import entries_in, json_lines, scored, scored_sheet, validator

__all__ = [
    "DATA",
    "EVERYTHING",
    "ROOT",
    "TILEWRIGHT",
    "VILLAGE",
    "check_stored_game",
    "command",
    "command_in_subprocess",
    "entries_in",
    "json_lines",
    "lines",
    "play_randomly",
    "played",
    "record",
    "scored",
    "scored_sheet",
    "slow",
    "slow_except",
    "stored_games",
    "tile_count",
    "validator",
]
