"""Builds the typed syntax tree from Lark's parse tree."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from lark import Token, Tree

from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.constructors import CONSTRUCTORS, FLAGS, LEAVES, SEQUENCES
from tilewright._compiler.syntax.fingerprint import LEFT_OUT, fingerprint
from tilewright._compiler.syntax.keywords import STATEMENT_WORDS, intended_keyword
from tilewright._compiler.syntax.layout import LAYOUT_TOKENS, TOO_DEEP
from tilewright._compiler.syntax.source import Source, code_of, margin_of
from tilewright._compiler.syntax.span import Span
from tilewright._errors import mistake
from tilewright._program.types import LARGEST_NUMBER

MAX_DEPTH = 60


class TreeBuilder:
    """One walk over the parse tree makes the nodes and their fingerprints, and applies the limits."""

    def __init__(self, source: Source, tokens: Sequence[Token]) -> None:
        self.source = source
        self.line_offset = source.first.line - 1 - source.padding
        self.lines: list[tree.Line] = []  # Inner lines come before those around them.
        # For Lark a line ends where the next one starts. A span ends with its last word instead.
        self.last_word_before: dict[int | None, Token] = {}
        last_words: dict[int, Token] = {}
        word = None
        for token in tokens:
            if token.type not in LAYOUT_TOKENS:
                word = last_words[token.line or 1] = token
            elif word is not None:
                self.last_word_before[token.end_pos] = word
        # This maps a line to the column after its last word.
        self.code_ends = {
            line + self.line_offset: source.column(line, last.end_column) for line, last in last_words.items()
        }

    def build(self, item: Tree[Token] | Token | None, depth: int = 0) -> tuple[object, str]:
        """Return what an item of the parse tree becomes, and its fingerprint."""
        if item is None:
            return None, LEFT_OUT
        if isinstance(item, Token):
            return self.leaf(item)
        if depth > MAX_DEPTH:
            raise mistake(TOO_DEEP, self.span(item).start)
        children, fingerprints = [], []
        for child in item.children:
            built, child_fingerprint = self.build(child, depth + 1)
            children.append(built)
            fingerprints.append(child_fingerprint)
        rule = str(item.data)
        text = self.on_one_line(item) if rule == "tile_part" else ""
        own_fingerprint = fingerprint(rule, text, fingerprints)
        if rule in SEQUENCES:
            return tuple(children), own_fingerprint
        if rule in FLAGS:
            return True, own_fingerprint
        node = CONSTRUCTORS[rule](self.span(item), *children)
        if isinstance(node, tree.Line):
            if node.place.line - 1 in self.source.broken and node.place.column == len(margin_of(node.place.text)) + 1:
                node = self.broken_line(node)
            self.lines.append(node)
            if isinstance(node, tree.Declaration):
                node.fingerprint = own_fingerprint
            elif isinstance(node, tree.TilePart):
                node.text, node.fingerprint = text, own_fingerprint
        return node, own_fingerprint

    def broken_line(self, placeholder: tree.Line) -> tree.BrokenLine:
        """Return the node for the line that a placeholder was read for."""
        start, lines = placeholder.place, self.source.lines
        last = max(self.source.broken[start.line - 1] + 1, placeholder.span.end_line)
        span = Span(start, last, len(code_of(lines[last - 1])) + 1)
        text = "\n".join([*lines[start.line - 1 : last - 1], code_of(lines[last - 1])])[start.column - 1 :]
        variable, named = None, re.match(r"\w+[ \t]+(\w+)", text)
        if named and intended_keyword(text, STATEMENT_WORDS) in ("let", "choose"):
            variable = tree.Name(Span.of_text(replace(start, column=start.column + named.start(1)), named[1]), named[1])
        body = (line for line in placeholder.children() if isinstance(line, tree.Line) and line.place.line > start.line)
        return tree.BrokenLine(span, text, variable, tuple(body))

    def leaf(self, token: Token) -> tuple[tree.Word, str]:
        place, written = self.source.place(token.line, token.column), token.strip()
        if token.type == "INT" and (len(token) > 20 or int(token) > LARGEST_NUMBER):
            raise mistake(f"This number is too large. Numbers go up to {LARGEST_NUMBER}.", place)
        text = written[1:-1] if token.type == "STRING" else written
        return LEAVES.get(token.type, tree.Keyword)(Span.of_text(place, written), text), fingerprint(token.type, text)

    def span(self, item: Tree[Token]) -> Span:
        meta = item.meta
        if meta.empty:
            return Span.of_text(self.source.place(None, None), "")
        end = self.last_word_before.get(meta.end_pos, meta)
        start = self.source.place(meta.line, meta.column)
        return Span(start, (end.end_line or 1) + self.line_offset, self.source.column(end.end_line, end.end_column))

    def on_one_line(self, item: Tree[Token]) -> str:
        written = self.source.text[item.meta.start_pos : item.meta.end_pos]
        return " ".join(re.sub(r"#[^\n\"]*\n", "", written).split())
