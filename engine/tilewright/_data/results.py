"""The types of what scoring gives: the result of a game, and a player's standing."""

from typing import Annotated, Literal, NotRequired, Required, TypeAlias, TypedDict

from tilewright._data.annotations import Extensible, Limits, Loose, RequiredIf, RequiredUnless
from tilewright._data.ledger import LedgerEntry

# This is one row of a CSV file or a data frame, by column. The columns and their types depend on the rules.
Row: TypeAlias = dict[str, object]
_UNLESS_REFUSED = RequiredUnless("status", "error")


class SourceLine(TypedDict):
    """A line of a rules file."""

    file: Annotated[str, "The rules file."]
    line: Annotated[int | None, "The line in that file."]


class ScoreError(TypedDict, total=False):
    """Why a game could not be scored."""

    message: Required[Annotated[str, "What is wrong, in words for people."]]
    file: Annotated[str, "The file that the game was read from."]
    line: Annotated[int, "The line or row of that file.", Limits(minimum=1)]
    column: Annotated[str, "The heading of the column, if the file is a sheet."]
    move: Annotated[int, "The number of the move that failed, from 1.", Limits(minimum=1)]
    setup_line: Annotated[int, "The number of the setup line that failed, from 1.", Limits(minimum=1)]
    rule: Annotated[str, "The name of the condition that refused the move."]
    source: Annotated[SourceLine, "Where that condition is written.", Loose()]


class Outcome(TypedDict):
    """The scores and the winners of a game."""

    scores: Annotated[list[int], "The points of each player."]
    winners: Annotated[list[int], "The players who won, counted from 0."]


class ScoreResult(TypedDict, total=False):
    """A line of `tilewright score --json`. With the status `error` it has `error` in place of the scores."""

    id: Required[Annotated[str | int | None, "The id of the record, or null if it has none."]]
    status: Required[
        Annotated[Literal["finished", "in_progress", "error"], "Whether the game is over or refused.", Extensible()]
    ]
    game: Annotated[str, "The name of the game."]
    players: Annotated[list[str], "The names of the players, in seat order.", _UNLESS_REFUSED]
    scores: Annotated[list[int], "The points of each player.", _UNLESS_REFUSED]
    winners: Annotated[list[int], "The players who won, counted from 0.", _UNLESS_REFUSED]
    categories: Annotated[dict[str, list[int]], "The points of each player in each category.", _UNLESS_REFUSED]
    ledger: Annotated[list[LedgerEntry], "Every payment, if an explanation was asked for."]
    totals_only: Annotated[bool, "It is true if only the totals were given, so that nothing was replayed."]
    warnings: Annotated[list[str], "Doubts that did not stop the scoring."]
    before: Annotated[Outcome, "The outcome without the variants that were added.", Loose()]
    winner_changed: Annotated[bool, "Whether the added variants change who wins."]
    error: Annotated[ScoreError, "Why the game was refused.", RequiredIf("status", "error")]


class GameStanding(TypedDict):
    """How a player did in one kind of game."""

    games: Annotated[int, "How many such games the player finished."]
    mean_score: Annotated[float, "The mean of the player's scores in them."]


class Standing(TypedDict):
    """A line of `tilewright score --standings --json`."""

    rank: Annotated[int, "The player's rank, from 1. Players who did equally well share one."]
    player: Annotated[str, "The player's name, as it was first written."]
    games: Annotated[int, "How many games the player finished."]
    wins: Annotated[float, "How many the player won. A shared win counts as a fraction."]
    win_rate: Annotated[float, "The wins divided by the games."]
    wins_before: NotRequired[Annotated[float, "The wins without the variants that were added."]]
    by_game: Annotated[dict[str, GameStanding], "The player's figures for each kind of game."]
    similar_to: NotRequired[Annotated[list[str], "Other names that are so alike that they may be this player's."]]
