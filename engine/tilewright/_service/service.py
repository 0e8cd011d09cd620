"""Carries out the operations. Any thread may call."""

from __future__ import annotations

import base64
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from tilewright._api.bots import Bot, bot_named
from tilewright._api.record_format import checked_record
from tilewright._api.records import resumed, stale_warning
from tilewright._errors import IllegalMove, shortened, suggestion
from tilewright._plugins import BUILT_IN_BOTS, catalogue
from tilewright._render.art import picture_of_tile
from tilewright._render.position import picture_of_view
from tilewright._runtime.match import Match
from tilewright._runtime.runtime import Runtime, chosen_backend
from tilewright._service.failures import Failure, refusal_data, without_folders
from tilewright._service.offered_rules import OfferedRules, ready
from tilewright._service.operations import LIMITS, OPERATIONS
from tilewright._service.pieces import pieces_of
from tilewright._service.scoring import results_of
from tilewright._service.store import Store
from tilewright._service.table import Caller, Table
from tilewright._service.tables import Tables
from tilewright._version import VERSION

Entry = dict[str, Any]
USUAL_MAX_GAMES = 10_000


class Service:
    def __init__(
        self,
        load: Iterable[Path] = (),
        database: Path | None = None,
        backend: str = "auto",
        max_games: int = USUAL_MAX_GAMES,
    ) -> None:
        chosen_backend(backend)
        self.shelf = OfferedRules(load)
        self.tables = Tables(Store(database), backend, max_games)

    def call(self, name: str, request: Mapping[str, Any]) -> Entry:
        """Raises TilewrightError."""
        if name not in OPERATIONS:
            hint = suggestion(name, OPERATIONS) or f" There are: {', '.join(OPERATIONS)}."
            raise Failure("unknown", f"There is no operation `{shortened(name, 40)}`.{hint}")
        given = OPERATIONS[name].checked(request)
        if "game" not in given:
            return dict(getattr(self, name)(given))
        with self.tables.held(given["game"]) as table:
            return dict(getattr(self, name)(given, table, table.caller(given.get("token"), given.get("player"))))

    def runtime(self, rules: Any) -> Runtime:
        return ready(self.shelf.select(rules), self.tables.backend)

    # Operations without a game

    def rules(self, _: Entry) -> Entry:
        bots = [*BUILT_IN_BOTS, *sorted(catalogue().bots)]
        return {"version": VERSION, **self.shelf.listed(), "bots": bots, "limits": LIMITS | {"games": self.tables.most}}

    def pieces(self, given: Entry) -> Entry:
        return pieces_of(self.runtime(given["rules"]))

    def create(self, given: Entry) -> Entry:
        self.tables.require_room()
        record = _first_record(given)
        try:
            match = resumed(record, self.runtime(record["rules"]))
        except IllegalMove as error:
            raise Failure("illegal", str(error)) from None
        named = given.get("bots", [None] * match.players)
        if len(named) != match.players or all(named):
            raise Failure(
                "invalid",
                "`bots` has an entry for each seat, and at least one is null. For bots alone, use `simulate`.",
            )
        table, (host, *seats) = self.tables.add(match, {seat: _bot(name) for seat, name in enumerate(named, 1) if name})
        warning = stale_warning(record, match.runtime)
        return {"game": table.name, "host": host, "seats": seats} | ({"warnings": [warning]} if warning else {})

    def score(self, given: Entry) -> Entry:
        return {"results": without_folders(results_of(given, self.shelf, self.tables.backend))}

    # Operations on a game, whose lock is held

    def view(self, given: Entry, table: Table, caller: Caller) -> Entry:
        return table.state(caller, given.get("since", -1))

    def moves(self, _: Entry, table: Table, caller: Caller) -> Entry:
        return {"position": table.position(caller.seat), "moves": table.moves(caller)}

    def why_not(self, given: Entry, table: Table, caller: Caller) -> Entry:
        seat = table.mover(caller)
        refusal = table.match.seen_by(seat or 0).why_not(given["move"], seat)
        return {"refusal": refusal and refusal_data(refusal)}

    def play(self, given: Entry, table: Table, caller: Caller) -> Entry:
        table.require_position(caller, given["position"])
        return self.changed(table, caller, table.after(caller, given["move"]))

    def undo(self, given: Entry, table: Table, caller: Caller) -> Entry:
        table.require_position(caller, given["position"])
        self.tables.change(table, table.undone(caller), undone_by=caller)
        return table.state(caller)

    def bot(self, given: Entry, table: Table, caller: Caller) -> Entry:
        table.require_position(caller, given["position"])
        bot, seat = _bot(given.get("bot", "greedy")), table.mover(caller)
        move = table.choice(table.match, bot, seat) if seat else secrets.choice(table.match.listed(0))
        if given.get("advise"):
            return {"move": str(move), **table.state(caller, table.played())}
        return {"move": str(move), **self.changed(table, caller, table.after(caller, move))}

    def changed(self, table: Table, caller: Caller, match: Match) -> Entry:
        since = table.played()
        self.tables.change(table, match)
        return table.state(caller, since)

    def history(self, given: Entry, table: Table, caller: Caller) -> Entry:
        return table.earlier_view(caller.seat, given["at"])

    def record(self, _: Entry, table: Table, caller: Caller) -> Entry:
        return table.record(caller)

    def delete(self, _: Entry, table: Table, caller: Caller) -> Entry:
        if not caller.is_host:
            raise Failure("forbidden" if caller.seat else "token", "Only the host's token can delete a game.")
        self.tables.remove(table)
        return {"deleted": table.name}

    def picture(self, given: Entry, table: Table, caller: Caller) -> Entry:
        view = table.earlier_view(caller.seat, given["at"]) if "at" in given else table.view(caller.seat)
        return _image(picture_of_view(table.match.runtime, view), given)

    def game_pieces(self, _: Entry, table: Table, __: Caller) -> Entry:
        return pieces_of(table.match.runtime)

    def tile(self, given: Entry, table: Table, _: Caller) -> Entry:
        return _image(picture_of_tile(table.match.runtime, given["tile"], given.get("rotation", 0)).svg, given)


def _first_record(given: Entry) -> Mapping[str, Any]:
    own = {key: given[key] for key in ("rules", "players", "setup") if key in given}
    if ("record" in given) == bool(own) or (own and "rules" not in own):
        raise Failure("invalid", "Give `rules`, with `players` and `setup` if you like; or else a `record`.")
    record = (
        dict(checked_record(given["record"])) if "record" in given else {"format": 1, "players": 2, "moves": []} | own
    )
    names = record["players"] if isinstance(record["players"], list) else []
    if any(len(name) > LIMITS["name_length"] for name in names):
        raise Failure("invalid", f"A player's name has at most {LIMITS['name_length']} characters.")
    seed = given.get("seed", record.pop("seed", secrets.randbits(53)))
    return record if given.get("manual_chance") else record | {"seed": seed}


def _bot(name: str) -> Bot:
    bot = bot_named(name)
    if (bot.budget or 0) > LIMITS["bot_budget"]:
        raise Failure("invalid", f"Here a bot's budget is at most {LIMITS['bot_budget']}.")
    return bot


def _image(svg: str, given: Entry) -> Entry:
    if given.get("format") != "png":
        return {"svg": svg}
    from tilewright._render.png import png_of

    return {"png": base64.b64encode(png_of(svg)).decode()}
