"""Turns indentation into blocks and continued lines."""

from __future__ import annotations

from collections.abc import Iterator

from lark import Token
from lark.lark import PostLex

TOO_DEEP = "This is nested too deeply. Give a part of it a name, with `define` or `to`."
MISALIGNED = "This line lines up with none above it. Indent it like them."
NEVER_CLOSED = "This bracket is never closed."
LAYOUT_TOKENS = ("_NL", "_INDENT", "_DEDENT")
_MAX_OPEN_BRACKETS = 100
_HEADERS = ("GAME", "VARIANT", "LIBRARY")
_BLOCK_KEYWORDS = (
    *("WITH", "TILE", "VALUE", "TEST", "SET", "TO", "ON", "FLOW", "STEP", "ACTION", "REPLACE", "SHEET"),
    *("CHECK", "IF", "ELSE", "FOR", "TOGETHER", "WHILE", "CHANCE"),
)


class LayoutError(Exception):
    """The indentation or the brackets are wrong at this line and column of the text that Lark reads."""

    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class Layout(PostLex):
    """Adds tokens for the start and the end of each block, and drops the line ends within a continued line."""

    always_accept = ("_NL",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        levels = [0]
        brackets: list[Token] = []
        first = last = ""  # These are the types of this line's first and latest token.
        must_close = False  # Within brackets, only their end may stand as far left as their first line.
        for token in stream:
            if token.type != "_NL":
                if must_close and token.type not in ("RPAR", "RSQB"):
                    break
                if token.type in ("LPAR", "LSQB"):
                    brackets.append(token)
                    if len(brackets) > _MAX_OPEN_BRACKETS:
                        raise LayoutError(TOO_DEEP, token.line or 1, token.column or 1)
                elif token.type in ("RPAR", "RSQB") and brackets:
                    brackets.pop()
                yield token  # The parser may change the token's type, if it finds that a keyword is a name here.
                first, last, must_close = first or token.type, token.type, False
                continue
            margin = token.rpartition("\n")[2]
            depth = len(margin.expandtabs(4))
            line = token.end_line or 1
            if not first or first in _HEADERS:
                levels = [depth]
                yield token
            elif brackets:
                must_close = depth <= levels[-1]
                continue
            elif depth > levels[-1]:
                if first != "EXAMPLE" and (last != "COLON" or first not in _BLOCK_KEYWORDS):
                    continue
                levels.append(depth)
                yield token
                yield Token.new_borrow_pos("_INDENT", "", token)
            else:
                yield token
                while depth < levels[-1] and len(levels) > 1:
                    levels.pop()
                    yield Token.new_borrow_pos("_DEDENT", "", token)
                if depth == 0:
                    levels = [0]
                elif depth != levels[-1]:
                    raise LayoutError(MISALIGNED, line, depth + 1)
            first = last = ""
        if brackets:
            raise LayoutError(NEVER_CLOSED, brackets[-1].line or 1, brackets[-1].column or 1)
