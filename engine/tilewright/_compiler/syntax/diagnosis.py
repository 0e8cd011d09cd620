"""Says in plain words what is wrong where the parser stopped."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import takewhile

from lark import Token
from lark.lexer import PatternStr
from lark.parsers.lalr_interactive_parser import InteractiveParser

from tilewright._compiler.syntax.keywords import STATEMENT_WORDS, intended_keyword
from tilewright._compiler.syntax.layout import LAYOUT_TOKENS, NEVER_CLOSED
from tilewright._compiler.syntax.source import code_of, depth_of
from tilewright._errors import Place, listing, shortened, suggestion

ENDS_EARLY = "The line ends too early."
NO_COLON = "A `:` is missing at the end of this line."
_PHRASES = {
    "NAME": "a name",
    "INT": "a whole number",
    "STRING": "a sentence in double quotes",
    "TEXT": "some text",
    "_NL": "the end of the line",
    "_INDENT": "indented lines",
    "$END": "the end",
}
_BRACKET_OR_TEXT = re.compile(r'[][()]|"[^"\n]*"|#.*')


def diagnose(
    text: str, position: int, parser: InteractiveParser, before: list[Token], place_at: Callable[[int, int], Place]
) -> tuple[str, Place]:
    """Return the message and its place, given the tokens that were read `before` the one at `position`."""

    def place(offset: int) -> Place:
        return place_at(text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))

    accepted = parser.accepts()
    words = _spellings(parser, accepted)
    earlier = [token for token in before if (token.start_pos or 0) < position]
    found = re.match(r"\w+|[^\s#]", text[position:])
    line_start = text.rfind("\n", 0, position) + 1
    starts_line = not text[line_start:position].strip()

    if "_INDENT" in accepted:
        # The heading's last word is its colon, which an example may leave out.
        last = next(token for token in reversed(earlier) if token.type not in LAYOUT_TOKENS)
        return "Indented lines must follow here; or write what follows on this line.", place(last.start_pos or 0)
    if found and found[0] == '"' and text[position:].partition("\n")[0].count('"') == 1:
        return "This sentence has no closing double quote on its line.", place(position)
    if len(earlier) > 1 and earlier[-1].type == "NAME" and earlier[-2].type in LAYOUT_TOKENS:
        first = earlier[-1]
        if first == "elif":
            return "Write `else if`.", place(first.start_pos or 0)
        if "SCORES" in accepted and (hint := suggestion(first, STATEMENT_WORDS)):
            return f"A line cannot start with `{first}` here.{hint}", place(first.start_pos or 0)
    if (bracket := _unclosed_bracket(text, earlier)) is not None:
        return NEVER_CLOSED, place(bracket)
    if found and starts_line and "COLON" in accepted and earlier:
        return NO_COLON, place(earlier[-1].end_pos or 0)

    if "ELSE" in accepted and (not found or found[0] == '"'):
        return "This `if` has no `else`. To count something only sometimes, write `when` instead.", place(position)
    problem = f"`{shortened(found[0])}` cannot stand here." if found else ENDS_EARLY
    if found and found[0] == "=" and "==" in words:
        return f"{problem} To compare, write `is` or `==`.", place(position)
    if re.fullmatch(r"\d\.\d", text[max(position - 2, 0) : position + 1]):
        return "Numbers are whole numbers.", place(position - 1)
    # Among the many words that start a declaration, almost any word is a little like one.
    is_close = "DEFINE" not in accepted or intended_keyword(text[position : position + 100], words)
    if found and is_close and (hint := suggestion(found[0], filter(str.isalpha, words))) and found[0] not in words:
        return problem + hint, place(position)
    if found and starts_line and "_NL" in accepted:
        return f"{problem} The line is indented as if it continued the one above.", place(position)
    if "SOME" in accepted:
        return f"{problem} Expected a formula.", place(position)
    if "DEFINE" in accepted:
        return f"{problem} A declaration starts with a word such as `define`, `add` or `replace`.", place(position)
    if "PLUS" in accepted and "STAR" in accepted:  # After a formula, the operators would drown the rest.
        words = [word for word in words if word in (":", ")", "]", "else", "under", "at", "on", "to", "home", "has")]
    expected = [f"`{word}`" for word in words] + [phrase for name, phrase in _PHRASES.items() if name in accepted]
    return f"{problem} Expected {listing(expected, 'or') or 'something else'}.", place(position)


def _spellings(parser: InteractiveParser, accepted: set[str]) -> list[str]:
    terminals = parser.lexer_thread.lexer.lexer.root_lexer.terminals  # type: ignore[attr-defined]
    return sorted(t.pattern.value for t in terminals if t.name in accepted and isinstance(t.pattern, PatternStr))


def _unclosed_bracket(text: str, earlier: list[Token]) -> int | None:
    """Return the position of a bracket among these tokens that their line, with its continuation, does not close."""
    own = list(takewhile(lambda token: token.type not in LAYOUT_TOKENS, reversed(earlier)))
    if not any(token.type in ("LPAR", "LSQB") for token in own):
        return None
    start = text.rfind("\n", 0, own[-1].start_pos) + 1
    first, *others = text[start:].split("\n")

    def continues(line: str) -> bool:
        return not code_of(line) or depth_of(line) > depth_of(first) or line.lstrip().startswith((")", "]"))

    opened = []
    for found in _BRACKET_OR_TEXT.finditer("\n".join([first, *takewhile(continues, others)])):
        if found[0] in "([":
            opened.append(start + found.start())
        elif found[0] in ")]" and opened:
            opened.pop()
    return max((position for position in opened if position <= (own[0].start_pos or 0)), default=None)
