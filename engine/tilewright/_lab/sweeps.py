"""Makes the sides of a sweep: first the rules as they are, and then one side for each combination of values."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, product
from math import prod

from tilewright._errors import UsageError, shortened
from tilewright._lab.study import Side
from tilewright._runtime.runtime import runtime_for
from tilewright._selection import Selection, select

Varied = str | Sequence[str] | Mapping[str, str | Iterable[int | bool | str]]
MAX_POINTS = 60
_RANGE = re.compile(r"(-?[0-9]{1,9})\s*\.\.\s*(-?[0-9]{1,9})")
_EXAMPLE = "Write it as VARIANT.PARAMETER=1,2,5 or VARIANT.PARAMETER=1..4."


def sweep_sides(base: Selection, vary: Varied, backend: str) -> tuple[Side, ...]:
    varied = list(
        map(_as_option, vary.items()) if isinstance(vary, Mapping) else [vary] if isinstance(vary, str) else vary
    )
    axes = dict(map(_axis, varied))
    if len(varied) > 2 or len(axes) < len(varied):
        raise UsageError("--vary takes one or two parameters, each once. Put all values of one in a list.")
    if prod(map(len, axes.values())) > MAX_POINTS:
        raise UsageError(f"A sweep has at most {MAX_POINTS} combinations of values. Give fewer.")
    sides = [Side("0", runtime_for(base, backend, purpose="search"))]
    for values in product(*axes.values()) if axes else ():
        settings = tuple(zip(axes, values, strict=True))
        selection = base.adding(select([f"{name}={value}" for name, value in settings]))
        sides.append(Side(str(len(sides)), runtime_for(selection, backend, purpose="search"), settings))
    return tuple(sides)


def _as_option(entry: tuple[str, object]) -> str:
    name, values = entry
    if isinstance(values, Iterable) and not isinstance(values, str):
        values = ",".join(
            str(own).lower() if isinstance(own, bool) else str(own) for own in islice(values, MAX_POINTS + 1)
        )
    return f"{name}={values}"


def _axis(text: str) -> tuple[str, list[str]]:
    name, _, listed = (part.strip() for part in str(text).partition("="))
    values: list[str] = []
    for item in (item.strip() for item in listed.split(",")):
        if not item or not re.fullmatch(r"\w+\.\w+", name):
            raise UsageError(f"--vary cannot read `{shortened(str(text))}`. {_EXAMPLE}")
        if ends := _RANGE.fullmatch(item):
            low, high = sorted(map(int, ends.groups()))
            values += map(str, range(low, high + 1)[: MAX_POINTS + 1])
        else:
            values.append(item)
    return name.lower(), list(dict.fromkeys(values))
