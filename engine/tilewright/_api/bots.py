"""Finds bots by name, and asks a bot for one move."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from tilewright._common.callables import UserCallable, name_of
from tilewright._errors import TilewrightError, UsageError, listing, shortened, suggestion
from tilewright._plugins import BUILT_IN_BOTS, catalogue
from tilewright._runtime.autoplay.bots import GREEDY, MAX_PLAYOUTS, OUTSIDE, RANDOM, searched_move
from tilewright._runtime.match import Match
from tilewright._runtime.notation import Move
from tilewright._runtime.runtime import mixed_bits

BotLike = str | Callable[..., str]
USUAL_PLAYOUTS = 200


class BotError(TilewrightError):
    """A bot in Python failed, or chose an illegal move."""


@dataclass(frozen=True, slots=True)
class Bot:
    """A bot with its budget. Its text, such as `mcts:200`, is its name in results."""

    name: str
    budget: int | None = None
    function: UserCallable | None = None  # This is set if a program handed the bot in.

    def __str__(self) -> str:
        return self.name if self.budget is None else f"{self.name}:{self.budget}"

    @property
    def code(self) -> int:
        """The number by which the kernel knows the bot."""
        return {"random": RANDOM, "greedy": GREEDY, "mcts": self.budget or USUAL_PLAYOUTS}.get(self.name, OUTSIDE)


def bots_of(given: Sequence[BotLike], beside: Sequence[Bot] = ()) -> list[Bot]:
    """Turn names and functions into bots.

    Results are kept by name, so a function gets a number if another bot, here or in `beside`, has its name.
    """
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
    """Return the bot for a text such as `greedy` or `mcts:200`, or raise UsageError."""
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


def choose_move(match: Match, bot: Bot, seat: int | None, seed: int, as_game: Callable[[Match], object]) -> Move:
    """Return a bot's move for a seat. `as_game` wraps the sampled match that a bot in Python gets to look at."""
    fiber = None if match.is_chance else match.fiber_of(seat)
    if fiber is None:
        who = "No player" if seat is None else f"p{seat}"
        raise UsageError(f"{who} is {'' if seat is None else 'not '}to move now, so a bot has nothing to choose.")
    seat, bits = match.seat_in(fiber), mixed_bits(seed) >> 30
    if bot.code == RANDOM:
        return random.Random(bits).choice(match.list_moves(fiber))
    if bot.code == OUTSIDE:
        return _python_move(match, bot, seat, bits, as_game(match.sampled(seat, bits)))
    return searched_move(match, bot.code, fiber, bits)


def _python_move(match: Match, bot: Bot, seat: int, bits: int, sample: object) -> Move:
    budget = {} if bot.budget is None else {"budget": bot.budget}
    try:
        choose = bot.function.call if bot.function else catalogue().bots[bot.name]
        move: object = choose(sample, seat - 1, random.Random(f"bot {bits}"), **budget)
    except Exception as error:  # A stranger's code may raise anything.
        raise BotError(f"The bot `{bot}` failed: {type(error).__name__}: {error}") from error
    if not isinstance(move, str):
        raise BotError(f"The bot `{bot}` gave {shortened(repr(move))}. It must give one of `legal_moves(player)`.")
    if refusal := match.why_not(move, seat):
        raise BotError(f"The bot `{bot}` chose `{shortened(move)}`, which is illegal: {refusal}")
    return Move(move)
