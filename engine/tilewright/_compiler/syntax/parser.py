"""Parses rules text with Lark."""

from __future__ import annotations

import functools
import io
import re
from typing import cast

import lark
from lark import Lark, Token, UnexpectedInput
from lark.parsers.lalr_analysis import Shift
from lark.parsers.lalr_interactive_parser import InteractiveParser

from tilewright._common import cache
from tilewright._common.resources import grammar_file
from tilewright._common.text import plain
from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.builder import TreeBuilder
from tilewright._compiler.syntax.comments import attach_comments
from tilewright._compiler.syntax.diagnosis import diagnose
from tilewright._compiler.syntax.layout import LAYOUT_TOKENS, Layout, LayoutError
from tilewright._compiler.syntax.recovery import Recovery
from tilewright._compiler.syntax.source import Attempt, Source
from tilewright._compiler.syntax.span import Span
from tilewright._errors import Place, Problem, RulesError, in_line_order

MAX_LINE_LENGTH = 10_000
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
def parse_file(text: str, file: str) -> tree.File:
    """Return the tree of a whole file. This never fails: the tree lists the syntax errors, and has the other lines."""
    lines = tuple(_CURLY_STRING.sub(r'\1"\2"', plain(text)).split("\n"))
    span = Span(Place(file, 1, 1, lines[0]), len(lines), len(lines[-1]) + 1)
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            message = f"This line has more than {MAX_LINE_LENGTH:,} characters. Go on in deeper-indented lines."
            problem = Problem(message, Place(file, number, 1, line))
            return tree.File(span, None, (), lines=lines, problems=(problem,), is_readable=False)

    recovery = Recovery(lines, span.start, _read)
    while True:
        attempt = _read(recovery.source())
        try:
            parsed, builder = _build(attempt)
            break
        except RulesError as error:
            attempt.problem = error.problems[0]
            if not recovery.take_out(attempt):
                return tree.File(
                    span, None, (), lines=lines, problems=in_line_order(recovery.problems), is_readable=False
                )
    result = cast("tree.File", parsed)
    result.span, result.lines, result.problems = span, lines, in_line_order(recovery.problems)
    if isinstance(header := cast("tree.Node", result.header), tree.BrokenLine):
        result.header, result.declarations, result.is_readable = None, (header, *result.declarations), False
    attach_comments(result, builder.lines, builder.code_ends, recovery.intact_lines(), text.split("\n"))
    return result


def parse_formula(text: str, place: Place) -> tree.Expression:
    """Return the tree of a formula that starts at `place`, such as a hole in a sentence."""
    return cast("tree.Expression", _parse_piece(text, place, "expression"))


def parse_tile_parts(text: str, place: Place) -> tuple[tree.TilePart, ...]:
    """Return the trees of the `add` lines in a sheet's cell."""
    return cast("tuple[tree.TilePart, ...]", _parse_piece(text, place, "tile_parts"))


def _parse_piece(text: str, place: Place, start: str) -> object:
    lines = [place.text, *text.split("\n")[1:]]
    parsed, _ = _build(_read(Source(" " * (place.column - 1) + text, lines, place), start))
    return parsed


def _read(source: Source, start: str = "file") -> Attempt:
    """Parse a text by the grammar's rule `start`, as far as its first syntax error."""
    text, attempt = source.text, Attempt(source)
    parser, tokens = _lark().parse_interactive(text, start), attempt.tokens
    try:
        for token in parser.iter_parse():
            # Where no name may stand, the lexer would read `order` as `or der`.
            if token.type != "NAME" and token[-1:].isalnum() and _goes_on(text, token):
                position = token.start_pos or 0
                break
            if token.type != "NAME" and token.isidentifier() and _is_name_here(parser, token, text):
                token.type = "NAME"
            tokens.append(token)
        else:
            attempt.parse_tree = parser.feed_eof(tokens[-1] if tokens else None)
            return attempt
    except LayoutError as error:
        attempt.problem = Problem(str(error), source.place(error.line, error.column))
        last_line = next((token.line for token in reversed(tokens) if token.type not in LAYOUT_TOKENS), None)
        attempt.stopped_at = source.index(last_line) + 1
        return attempt
    except UnexpectedInput as error:
        at_end = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
        position = len(text.rstrip()) if at_end else error.pos_in_stream or 0
    attempt.problem = Problem(*diagnose(text, position, parser, tokens, source.place))
    # If a block is missing, the parser stops between the heading and the next line, which may be the one at fault.
    is_between = text.startswith("\n", position) and tokens[-1].type == "_DEDENT"
    attempt.stopped_at = source.index(text.count("\n", 0, position) + 1) + is_between
    return attempt


def _build(attempt: Attempt) -> tuple[object, TreeBuilder]:
    """Return the node for all that was read, or raise the syntax error."""
    if attempt.problem:
        raise RulesError(attempt.problem)
    builder = TreeBuilder(attempt.source, attempt.tokens)
    parsed, _ = builder.build(attempt.parse_tree)
    return parsed, builder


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
