"""Declares the modules' parameters, with the values that variants and the rules string give them."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path

from tilewright._common.text import plain
from tilewright._compiler.check.environment import Environment
from tilewright._compiler.compose.modules import Declared
from tilewright._compiler.compose.sentences import PARAMETER_HOLE, sentence_lines
from tilewright._compiler.compose.symbols import Role, Symbol
from tilewright._compiler.syntax import tree
from tilewright._errors import listing, mistake, shortened, suggestion
from tilewright._program import Parameter
from tilewright._program.types import LARGEST_NUMBER, NUMBER, TRUTH, Type
from tilewright._spreadsheets.cells import TRUTHS

_Key = tuple[str, str]  # This is a module and the name of its parameter.


def declare_parameters(env: Environment) -> list[Parameter]:
    lines = env.composition.all_of(tree.Parameter)
    symbols = {
        (line.module, line.node.name.text): env.symbols.define(Role.PARAMETER, line.node.name, line.module)
        for line in reversed(lines)
    }
    given = {(module, name): value for module, name, value in env.composition.selection.settings}
    given = _presets(env, symbols, overruled=given.keys()) | given
    declared = []
    for line in lines:
        node = line.node
        with env.report.collecting(node, line.module):
            value = _declare(env, line, given.pop((line.module, node.name.text.lower()), None))
            description = node.description.text if node.description else ""
            is_file = isinstance(node.default, tree.String)
            declared.append(Parameter(line.module, node.name.text, node.default.text, value, description, is_file))
    for module, unknown in given:
        if not env.report.missing.has_name(unknown):
            with env.report.collecting():
                known = [line.node.name.text for line in lines if line.module == module]
                hint = suggestion(unknown, known) or f" Its parameters: {listing(known) or 'none'}."
                raise mistake(f"`{module}` has no parameter `{unknown}`.{hint}")
    _resolve_mentions(env, symbols)
    return declared


def _presets(env: Environment, symbols: dict[_Key, Symbol], overruled: Collection[_Key]) -> dict[_Key, str | Path]:
    """Return the values that variants give to each other's parameters. The rules string outweighs them."""
    found: dict[_Key, tree.Word] = {}
    for line in env.composition.all_of(tree.Preset):
        with env.report.collecting():
            module, name, value = line.node.module, line.node.name, line.node.value
            title, visible = f"{module.text}.{name.text}", line.visibility.visible
            if (module.text, name.text) not in symbols or module.text not in visible:
                if env.report.missing.has_name(name.text):
                    continue
                known = (f"{owner}.{other}" for owner, other in symbols if owner in visible)
                hint = suggestion(title, known) or f" Is `uses {module.text}` missing?"
                raise mistake(f"There is no parameter `{title}` here.{hint}", module.place)
            env.rulebook.use_module(module)
            env.symbols.use(name, symbols[module.text, name.text])
            key = (module.text, name.text.lower())
            other = found.setdefault(key, value)
            if other.text != value.text and key not in overruled:
                message = f"`{title}` is given two values. Set it in the rules string to settle it."
                raise mistake(message, value.place, other.place)
    return {key: value.text.lower() for key, value in found.items()}


def _declare(env: Environment, line: Declared[tree.Parameter], given: str | Path | None) -> str:
    """Declare one parameter, and return its value as text."""
    name, default, allowed = line.node.name, line.node.default, line.node.allowed
    symbol, title = Symbol(Role.PARAMETER, name.text, line.module, name.span), f"{line.module}.{name.text}"
    text = default.text if given is None else plain(str(given))
    if isinstance(default, tree.String):
        if isinstance(given, str):
            raise mistake(f"`{title}` takes the path of a file, not `{given}`.", name.place)
        env.values.add(symbol, Path(text))
        return text

    if isinstance(default, tree.Integer):
        value_type, (value, takes) = NUMBER, _number(text, allowed)
    elif isinstance(allowed, tree.OneOf):
        value_type = Type(name.text, module=line.module)
        for option in allowed.options:
            env.add_kind(value_type, env.symbols.define(Role.KIND, option, line.module))
        numbers = {option.lower(): number for number, option in enumerate(env.kinds[value_type], 1)}
        value, takes = numbers.get(text.lower()), listing((option.text for option in allowed.options), "or")
        presets = (preset.node for preset in env.composition.all_of(tree.Preset))
        for word in (default, *(p.value for p in presets if (p.module.text, p.name.text) == (line.module, name.text))):
            env.kind_numbers[value_type].resolve(word, line.visibility)
    elif default.text in TRUTHS:
        value_type, value, takes = TRUTH, TRUTHS.get(text), "yes or no"
        text = text if value is None else "yes" if value else "no"
    else:
        advice = f"A parameter is a number, yes or no, or a word with its options: `{default.text}, one of ...`."
        raise mistake(advice, default.place)
    # The name is declared even with a wrong value, so that its uses can be checked.
    env.values.add(symbol, env.add_setting(value_type, value or 0))
    if value is None:
        raise mistake(f"`{title}` takes {takes}, not `{shortened(text)}`.", name.place)
    return text


def _number(text: str, allowed: tree.Between | tree.OneOf | None) -> tuple[int | None, str]:
    """Return the number that a text stands for, or None if it is not allowed, and a phrase for what is allowed."""
    value = int(text) if re.fullmatch(r"-?[0-9]{1,10}", text) else None
    if isinstance(allowed, tree.OneOf):
        options = [option.text for option in allowed.options]
        return value if str(value) in options else None, listing(options, "or")
    least, most = (allowed.least.value, allowed.most.value) if allowed else (-LARGEST_NUMBER, LARGEST_NUMBER)
    takes = f"a whole number from {least} to {most}" if allowed else "a whole number"
    return value if value is not None and least <= value <= most else None, takes


def _resolve_mentions(env: Environment, symbols: dict[_Key, Symbol]) -> None:
    """Record the parameters that `include` lines name, and those that descriptions and readings name in braces."""
    for splice in env.composition.splices:
        node = splice.node
        if isinstance(node, tree.Include) and (symbol := symbols.get((splice.module, node.file.text))):
            env.symbols.use(node.file, symbol)
    for line in sentence_lines(env.composition):
        for hole in line.node.sentence.holes(PARAMETER_HOLE):
            if symbol := symbols.get((line.module, hole.text)):
                env.symbols.use(hole, symbol)
