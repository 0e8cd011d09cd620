"""Reads the values of facts, as a rules file or the cell of a sheet writes them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tilewright._compiler.check.environment import Environment
from tilewright._compiler.check.facts import Fact
from tilewright._compiler.compose.modules import Visibility
from tilewright._compiler.compose.report import AlreadyReported
from tilewright._compiler.syntax import tree
from tilewright._errors import listing, mistake, shortened, suggestion
from tilewright._program import FactValue
from tilewright._program.types import DESIGN, FIGURE_KIND, NUMBER, TERRAIN, TRUTH, Type
from tilewright._spreadsheets.cells import SHEET_TRUTHS, whole_number

Written = tree.Words | tree.RawText  # A value is some words in a rules file, or a text in a sheet.


class FactReader:
    """Reads the facts that one module states."""

    def __init__(self, env: Environment, visibility: Visibility) -> None:
        self.env = env
        self.visibility = visibility

    def facts(self, owner: Type, stated: Iterable[tree.Fact]) -> dict[Fact, FactValue]:
        values: dict[Fact, FactValue] = {}
        members = self.env.members[owner]
        for node in stated:
            name = node.name
            fact = members.resolve(name, self.visibility)
            if not isinstance(fact, Fact):
                thing = {DESIGN: "tile", FIGURE_KIND: "figure"}.get(owner, owner.name)
                hint = members.hint(name.text, self.visibility, *(self.env.kinds[TERRAIN] if owner == DESIGN else ()))
                advice = hint or f" Declare it first, as in `each {thing} shows {name.text} = 0`."
                raise self.env.report.unknown(name, f"No {thing} shows `{name.text}`.{advice}")
            if fact in values:
                raise mistake(f"`{name.text}` is given twice here. Keep one.", name.place)
            values[fact] = self.value(fact.type, node.value)
        return values

    def value(self, value_type: Type, written: Written) -> FactValue:
        """Read a value. `+` joins the elements of a list, and `/` the options of a choice."""
        if value_type.is_list:
            return tuple(self.single(value_type.element, element) for element in split(written, "+"))
        return self.single(value_type, written)

    def single(self, value_type: Type, written: Written) -> int:
        if value_type.is_choice and value_type.item:
            options = tuple(self.single(value_type.item, option) for option in split(written, "/"))
            if options not in self.env.choices:
                self.env.choices.append(options)
            return self.env.choices.index(options) + 1
        if isinstance(written, tree.RawText):
            return self._word(value_type, written)
        if len(written.items) == 1:
            return self._word(value_type, written.items[0])
        if value_type == TRUTH and not written.items:
            return 1  # The name of such a fact says yes by itself.
        raise mistake(f"One value must stand here: {value_type.phrase()}.", written.place)

    def _word(self, value_type: Type, word: tree.Word) -> int:
        env, text = self.env, word.text
        if value_type == NUMBER:
            value, what, advice = whole_number(text), NUMBER.phrase(), " Write a whole number."
        elif value_type == TRUTH:
            value, what, advice = SHEET_TRUTHS.get(text.lower()), TRUTH.phrase(), " Write yes or no."
        elif number := env.kind_spelt(value_type, text):
            if symbol := env.kind_symbols.get((value_type, number)):
                env.symbols.use(word, symbol)
            return number
        elif env.report.missing.has_name(text):
            raise AlreadyReported
        else:
            value, what = None, "the id of a tile" if value_type == DESIGN else "known here"
            names = [env.spelling(value_type, number) for number in range(1, len(env.kinds[value_type]) + 1)]
            advice = suggestion(text, names) or f" There are: {listing(names, most=20)}."
            if re.search("[,;&]", text):
                advice = " Join several with `+`, or alternatives with `/`."
        if value is None:
            problem = f"`{shortened(text)}` is not {what}." if text else "Something is missing here."
            raise mistake(problem + advice, word.place)
        return value


def split(written: Written, sign: str) -> list[Written]:
    """Return what stands between the signs in a value."""
    if isinstance(written, tree.RawText):
        return list(written.split(sign))
    groups: list[list[tree.Word]] = [[]]
    for word in written.items:
        if isinstance(word, tree.Keyword) and word.text == sign:
            groups.append([])
        else:
            groups[-1].append(word)
    return [
        tree.Words(group[0].span.through(group[-1].span) if group else written.span, tuple(group)) for group in groups
    ]
