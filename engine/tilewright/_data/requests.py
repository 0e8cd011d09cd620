"""The types of the requests that the server and `tilewright engine` take.

Error messages quote the descriptions of these fields.
"""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from tilewright._data.annotations import Examples, JsonValue, Limits
from tilewright._data.records import MAX_PLAYERS

LIMITS = {"request_bytes": 4_000_000, "bot_budget": 5000, "records": 1000, "rules_in_a_batch": 8, "name_length": 60}
_MOVE_COUNT = Limits(minimum=0, maximum=10**9)
_WHOLE_REQUEST = Limits(max_length=LIMITS["request_bytes"])

_GameId: TypeAlias = Annotated[str, "The game's id.", Limits(max_length=64)]
_Move: TypeAlias = Annotated[str, "A move's text.", Limits(max_length=500)]
_At: TypeAlias = Annotated[int, "Show the position after so many moves.", _MOVE_COUNT]
_Format: TypeAlias = Annotated[Literal["svg", "png"], "svg unless given."]
_Bot: TypeAlias = Annotated[str, "A bot, such as greedy or mcts:200.", Limits(max_length=60), Examples("greedy")]
_Rules: TypeAlias = Annotated[
    str | list[Annotated[str, "One item.", Limits(max_length=500)]],
    "A game and its variants, joined by +.",
    Limits(max_length=2000, max_items=200),
]
_Players: TypeAlias = Annotated[
    list[Annotated[str, "A name.", Limits(max_length=LIMITS["name_length"])]] | int,
    "Names in seat order, or their number.",
    Limits(max_items=MAX_PLAYERS, minimum=1, maximum=MAX_PLAYERS),
]


class RulesRequest(TypedDict):
    """The request of `rules`, which has no fields."""


class PiecesRequest(TypedDict):
    """The request of `pieces`."""

    rules: _Rules


class _GamesToScore(TypedDict, total=False):
    records: Annotated[list[JsonValue], "The records.", Limits(max_items=LIMITS["records"])]
    content: Annotated[str, "In place of records: the text of a file that `score` reads.", _WHOLE_REQUEST]
    base64: Annotated[str, "In place of records: the bytes of such a file, in base64.", _WHOLE_REQUEST]
    name: Annotated[
        str,
        "That file's name, for messages and for the id of a sheet or a save.",
        Limits(max_length=200),
        Examples("games.txt"),
    ]


# `with` is a keyword of Python, so these keys cannot be declared in a class.
_RulesToScoreBy = TypedDict(
    "_RulesToScoreBy",
    {"rules": _Rules, "with": Annotated[str, "Variants to add to each record of their game.", Limits(max_length=2000)]},
    total=False,
)


class ScoreRequest(_GamesToScore, _RulesToScoreBy, total=False):
    """The request of `score`. It has exactly one of `records`, `content` and `base64`."""

    explain: Annotated[bool, "Add each game's ledger."]


class CreateRequest(TypedDict, total=False):
    """The request of `create`. It has either `rules` or `record`."""

    rules: _Rules
    players: _Players
    bots: Annotated[list[_Bot | None], "For each seat a bot, or null for a person.", Limits(max_items=MAX_PLAYERS)]
    seed: Annotated[int, "Whoever knows it knows the draws.", Limits(minimum=-(2**63), maximum=2**63)]
    manual_chance: Annotated[bool, "The host plays the draws, as at a real table."]
    setup: Annotated[
        list[Annotated[str, "A setup line.", Limits(max_length=500)]],
        "Lines that build a position first.",
        Limits(max_items=2000),
    ]
    record: Annotated[dict[str, JsonValue], "A record to go on from, in place of rules, players and setup."]


class GameRequest(TypedDict):
    """A request about one game that anybody may make, which is that of `game_pieces`."""

    game: _GameId


class TokenRequest(GameRequest, total=False):
    """A request whose answer depends on who asks, which is that of `record` and of `delete`."""

    token: Annotated[
        str, "A seat's token or the host's. Without one, the caller is an onlooker.", Limits(max_length=200)
    ]


class SeatRequest(TokenRequest, total=False):
    """A request that is made for a seat, which is that of `moves`."""

    player: Annotated[
        int, "With the host's token: the player to act as, from 0.", Limits(minimum=0, maximum=MAX_PLAYERS - 1)
    ]


class ViewRequest(SeatRequest, total=False):
    """The request of `view`, and the first message on the WebSocket."""

    since: Annotated[int, "Leave out the events of the first so many moves.", _MOVE_COUNT]


class ChangeRequest(SeatRequest):
    """A request that changes the game, which is that of `undo`."""

    position: Annotated[str, "The position that this answers, as the caller was last told it.", Limits(max_length=40)]


class PlayRequest(ChangeRequest):
    """The request of `play`."""

    move: _Move


class BotRequest(ChangeRequest, total=False):
    """The request of `bot`."""

    bot: _Bot
    advise: Annotated[bool, "Only say which move the bot would make."]


class WhyNotRequest(SeatRequest):
    """The request of `why_not`."""

    move: _Move


class HistoryRequest(SeatRequest):
    """The request of `history`."""

    at: _At


class PictureRequest(SeatRequest, total=False):
    """The request of `picture`."""

    at: _At
    format: _Format


class TileRequest(GameRequest):
    """The request of `tile`."""

    tile: Annotated[str, "A tile's id.", Limits(max_length=200)]
    rotation: NotRequired[Annotated[Literal[0, 90, 180, 270], "Clockwise, in degrees."]]
    format: NotRequired[_Format]
