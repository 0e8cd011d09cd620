"""Works out which tiles JCloisterZone drew, as a save holds only those that were laid."""

from __future__ import annotations

import struct
from collections.abc import Sequence

from .names import LAKE, RIVER, TILES
from .options import Options
from .turns import Turn

# Between two saved random numbers, JCloisterZone steps on with the constants of java.util.Random.
_MULTIPLIER, _INCREMENT, _MODULUS = 0x5DEECE66D, 11, 2**48
STEPS_SINCE = (5, 9)  # Older versions use a number again until the next is saved.


def drawn_in_vain(
    options: Options, turns: Sequence[Turn], first_random: object, steps: bool = True
) -> list[list[str]] | None:
    """Return for each turn the tiles that were drawn before its own, and then the rest of the bag as far as known.

    Return None if the save's random numbers do not lead to its tiles.
    """
    bag, forced = sorted(options.bag), options.draw_order[::-1]
    drawn: list[list[str]] = []
    random: object = None
    for saved, laid in zip(
        [first_random, *(turn.random for turn in turns)], [*(turn.tile for turn in turns), None], strict=True
    ):
        random = random if saved is None else saved
        drawn.append([])
        while bag:
            if forced:
                tile = forced.pop()
            elif isinstance(random, float | int) and 0 <= random < 1:
                due = [one for one in bag if one in TILES[RIVER] and one != LAKE] or ([LAKE] if LAKE in bag else bag)
                tile, random = due[int(random * len(due))], _after(random) if steps else random
            else:
                return drawn if laid is None else None
            if tile not in bag:
                return drawn if laid is None else None
            bag.remove(tile)
            if tile == laid:
                break
            drawn[-1].append(tile)
        else:
            if laid is not None:
                return None
    return drawn


def _after(random: float) -> float:
    bits: int = struct.unpack("q", struct.pack("d", random))[0]
    return (_MULTIPLIER * bits + _INCREMENT) % _MODULUS / _MODULUS
