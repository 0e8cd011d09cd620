"""Lists the operations with their routes and types, and checks requests against those types."""

from __future__ import annotations

import functools
from dataclasses import dataclass

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from tilewright._data import answers, requests
from tilewright._data.annotations import ForeignJson, JsonValue, fields_of
from tilewright._data.json_schema import Schema, SchemaGenerator
from tilewright._data.pieces import Pieces
from tilewright._data.records import Record
from tilewright._data.views import View
from tilewright._errors import shortened, suggestion
from tilewright._service.failures import Failure


@dataclass(frozen=True)
class Operation:
    """One thing that a client can ask for. The method of `Service` with the same name carries it out."""

    name: str
    method: str
    path: str
    summary: str
    request: type  # This is a TypedDict, and so is the answer.
    answer: type

    @functools.cached_property
    def required(self) -> list[str]:
        """The names of the fields that a request must have."""
        return [name for name, field in fields_of(self.request).items() if field.is_required]

    @functools.cached_property
    def fields(self) -> dict[str, Schema]:
        """The schema of each field of the request. The required fields come first."""
        fields = sorted(fields_of(self.request).items(), key=lambda item: not item[1].is_required)
        return {name: SchemaGenerator().schema(field.hint) for name, field in fields}

    @functools.cached_property
    def _validators(self) -> dict[str, Draft202012Validator]:
        return {name: Draft202012Validator(schema) for name, schema in self.fields.items()}

    def checked(self, request: ForeignJson) -> ForeignJson:
        """Return a copy of the request that has this operation's type, or raise a Failure.

        A field that is null counts as left out, and 2.0 counts as 2, since some languages know no other numbers.
        """
        given = {name: _whole(value) for name, value in request.items() if value is not None}
        for name, value in given.items():
            if name not in self.fields:
                hint = suggestion(name, self.fields) or f" It takes: {', '.join(self.fields) or 'nothing'}."
                raise Failure("invalid", f"`{self.name}` takes no `{shortened(name, 40)}`.{hint}")
            if error := best_match(self._validators[name].iter_errors(value)):
                raise Failure("invalid", f"`{name}` {_what_is_wrong(error)}. {self.fields[name]['description']}")
        for name in self.required:
            if name not in given:
                raise Failure("invalid", f"`{self.name}` needs `{name}`. {self.fields[name]['description']}")
        return given


def _whole(value: JsonValue) -> JsonValue:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _what_is_wrong(error: ValidationError) -> str:
    subject, limit = "has an item that must" if error.path else "must", error.validator_value
    if error.validator in ("type", "enum"):
        return f"{subject} be {' or '.join(map(str, limit)) if isinstance(limit, list) else limit}"
    unit = {"maxLength": " characters", "maxItems": " items"}.get(str(error.validator), "")
    return f"{subject} {'be at least' if error.validator == 'minimum' else 'not exceed'} {limit}{unit}"


_GAME = "/api/games/{game}"
OPERATIONS = {
    operation.name: operation
    for operation in (
        Operation(
            "rules",
            "GET",
            "/api/rules",
            "List the games, variants, bots and limits.",
            requests.RulesRequest,
            answers.RulesAnswer,
        ),
        Operation(
            "pieces",
            "POST",
            "/api/pieces",
            "Get the boards, tiles and figures of some rules.",
            requests.PiecesRequest,
            Pieces,
        ),
        Operation(
            "score",
            "POST",
            "/api/score",
            "Score a batch of records, or the games in a file.",
            requests.ScoreRequest,
            answers.ScoreAnswer,
        ),
        Operation(
            "create",
            "POST",
            "/api/games",
            "Start a game, or go on from a record.",
            requests.CreateRequest,
            answers.CreateAnswer,
        ),
        Operation(
            "view", "GET", _GAME, "Get the view, legal moves and events.", requests.ViewRequest, answers.StateAnswer
        ),
        Operation(
            "delete", "DELETE", _GAME, "Delete the game, as its host.", requests.TokenRequest, answers.DeleteAnswer
        ),
        Operation("moves", "GET", f"{_GAME}/moves", "List the legal moves.", requests.SeatRequest, answers.MovesAnswer),
        Operation(
            "play",
            "POST",
            f"{_GAME}/play",
            "Play a move; draws and bots follow.",
            requests.PlayRequest,
            answers.StateAnswer,
        ),
        Operation(
            "why_not",
            "POST",
            f"{_GAME}/why-not",
            "Ask why a move would be refused.",
            requests.WhyNotRequest,
            answers.WhyNotAnswer,
        ),
        Operation("undo", "POST", f"{_GAME}/undo", "Take a move back.", requests.ChangeRequest, answers.StateAnswer),
        Operation(
            "bot",
            "POST",
            f"{_GAME}/bot",
            "Let a bot move for the caller, or advise.",
            requests.BotRequest,
            answers.BotAnswer,
        ),
        Operation(
            "history", "GET", f"{_GAME}/history", "Get the view of an earlier position.", requests.HistoryRequest, View
        ),
        Operation("record", "GET", f"{_GAME}/record", "Get the record.", requests.TokenRequest, Record),
        Operation("picture", "GET", f"{_GAME}/picture", "Draw the view.", requests.PictureRequest, answers.ImageAnswer),
        Operation(
            "game_pieces",
            "GET",
            f"{_GAME}/pieces",
            "Get the game's boards, tiles and figures.",
            requests.GameRequest,
            Pieces,
        ),
        Operation(
            "tile", "GET", f"{_GAME}/tiles/{{tile}}", "Draw one tile.", requests.TileRequest, answers.ImageAnswer
        ),
    )
}
