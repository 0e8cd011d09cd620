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
from tilewright._compiler.syntax.builder import Source, TreeBuilder
from tilewright._compiler.syntax.comments import attach_comments
from tilewright._compiler.syntax.diagnosis import diagnose
from tilewright._compiler.syntax.layout import Layout, LayoutError
from tilewright._compiler.syntax.recovery import broken_lines, cut_declaration, put_back
from tilewright._compiler.syntax.span import Span
from tilewright._errors import Place, Problem, RulesError, mistake

MAX_LINE_LENGTH = 10_000
# The file is read again after each syntax error. These limit the errors, and the characters that are read again.
_MAX_SYNTAX_ERRORS = 10
_MAX_READ_AGAIN = 1_000_000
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
    """Return the tree of a whole file. This never fails: a declaration with a syntax error becomes a node too."""
    lines = _CURLY_STRING.sub(r'\1"\2"', plain(text)).split("\n")
    all_lines = tuple(lines)  # The broken declarations are cut out of `lines`.
    span = Span(Place(file, 1, 1, lines[0]), len(lines), len(lines[-1]) + 1)
    for index, line in enumerate(lines):
        if len(line) > MAX_LINE_LENGTH:
            message = f"This line has more than {MAX_LINE_LENGTH:,} characters. Go on in deeper-indented lines."
            problem = Problem(message, Place(file, index + 1, 1, line))
            return tree.File(
                span, None, (broken_lines(lines, index, index, problem),), lines=all_lines, is_readable=False
            )

    broken: list[tree.BrokenDeclaration] = []
    while len(broken) < _MAX_SYNTAX_ERRORS and len(broken) * len(text) < _MAX_READ_AGAIN:
        try:
            # A line end goes first, so that the first line has a margin like any other.
            parsed, builder = _parse(Source("\n" + "\n".join(lines) + "\n", lines, span.start, padding=1), "file")
        except RulesError as error:
            cut = cut_declaration(lines, error.problems[0])
            broken.append(cut or broken_lines(lines, 0, len(lines) - 1, error.problems[0]))
            if cut is None:
                break
        else:
            intact = cast("tree.File", parsed)
            result = tree.File(span, intact.header, put_back(intact.declarations, broken), lines=all_lines)
            attach_comments(result, [*builder.lines, *broken], builder.code_ends, lines, text.split("\n"))
            return result
    return tree.File(span, None, put_back((), broken), lines=all_lines, is_readable=False)


def parse_formula(text: str, place: Place) -> tree.Expression:
    """Return the tree of a formula that starts at `place`, such as a hole in a sentence."""
    return cast("tree.Expression", _parse_piece(text, place, "expression"))


def parse_tile_parts(text: str, place: Place) -> tuple[tree.TilePart, ...]:
    """Return the trees of the `add` lines in a sheet's cell."""
    return cast("tuple[tree.TilePart, ...]", _parse_piece(text, place, "tile_parts"))


def _parse_piece(text: str, place: Place, start: str) -> object:
    lines = [place.text, *text.split("\n")[1:]]
    parsed, _ = _parse(Source(" " * (place.column - 1) + text, lines, place), start)
    return parsed


def _parse(source: Source, start: str) -> tuple[object, TreeBuilder]:
    """Return what the grammar's rule `start` makes of the text, or raise a RulesError for the first syntax error."""
    text = source.text
    parser = _lark().parse_interactive(text, start)
    tokens: list[Token] = []
    try:
        for token in parser.iter_parse():
            # Where no name may stand, the lexer would read `order` as `or der`.
            if token.type != "NAME" and token[-1:].isalnum() and _goes_on(text, token):
                raise mistake(*diagnose(text, token.start_pos or 0, parser, tokens, source.place))
            if token.type != "NAME" and token.isidentifier() and _is_name_here(parser, token, text):
                token.type = "NAME"
            tokens.append(token)
        parse_tree = parser.feed_eof(tokens[-1] if tokens else None)
    except LayoutError as error:
        raise mistake(str(error), source.place(error.line, error.column)) from None
    except UnexpectedInput as error:
        at_end = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
        position = len(text.rstrip()) if at_end else error.pos_in_stream or 0
        raise mistake(*diagnose(text, position, parser, tokens, source.place)) from None
    builder = TreeBuilder(source, tokens)
    parsed, _ = builder.build(parse_tree)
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
