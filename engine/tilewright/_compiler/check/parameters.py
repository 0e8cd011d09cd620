"""Parameters: their declarations, and the values that a rules string gives them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from tilewright._common.text import plain
from tilewright._compiler.check.world import World
from tilewright._compiler.compose.modules import Declaration
from tilewright._compiler.syntax.node import Node
from tilewright._errors import Problem, listing, mistake, shortened, suggestion
from tilewright._program import Parameter
from tilewright._program.types import LARGEST_NUMBER, NUMBER, TRUTH, Type

TRUTHS = {"yes": 1, "true": 1, "on": 1, "1": 1, "no": 0, "false": 0, "off": 0, "0": 0}


def declare_parameters(world: World) -> list[Parameter]:
    given = {(module, name): value for module, name, value in world.composition.selection.settings}
    given = _presets(world, given.keys()) | given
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


def _presets(world: World, overruled: Collection[tuple[str, str]]) -> dict[tuple[str, str], str | Path]:
    """The values that variants give to each other's parameters. The rules string outweighs them."""
    declared = {(line.home.module, line.node[0].text) for line in world.composition.of_kind("parameter")}
    found: dict[tuple[str, str], Node] = {}
    for line in world.composition.of_kind("preset"):
        with world.book.report.going_on():
            module, name, value = line.node
            if (module.text, name.text) not in declared or module.text not in line.home.visible:
                known = (f"{owner}.{other}" for owner, other in declared if owner in line.home.visible)
                hint = suggestion(f"{module.text}.{name.text}", known) or f" Is `uses {module.text}` missing?"
                raise mistake(f"There is no parameter `{module.text}.{name.text}` here.{hint}", module.place)
            key = (module.text, name.text.lower())
            other = found.setdefault(key, value)
            if other.literal() != value.literal() and key not in overruled:
                message = f"`{module.text}.{name.text}` is given two values. Set it in the rules string to settle it."
                raise mistake(message, value.place, other.place)
    return {key: value.literal().lower() for key, value in found.items()}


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


def unknown_holes(world: World) -> Iterator[Problem]:
    """A description may name its own file's parameters in braces."""
    parameters = world.composition.of_kind("parameter")
    for line in (*world.composition.of_kind("description"), *world.composition.of_kind("reading")):
        known = [other.node[0].text for other in parameters if other.home.module == line.home.module]
        for name in re.findall(r"\{(\w+)\}", line.node[0].text):
            if name not in known:
                yield Problem(f"There is no parameter `{name}` to fill in.{suggestion(name, known)}", line.node.place)
