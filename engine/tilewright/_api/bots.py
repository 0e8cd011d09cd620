"""Bots by name, and one move of a bot in a game that somebody else runs."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from tilewright._api.game import Game
from tilewright._common.callables import UserCallable, name_of
from tilewright._errors import TilewrightError, UsageError, listing, shortened, suggestion
from tilewright._kernel.bots.contest import GREEDY, OUTSIDE, RANDOM
from tilewright._kernel.bots.tree import MAX_PLAYOUTS
from tilewright._plugins import BUILT_IN_BOTS, catalogue
from tilewright._runtime.match import Match
from tilewright._runtime.notation import Move
from tilewright._runtime.runtime import mixed_bits

BotLike = str | Callable[..., str]
USUAL_PLAYOUTS = 200


class BotError(TilewrightError):
    """A bot in Python failed, or chose an illegal move."""


@dataclass(frozen=True, slots=True)
class Bot:
    name: str
    budget: int | None = None
    function: UserCallable | None = None  # of a bot that a program handed in

    def __str__(self) -> str:
        return self.name if self.budget is None else f"{self.name}:{self.budget}"

    @property
    def code(self) -> int:
        """What the kernel calls it."""
        return {"random": RANDOM, "greedy": GREEDY, "mcts": self.budget or USUAL_PLAYOUTS}.get(self.name, OUTSIDE)


def bots_of(given: Sequence[BotLike], beside: Sequence[Bot] = ()) -> list[Bot]:
    """Results are kept by name, so a function gets a number if another bot, here or `beside`, has its name."""
    bots = list(beside)
    for bot in given:
        if isinstance(bot, str):
            bots.append(bot_named(bot))
        elif callable(bot):
            function, stem = UserCallable(bot), re.sub(r"\W", "_", name_of(bot))
            taken = {*BUILT_IN_BOTS, *catalogue().bots, *(other.name for other in bots if other.function != function)}
            names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
            bots.append(Bot(next(name for name in names if name not in taken), function=function))
        else:
            raise UsageError(f"A bot is a text such as 'mcts:200', or a function, not {shortened(repr(bot))}.")
    return bots[len(beside) :]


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
    if not re.fullmatch("[0-9]{1,6}", budget) or not 1 <= int(budget) <= MAX_PLAYOUTS:
        raise UsageError(f"A bot's budget is a number from 1 to {MAX_PLAYOUTS}, as in `{name}:{USUAL_PLAYOUTS}`.")
    return Bot(name, int(budget))


def bot_move(match: Match, bot: Bot, seat: int | None, seed: int) -> Move:
    fiber = None if match.is_chance else match.fiber_of(seat)
    if fiber is None:
        who = "No player" if seat is None else f"p{seat}"
        raise UsageError(f"{who} is {'' if seat is None else 'not '}to move now, so a bot has nothing to choose.")
    seat, bits = match.seat_in(fiber), mixed_bits(seed) >> 30
    if bot.code == RANDOM:
        return random.Random(bits).choice(match.listed(fiber))
    if bot.code == OUTSIDE:
        return _outside_move(match, bot, seat, bits)
    machine, state = match.runtime.able_to("search").machine, match.seen_by(seat).state
    with machine.lock:
        if bot.code == GREEDY:
            machine.call("choose_greedily", state, fiber, bits)
        else:
            machine.call("choose_by_search", state, fiber, bits, bot.code)
        return match.runtime.notation.move(tuple(machine.read("wanted", 0, match.runtime.notation.row)))


def _outside_move(match: Match, bot: Bot, seat: int, bits: int) -> Move:
    sample = Game(match).sample(seat - 1, bits)
    budget = {} if bot.budget is None else {"budget": bot.budget}
    try:
        choose = bot.function.call if bot.function else catalogue().bots[bot.name]
        move: object = choose(sample, seat - 1, random.Random(f"bot {bits}"), **budget)
    except Exception as error:  # a stranger's code may raise anything
        raise BotError(f"The bot `{bot}` failed: {type(error).__name__}: {error}") from error
    if not isinstance(move, str):
        raise BotError(f"The bot `{bot}` gave {shortened(repr(move))}. It must give one of `legal_moves(player)`.")
    if refusal := match.why_not(move, seat):
        raise BotError(f"The bot `{bot}` chose `{shortened(move)}`, which is illegal: {refusal}")
    return Move(move)
