"""Each operation: its route, and the schemas of its request and answer. They also make the OpenAPI document."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from tilewright._errors import shortened, suggestion
from tilewright._service.failures import Failure

Schema = dict[str, Any]
LIMITS = {"request_bytes": 4_000_000, "bot_budget": 5000, "records": 1000, "rules_in_a_batch": 8, "name_length": 60}


def _text(most: int, description: str, *examples: str) -> Schema:
    return {"type": "string", "maxLength": most, "description": description} | (
        {"examples": examples} if examples else {}
    )


def _count(description: str, most: int = 10**9) -> Schema:
    return {"type": "integer", "minimum": 0, "maximum": most, "description": description}


def _flag(description: str) -> Schema:
    return {"type": "boolean", "description": description}


def _list(items: Schema, most: int, description: str) -> Schema:
    return {"type": "array", "items": items, "maxItems": most, "description": description}


_BOT = _text(60, "A bot, such as greedy or mcts:200.", "greedy")
_FIELDS: dict[str, Schema] = {
    "game": _text(64, "The game's id."),
    "token": _text(200, "A seat's token or the host's. Without one, the caller is an onlooker."),
    "player": _count("With the host's token: the player to act as, from 0.", 11),
    "position": _text(40, "The position that this answers, as the caller was last told it."),
    "move": _text(500, "A move's text."),
    "since": _count("Leave out the events of the first so many moves."),
    "at": _count("Show the position after so many moves."),
    "bot": _BOT,
    "advise": _flag("Only say which move the bot would make."),
    "rules": _text(2000, "A game and its variants, joined by +.")
    | {"type": ["string", "array"]}
    | {"items": _text(500, "One item."), "maxItems": 200},
    "with": _text(2000, "Variants to add to each record of their game."),
    "players": _list(_text(LIMITS["name_length"], "A name."), 12, "Names in seat order, or their number.")
    | {"type": ["array", "integer"], "minimum": 1, "maximum": 12},
    "bots": _list(_BOT | {"type": ["string", "null"]}, 12, "For each seat a bot, or null for a person."),
    "seed": {
        "type": "integer",
        "minimum": -(2**63),
        "maximum": 2**63,
        "description": "Whoever knows it knows the draws.",
    },
    "manual_chance": _flag("The host plays the draws, as at a real table."),
    "setup": _list(_text(500, "A setup line."), 2000, "Lines that build a position first."),
    "record": {"type": "object", "description": "A record to go on from, in place of rules, players and setup."},
    "records": _list({}, LIMITS["records"], "The records."),
    "content": _text(LIMITS["request_bytes"], "In place of records: the text of a file that `score` reads."),
    "base64": _text(LIMITS["request_bytes"], "In place of records: the bytes of such a file, in base64."),
    "name": _text(200, "That file's name, for messages and for the id of a sheet or a save.", "games.txt"),
    "explain": _flag("Add each game's ledger."),
    "tile": _text(200, "A tile's id."),
    "rotation": {"type": "integer", "enum": [0, 90, 180, 270], "description": "Clockwise, in degrees."},
    "format": {"type": "string", "enum": ["svg", "png"], "description": "svg unless given."},
}


@dataclass(frozen=True)
class Operation:
    name: str
    method: str
    path: str
    summary: str
    answer: str  # its name in api.schema.json
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    fields: dict[str, Schema] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "fields", {name: _FIELDS[name] for name in (*self.required, *self.optional)})

    @functools.cached_property
    def validators(self) -> dict[str, Draft202012Validator]:
        return {name: Draft202012Validator(schema) for name, schema in self.fields.items()}

    def checked(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """A field that is null counts as left out, and 2.0 as 2, since some hosts know no other numbers."""
        given = {name: _whole(value) for name, value in request.items() if value is not None}
        for name, value in given.items():
            if name not in self.fields:
                hint = suggestion(name, self.fields) or f" It takes: {', '.join(self.fields) or 'nothing'}."
                raise Failure("invalid", f"`{self.name}` takes no `{shortened(name, 40)}`.{hint}")
            if error := best_match(self.validators[name].iter_errors(value)):
                raise Failure("invalid", f"`{name}` {_what_is_wrong(error)}. {self.fields[name]['description']}")
        for name in self.required:
            if name not in given:
                raise Failure("invalid", f"`{self.name}` needs `{name}`. {self.fields[name]['description']}")
        return given


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _what_is_wrong(error: ValidationError) -> str:
    subject, limit = "has an item that must" if error.path else "must", error.validator_value
    if error.validator in ("type", "enum"):
        return f"{subject} be {' or '.join(map(str, limit)) if isinstance(limit, list) else limit}"
    return f"{subject} {'be at least' if error.validator == 'minimum' else 'not exceed'} {limit}" + {
        "maxLength": " characters",
        "maxItems": " items",
    }.get(str(error.validator), "")


_SEAT = ("token", "player")
_GAME = "/api/games/{game}"
OPERATIONS = {
    operation.name: operation
    for operation in (
        Operation("rules", "GET", "/api/rules", "List the games, variants, bots and limits.", "rules"),
        Operation(
            "pieces", "POST", "/api/pieces", "Get the boards, tiles and figures of some rules.", "pieces", ("rules",)
        ),
        Operation(
            "score",
            "POST",
            "/api/score",
            "Score a batch of records, or the games in a file.",
            "results",
            (),
            ("records", "content", "base64", "name", "rules", "with", "explain"),
        ),
        Operation(
            "create",
            "POST",
            "/api/games",
            "Start a game, or go on from a record.",
            "created",
            (),
            ("rules", "players", "bots", "seed", "manual_chance", "setup", "record"),
        ),
        Operation("view", "GET", _GAME, "Get the view, legal moves and events.", "state", ("game",), (*_SEAT, "since")),
        Operation("delete", "DELETE", _GAME, "Delete the game, as its host.", "deleted", ("game",), ("token",)),
        Operation("moves", "GET", f"{_GAME}/moves", "List the legal moves.", "moves", ("game",), _SEAT),
        Operation(
            "play",
            "POST",
            f"{_GAME}/play",
            "Play a move; draws and bots follow.",
            "state",
            ("game", "position", "move"),
            _SEAT,
        ),
        Operation(
            "why_not",
            "POST",
            f"{_GAME}/why-not",
            "Ask why a move would be refused.",
            "why_not",
            ("game", "move"),
            _SEAT,
        ),
        Operation("undo", "POST", f"{_GAME}/undo", "Take a move back.", "state", ("game", "position"), _SEAT),
        Operation(
            "bot",
            "POST",
            f"{_GAME}/bot",
            "Let a bot move for the caller, or advise.",
            "bot",
            ("game", "position"),
            (*_SEAT, "bot", "advise"),
        ),
        Operation(
            "history", "GET", f"{_GAME}/history", "Get the view of an earlier position.", "view", ("game", "at"), _SEAT
        ),
        Operation("record", "GET", f"{_GAME}/record", "Get the record.", "record", ("game",), ("token",)),
        Operation("picture", "GET", f"{_GAME}/picture", "Draw the view.", "image", ("game",), (*_SEAT, "at", "format")),
        Operation(
            "game_pieces", "GET", f"{_GAME}/pieces", "Get the game's boards, tiles and figures.", "pieces", ("game",)
        ),
        Operation(
            "tile",
            "GET",
            f"{_GAME}/tiles/{{tile}}",
            "Draw one tile.",
            "image",
            ("game", "tile"),
            ("rotation", "format"),
        ),
    )
}
