"""Carries out the operations. Any thread may call."""

from __future__ import annotations

import base64
import secrets
from collections.abc import Callable, Iterable
from pathlib import Path

from tilewright._api.bots import Bot, bot_named
from tilewright._api.record_format import checked_record
from tilewright._api.records import resumed, stale_warning
from tilewright._data import answers, requests
from tilewright._data.annotations import ForeignJson
from tilewright._data.pieces import Pieces
from tilewright._data.records import RECORD_FORMAT, Record
from tilewright._data.requests import LIMITS
from tilewright._data.views import View
from tilewright._errors import IllegalMove, shortened, suggestion
from tilewright._plugins import BUILT_IN_BOTS, catalogue
from tilewright._render.art import picture_of_tile
from tilewright._render.position import picture_of_view
from tilewright._runtime.match import Match
from tilewright._runtime.runtime import Runtime, chosen_backend
from tilewright._service.failures import Failure, refusal_data, without_folders
from tilewright._service.offered_rules import OfferedRules, ready
from tilewright._service.operations import OPERATIONS
from tilewright._service.pieces import pieces_of
from tilewright._service.scoring import results_of
from tilewright._service.store import Store
from tilewright._service.table import Caller, Table
from tilewright._service.tables import Tables
from tilewright._version import VERSION

USUAL_MAX_GAMES = 10_000


class Service:
    """The games and the rules on offer, behind both the HTTP server and `tilewright engine`.

    Each operation in `OPERATIONS` is the method with its name, and has the types that are listed there.
    """

    def __init__(
        self,
        load: Iterable[Path] = (),
        database: Path | None = None,
        backend: str = "auto",
        max_games: int = USUAL_MAX_GAMES,
    ) -> None:
        chosen_backend(backend)
        self.offered_rules = OfferedRules(load)
        self.tables = Tables(Store(database), backend, max_games)

    def call(self, name: str, request: ForeignJson) -> answers.Answer:
        """Check a request, and carry out its operation. Raises TilewrightError."""
        if name not in OPERATIONS:
            hint = suggestion(name, OPERATIONS) or f" There are: {', '.join(OPERATIONS)}."
            raise Failure("unknown", f"There is no operation `{shortened(name, 40)}`.{hint}")
        given = OPERATIONS[name].checked(request)
        method: Callable[..., answers.Answer] = getattr(self, name)
        if "game" not in given:
            return method(given)
        with self.tables.held(given["game"]) as table:
            return method(given, table, table.caller(given.get("token"), given.get("player")))

    def _runtime(self, rules: str | list[str]) -> Runtime:
        return ready(self.offered_rules.select(rules), self.tables.backend)

    # These operations need no game.

    def rules(self, request: requests.RulesRequest) -> answers.RulesAnswer:
        bots = [*BUILT_IN_BOTS, *sorted(catalogue().bots)]
        offered, limits = self.offered_rules.listed(), LIMITS | {"games": self.tables.max_games}
        return {"version": VERSION, **offered, "bots": bots, "limits": limits}

    def pieces(self, request: requests.PiecesRequest) -> Pieces:
        return pieces_of(self._runtime(request["rules"]))

    def create(self, request: requests.CreateRequest) -> answers.CreateAnswer:
        self.tables.require_room()
        record = _first_record(request)
        try:
            match = resumed(record, self._runtime(record["rules"]))
        except IllegalMove as error:
            raise Failure("illegal", str(error)) from None
        named = request.get("bots", [None] * match.players)
        if len(named) != match.players or all(named):
            raise Failure(
                "invalid",
                "`bots` has an entry for each seat, and at least one is null. For bots alone, use `simulate`.",
            )
        table, (host, *seats) = self.tables.add(match, {seat: _bot(name) for seat, name in enumerate(named, 1) if name})
        answer: answers.CreateAnswer = {"game": table.name, "host": host, "seats": seats}
        if warning := stale_warning(record, match.runtime):
            answer["warnings"] = [warning]
        return answer

    def score(self, request: requests.ScoreRequest) -> answers.ScoreAnswer:
        return {"results": without_folders(results_of(request, self.offered_rules, self.tables.backend))}

    # These operations are on one game. They run while its lock is held.

    def view(self, request: requests.ViewRequest, table: Table, caller: Caller) -> answers.StateAnswer:
        return table.state(caller, request.get("since", -1))

    def moves(self, request: requests.SeatRequest, table: Table, caller: Caller) -> answers.MovesAnswer:
        return {"position": table.position(caller.seat), "moves": table.moves(caller)}

    def why_not(self, request: requests.WhyNotRequest, table: Table, caller: Caller) -> answers.WhyNotAnswer:
        seat = table.mover(caller)
        refusal = table.match.seen_by(seat or 0).why_not(request["move"], seat)
        return {"refusal": refusal_data(refusal) if refusal else None}

    def play(self, request: requests.PlayRequest, table: Table, caller: Caller) -> answers.StateAnswer:
        table.require_position(caller, request["position"])
        return self._change(table, caller, table.after(caller, request["move"]))

    def undo(self, request: requests.ChangeRequest, table: Table, caller: Caller) -> answers.StateAnswer:
        table.require_position(caller, request["position"])
        self.tables.change(table, table.undone(caller), undone_by=caller)
        return table.state(caller)

    def bot(self, request: requests.BotRequest, table: Table, caller: Caller) -> answers.BotAnswer:
        table.require_position(caller, request["position"])
        bot, seat = _bot(request.get("bot", "greedy")), table.mover(caller)
        move = table.choice(table.match, bot, seat) if seat else secrets.choice(table.match.list_moves(0))
        if request.get("advise"):
            return {"move": str(move), **table.state(caller, table.played())}
        return {"move": str(move), **self._change(table, caller, table.after(caller, move))}

    def _change(self, table: Table, caller: Caller, match: Match) -> answers.StateAnswer:
        """Store a match as the game's new state, and answer with the events that are new."""
        since = table.played()
        self.tables.change(table, match)
        return table.state(caller, since)

    def history(self, request: requests.HistoryRequest, table: Table, caller: Caller) -> View:
        return table.earlier_view(caller.seat, request["at"])

    def record(self, request: requests.TokenRequest, table: Table, caller: Caller) -> Record:
        return table.record(caller)

    def delete(self, request: requests.TokenRequest, table: Table, caller: Caller) -> answers.DeleteAnswer:
        if not caller.is_host:
            raise Failure("forbidden" if caller.seat else "token", "Only the host's token can delete a game.")
        self.tables.remove(table)
        return {"deleted": table.name}

    def picture(self, request: requests.PictureRequest, table: Table, caller: Caller) -> answers.ImageAnswer:
        view = table.earlier_view(caller.seat, request["at"]) if "at" in request else table.view(caller.seat)
        return _image(picture_of_view(table.match.runtime, view), request.get("format"))

    def game_pieces(self, request: requests.GameRequest, table: Table, caller: Caller) -> Pieces:
        return pieces_of(table.match.runtime)

    def tile(self, request: requests.TileRequest, table: Table, caller: Caller) -> answers.ImageAnswer:
        picture = picture_of_tile(table.match.runtime, request["tile"], request.get("rotation", 0))
        return _image(picture.svg, request.get("format"))


def _first_record(request: requests.CreateRequest) -> Record:
    """Return the record that a new game starts from. It has a seed unless the host plays the draws."""
    record: Record
    if "record" in request and request.keys().isdisjoint(("rules", "players", "setup")):
        record = checked_record(request["record"]).copy()
    elif "rules" in request and "record" not in request:
        players, setup = request.get("players", 2), request.get("setup", [])
        record = {"format": RECORD_FORMAT, "rules": request["rules"], "players": players, "setup": setup, "moves": []}
    else:
        raise Failure("invalid", "Give `rules`, with `players` and `setup` if you like; or else a `record`.")
    names = record["players"] if isinstance(record["players"], list) else []
    if any(len(name) > LIMITS["name_length"] for name in names):
        raise Failure("invalid", f"A player's name has at most {LIMITS['name_length']} characters.")
    seed = request.get("seed", record.pop("seed", secrets.randbits(53)))
    return record if request.get("manual_chance") else record | {"seed": seed}


def _bot(name: str) -> Bot:
    bot = bot_named(name)
    if (bot.budget or 0) > LIMITS["bot_budget"]:
        raise Failure("invalid", f"Here a bot's budget is at most {LIMITS['bot_budget']}.")
    return bot


def _image(svg: str, image_format: str | None) -> answers.ImageAnswer:
    if image_format != "png":
        return {"svg": svg}
    from tilewright._render.png import png_of

    return {"png": base64.b64encode(png_of(svg)).decode()}
