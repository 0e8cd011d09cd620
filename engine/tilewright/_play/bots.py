"""Bots by name, and one move of a bot in a game that somebody else runs."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass

from tilewright._errors import TilewrightError, UsageError, listing, shortened, suggestion
from tilewright._host import BUILT_IN_BOTS, catalogue
from tilewright._kernel.contest import GREEDY, OUTSIDE, RANDOM
from tilewright._kernel.tree import MOST_PLAYOUTS
from tilewright._play.game import Game
from tilewright._play.match import Match
from tilewright._play.notation import Move
from tilewright._play.runtime import mixed_bits

USUAL_PLAYOUTS = 200


class BotError(TilewrightError):
    """A plugin's bot failed, or chose an illegal move."""


@dataclass(frozen=True, slots=True)
class Bot:
    name: str
    budget: int | None = None

    def __str__(self) -> str:
        return self.name if self.budget is None else f"{self.name}:{self.budget}"

    @property
    def code(self) -> int:
        """What the kernel calls it."""
        return {"random": RANDOM, "greedy": GREEDY, "mcts": self.budget or USUAL_PLAYOUTS}.get(self.name, OUTSIDE)


def bot_named(text: str) -> Bot:
    name, colon, budget = (part.strip() for part in text.lower().partition(":"))
    known = [*BUILT_IN_BOTS, *sorted(catalogue().bots)]
    if name not in known:
        hint = suggestion(name, known) or f" There are: {listing(known)}."
        raise UsageError(" ".join([f"There is no bot `{shortened(name, 40)}`.{hint}", *catalogue().broken]))
    if not colon:
        return Bot(name)
    if name in ("random", "greedy"):
        raise UsageError(f"The bot `{name}` has no budget. Write just `{name}`.")
    if not re.fullmatch("[0-9]{1,6}", budget) or not 1 <= int(budget) <= MOST_PLAYOUTS:
        raise UsageError(f"A bot's budget is a number from 1 to {MOST_PLAYOUTS}, as in `{name}:{USUAL_PLAYOUTS}`.")
    return Bot(name, int(budget))


def bot_move(match: Match, bot: Bot, seat: int | None, seed: int) -> Move:
    lane = None if match.is_chance else match.lane_of(seat)
    if lane is None:
        who = "No player" if seat is None else f"p{seat}"
        raise UsageError(f"{who} is {'' if seat is None else 'not '}to move now, so a bot has nothing to choose.")
    seat, bits = match.seat_in(lane), mixed_bits(seed) >> 30
    if bot.code == RANDOM:
        return random.Random(bits).choice(match.listed(lane))
    if bot.code == OUTSIDE:
        return _outside_move(match, bot, seat, bits)
    machine, state = match.runtime.able_to("search").machine, match.seen_by(seat).state
    with machine.lock:
        if bot.code == GREEDY:
            machine.call("choose_greedily", state, lane, bits)
        else:
            machine.call("choose_by_search", state, lane, bits, bot.code)
        return match.runtime.notation.move(tuple(machine.read("wanted", 0, match.runtime.notation.row)))


def _outside_move(match: Match, bot: Bot, seat: int, bits: int) -> Move:
    sample = Game(match).sample(seat - 1, bits)
    budget = {} if bot.budget is None else {"budget": bot.budget}
    try:
        move: object = catalogue().bots[bot.name](sample, seat - 1, random.Random(f"bot {bits}"), **budget)
    except Exception as error:  # a stranger's code may raise anything
        raise BotError(f"The bot `{bot}` failed: {type(error).__name__}: {error}") from error
    if not isinstance(move, str):
        raise BotError(f"The bot `{bot}` gave {shortened(repr(move))}. It must give one of `legal_moves(player)`.")
    if refusal := match.why_not(move, seat):
        raise BotError(f"The bot `{bot}` chose `{shortened(move)}`, which is illegal: {refusal}")
    return Move(move)
