"""The types of the answers that the server and `tilewright engine` give."""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from tilewright._data.annotations import Extensible
from tilewright._data.events import Event
from tilewright._data.moves import MoveOption, OfferedAction
from tilewright._data.offers import RulesOnOffer
from tilewright._data.pieces import Pieces
from tilewright._data.records import Record
from tilewright._data.results import ScoreResult
from tilewright._data.views import View

ErrorCode: TypeAlias = Literal[
    "invalid", "token", "forbidden", "unknown", "stale", "too_large", "illegal", "rules", "full", "storage"
]


class MessagePart(TypedDict):
    """A piece of a message."""

    text: Annotated[str, "The piece as it stands in the message."]
    player: NotRequired[Annotated[int, "The player whom the piece names, counted from 0. Show the name instead."]]


class Explanation(TypedDict):
    """What a refusal and an error have in common."""

    message: Annotated[str, "What is wrong, in words for people."]
    parts: NotRequired[Annotated[list[MessagePart], "The message in pieces, if it names a player by a seat."]]
    file: NotRequired[Annotated[str, "The rules file of the condition that refused a move."]]
    line: NotRequired[Annotated[int, "The line of that condition."]]


class RefusalInfo(Explanation):
    """Why a move is illegal."""

    rule: Annotated[str, "The name of the condition that refused the move."]


class ErrorInfo(Explanation):
    """Why a request failed."""

    code: Annotated[ErrorCode, "What kind of failure it is.", Extensible()]
    rule: NotRequired[Annotated[str, "The name of the condition that refused an illegal move."]]


class ErrorAnswer(TypedDict):
    """The answer to any request that fails."""

    error: ErrorInfo


class RulesAnswer(RulesOnOffer):
    """The answer of `rules`."""

    version: Annotated[str, "The version of tilewright."]
    bots: Annotated[list[str], "The names of the bots."]
    limits: Annotated[dict[str, int], "The limits of this server, by name."]


class ScoreAnswer(TypedDict):
    """The answer of `score`."""

    results: Annotated[list[ScoreResult], "A result for each game, in the order given."]


class CreateAnswer(TypedDict):
    """The answer of `create`."""

    game: Annotated[str, "The id of the new game."]
    host: Annotated[str, "The host's token."]
    seats: Annotated[list[str], "The token of each seat."]
    warnings: NotRequired[Annotated[list[str], "Doubts, such as that the record's rules have changed."]]


class DeleteAnswer(TypedDict):
    """The answer of `delete`."""

    deleted: Annotated[str, "The id of the game that was deleted."]


class MovesAnswer(TypedDict):
    """The answer of `moves`."""

    position: Annotated[str, "What the caller's next move must name as its `position`."]
    moves: Annotated[list[MoveOption], "The caller's legal moves."]


class StateAnswer(MovesAnswer):
    """All that a caller is shown of a game. It is the answer of `view`, `play` and `undo`."""

    game: Annotated[str, "The id of the game."]
    rules: Annotated[str | list[str], "The game and its variants, as a record names them."]
    bots: Annotated[list[str | None], "The bot of each seat, or null for a person."]
    manual_chance: Annotated[bool, "Whether the host plays the draws."]
    is_host: Annotated[bool, "Whether the caller is the host."]
    played: Annotated[int, "How many moves the events cover, which is the next `since`."]
    can_undo: Annotated[bool, "Whether the caller may take a move back."]
    view: Annotated[View, "What the caller can see."]
    actions: Annotated[list[OfferedAction], "The actions of the step at which the caller is asked, legal or not."]
    events: Annotated[list[Event], "What the moves did, as far as the caller may know."]


class BotAnswer(StateAnswer):
    """The answer of `bot`."""

    move: Annotated[str, "The text of the move that the bot chose."]


class WhyNotAnswer(TypedDict):
    """The answer of `why_not`."""

    refusal: Annotated[RefusalInfo | None, "Why the move is illegal, or null if it is legal."]


class ImageAnswer(TypedDict, total=False):
    """The answer of `picture` and `tile`, which has one of these keys. Over HTTP, the answer is the picture itself."""

    svg: Annotated[str, "The picture as SVG text."]
    png: Annotated[str, "The picture as a PNG file, in base64."]


Answer: TypeAlias = (
    RulesAnswer
    | Pieces
    | ScoreAnswer
    | CreateAnswer
    | DeleteAnswer
    | MovesAnswer
    | StateAnswer
    | BotAnswer
    | WhyNotAnswer
    | View
    | Record
    | ImageAnswer
)
