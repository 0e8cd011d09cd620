"""Parses rules text with Lark."""

from __future__ import annotations

import functools
import io
import re
from dataclasses import replace

import lark
from lark import Lark, Token, Tree, UnexpectedInput
from lark.parsers.lalr_analysis import Shift
from lark.parsers.lalr_interactive_parser import InteractiveParser

from tilewright._common import cache
from tilewright._common.resources import grammar_file
from tilewright._common.text import plain
from tilewright._compiler.syntax.diagnosis import diagnose
from tilewright._compiler.syntax.layout import TOO_DEEP, Layout, LayoutError
from tilewright._compiler.syntax.node import ABSENT, Node
from tilewright._errors import Place, Problem, RulesError, mistake
from tilewright._program.types import LARGEST_NUMBER

DEEPEST_NESTING = 60
LONGEST_LINE = 10_000
_MAX_MISTAKES = 10
_MAX_READ_AGAIN = 1_000_000  # characters, in search of further mistakes
_CURLY_STRING = re.compile('^([^"\u201c\u201e\n]*)[\u201c\u201e]([^"\n]*)[\u201c\u201d]', re.MULTILINE)


@functools.cache
def _lark() -> Lark:
    text = grammar_file("rules.lark").read_text(encoding="utf-8")

    def build() -> bytes:
        saved = io.BytesIO()
        Lark(
            text, parser="lalr", start=["file", "expression", "tile_parts"], postlex=Layout(), propagate_positions=True
        ).save(saved)
        return saved.getvalue()

    key = cache.digest("grammar", lark.__version__, cache.engine_stamp())
    return Lark.load(io.BytesIO(cache.cached(key, build)))


@functools.lru_cache(maxsize=128)
def parse_file(text: str, file: str) -> Node:
    """The tree of a whole file, or a RulesError with a syntax error for each declaration that has one."""
    lines = _CURLY_STRING.sub(r'\1"\2"', plain(text)).split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            message = f"This line has more than {LONGEST_LINE:,} characters. Go on in deeper-indented lines."
            raise mistake(message, Place(file, number, 1, line))
    problems: list[Problem] = []
    while len(problems) < _MAX_MISTAKES and len(problems) * len(text) < _MAX_READ_AGAIN:
        try:
            tree = _Reader(file, lines).parse("\n" + "\n".join(lines) + "\n", "file")
        except RulesError as error:
            problem = error.problems[0]
            problems.append(problem)
            if problem.place is None or not _blank_declaration(lines, problem.place.line - 1):
                break
        else:
            if not problems:
                return tree
            break
    raise RulesError(*problems)


def parse_within(text: str, place: Place, start: str = "expression") -> Node:
    """The tree of a piece that starts at `place`, in a sentence or in the cell of a sheet."""
    return _Reader(place.file, [place.text], within=place).parse(" " * (place.column - 1) + text, start)


def _blank_declaration(lines: list[str], index: int) -> bool:
    """Empty the declaration around a line, so that parsing can look for further mistakes."""
    depths = {
        number: len(line) - len(line.lstrip())
        for number, line in enumerate(lines)
        if line.strip() and not re.match(r"\s*(#|(game|variant|library)\b)", line)
    }
    if index not in depths:
        return False
    outermost = next(iter(depths.values()))
    starts = [number for number, depth in depths.items() if depth <= outermost]
    start = max(number for number in starts if number <= index)
    stop = min((number for number in starts if number > index), default=len(lines))
    lines[start:stop] = [""] * (stop - start)
    return True


class _Reader:
    def __init__(self, file: str, lines: list[str], within: Place | None = None) -> None:
        self.file = file
        self.lines = lines
        self.within = within
        self.text = ""

    def place(self, line: int | None, column: int | None) -> Place:
        if self.within:
            return replace(self.within, column=column or 1)
        # A file is parsed after a line end, so that its first line has a margin like any other.
        index = min(max((line or 1) - 2, 0), len(self.lines) - 1)
        return Place(self.file, index + 1, max(column or 1, 1), self.lines[index])

    def parse(self, text: str, start: str) -> Node:
        self.text = text
        parser = _lark().parse_interactive(text, start)
        before: list[Token] = []
        try:
            for token in parser.iter_parse():
                # Where no name may stand, the lexer would read `order` as `or der`.
                if token.type != "NAME" and token[-1:].isalnum() and _goes_on(text, token):
                    raise mistake(*diagnose(text, token.start_pos or 0, parser, before, self.place))
                if token.type != "NAME" and token.isidentifier() and _is_name_here(parser, token, text):
                    token.type = "NAME"
                before.append(token)
            return self.node(parser.feed_eof(before[-1] if before else None), 0)
        except LayoutError as error:
            raise mistake(str(error), self.place(error.line, error.column)) from None
        except UnexpectedInput as error:
            at_end = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
            position = len(text.rstrip()) if at_end else error.pos_in_stream or 0
            raise mistake(*diagnose(text, position, parser, before, self.place)) from None

    def node(self, item: Tree[Token] | Token | None, depth: int) -> Node:
        if item is None:
            return ABSENT
        if isinstance(item, Token):
            place = self.place(item.line, item.column)
            if item.type == "INT" and (len(item) > 20 or int(item) > LARGEST_NUMBER):
                raise mistake(f"This number is too large. Numbers go up to {LARGEST_NUMBER}.", place)
            return Node(item.type, place, text=item[1:-1] if item.type == "STRING" else item.strip())
        place = self.place(getattr(item.meta, "line", None), getattr(item.meta, "column", None))
        if depth > DEEPEST_NESTING:
            raise mistake(TOO_DEEP, place)
        children = tuple(self.node(child, depth + 1) for child in item.children)
        source = self.text[item.meta.start_pos : item.meta.end_pos] if item.data == "tile_part" else ""
        return Node(str(item.data), place, children, " ".join(re.sub(r"#[^\n\"]*\n", "", source).split()))


def _goes_on(text: str, token: Token) -> bool:
    following = text[token.end_pos or 0 :][:1]
    return following.isalnum() or following == "_"


def _is_name_here(parser: InteractiveParser, keyword: Token, text: str) -> bool:
    """A keyword is an ordinary name wherever it has no meaning; LALR's tables alone are too coarse to tell."""
    is_idle = text.startswith(".", keyword.end_pos) or not _would_accept(parser, keyword.type)
    return is_idle and _would_accept(parser, "NAME")


def _would_accept(parser: InteractiveParser, terminal: str) -> bool:
    table = parser.parser_state.parse_conf.states
    stack = list(parser.parser_state.state_stack)
    while terminal in table[stack[-1]]:
        action, rule = table[stack[-1]][terminal]
        if action is Shift:
            return True
        del stack[len(stack) - len(rule.expansion) :]
        stack.append(table[stack[-1]][rule.origin.name][1])
    return False
