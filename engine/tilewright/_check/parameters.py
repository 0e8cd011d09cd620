"""Parameters: their declarations, and the values that a rules string gives them."""

from __future__ import annotations

import re
from pathlib import Path

from tilewright._check.world import World
from tilewright._compose.modules import Declaration
from tilewright._errors import listing, mistake, shortened, suggestion
from tilewright._program import Parameter
from tilewright._text import plain
from tilewright._types import LARGEST_NUMBER, NUMBER, TRUTH, Type

TRUTHS = {"yes": 1, "true": 1, "on": 1, "1": 1, "no": 0, "false": 0, "off": 0, "0": 0}


def declare_parameters(world: World) -> list[Parameter]:
    given = {(module, name): value for module, name, value in world.composition.selection.settings}
    declared: list[Parameter] = []
    lines = world.composition.of_kind("parameter")
    for line in lines:
        with world.book.report.going_on():
            name, default, _, sentence = line.node
            value = given.pop((line.home.module, name.text.lower()), None)
            shown = _declare(world, line, value)
            is_file = default.kind == "STRING"
            declared.append(Parameter(line.home.module, name.text, default.literal(), shown, sentence.text, is_file))
    for module, unknown in given:
        with world.book.report.going_on():
            known = [line.node[0].text for line in lines if line.home.module == module]
            hint = suggestion(unknown, known) or f" Its parameters: {listing(known) or 'none'}."
            raise mistake(f"`{module}` has no parameter `{unknown}`.{hint}")
    return declared


def _declare(world: World, line: Declaration, given: str | Path | None) -> str:
    name, default, allowed, _ = line.node
    text = default.literal() if given is None else plain(str(given))
    if default.kind == "STRING":
        if isinstance(given, str):
            raise mistake(f"`{line.home.module}.{name.text}` takes the path of a file, not `{given}`.", name.place)
        world.values.add(name, line.home, Path(text))
        return text

    options = [option.literal() for option in allowed] if allowed.kind == "one_of" else []
    value: int | None
    if default.kind == "signed":
        kind = NUMBER
        low, high = (
            (end.integer() for end in allowed) if allowed.kind == "between" else (-LARGEST_NUMBER, LARGEST_NUMBER)
        )
        value = int(text) if re.fullmatch(r"-?[0-9]{1,10}", text) else None
        if value is not None and (not low <= value <= high or (options and str(value) not in options)):
            value = None
        takes = listing(options, "or") or "a whole number" + (f" from {low} to {high}" if allowed else "")
    elif options:
        kind = Type(name.text, module=line.home.module)
        numbers = {option.text.lower(): world.add_kind(kind, option, line.home) for option in allowed}
        value, takes = numbers.get(text.lower()), listing(options, "or")
    elif default.text in TRUTHS:
        kind, value, takes = TRUTH, TRUTHS.get(text), "yes or no"
        text = text if value is None else ("no", "yes")[value]
    else:
        advice = f"A parameter is a number, yes or no, or a word with its options: `{default.text}, one of ...`."
        raise mistake(advice, default.place)
    # The name is declared even so, lest every use of it be reported too.
    world.values.add(name, line.home, world.setting(kind, value or 0))
    if value is None:
        raise mistake(f"`{line.home.module}.{name.text}` takes {takes}, not `{shortened(text)}`.", name.place)
    return text
