"""Builds the typed syntax tree from Lark's parse tree."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lark import Token, Tree

from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.constructors import CONSTRUCTORS, FLAGS, LEAVES, SEQUENCES
from tilewright._compiler.syntax.fingerprint import LEFT_OUT, fingerprint
from tilewright._compiler.syntax.layout import LAYOUT_TOKENS, TOO_DEEP
from tilewright._compiler.syntax.span import Span
from tilewright._errors import Place, mistake
from tilewright._program.types import LARGEST_NUMBER

MAX_DEPTH = 60


@dataclass(frozen=True, slots=True)
class Source:
    """The text that Lark reads, and the lines of the file or the cell that it stands for."""

    text: str
    lines: Sequence[str]
    first: Place  # This is the place of `lines[0]`.
    padding: int = 0  # So many line ends were put before the text.

    def place(self, line: int | None, column: int | None) -> Place:
        """Turn a line and a column of Lark's into a place."""
        index = min(max((line or 1) - 1 - self.padding, 0), len(self.lines) - 1)
        return Place(self.first.file, self.first.line + index, column or 1, self.lines[index], self.first.cell)


class TreeBuilder:
    """One walk over the parse tree makes the nodes and their fingerprints, and applies the limits."""

    def __init__(self, source: Source, tokens: Sequence[Token]) -> None:
        self.source = source
        self.line_offset = source.first.line - 1 - source.padding
        self.lines: list[tree.Line] = []  # Inner lines come before those around them.
        # For Lark a line ends where the next one starts. A span ends with its last word instead.
        self.last_word_before: dict[int | None, Token] = {}
        self.code_ends: dict[int, int] = {}  # This maps a line to the column after its last word.
        word = None
        for token in tokens:
            if token.type not in LAYOUT_TOKENS:
                word = token
                self.code_ends[(token.line or 1) + self.line_offset] = token.end_column or 1
            elif word is not None:
                self.last_word_before[token.end_pos] = word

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
            self.lines.append(node)
            if isinstance(node, tree.Declaration):
                node.fingerprint = own_fingerprint
            elif isinstance(node, tree.TilePart):
                node.text, node.fingerprint = text, own_fingerprint
        return node, own_fingerprint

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
        return Span(start, (end.end_line or 1) + self.line_offset, end.end_column or 1)

    def on_one_line(self, item: Tree[Token]) -> str:
        written = self.source.text[item.meta.start_pos : item.meta.end_pos]
        return " ".join(re.sub(r"#[^\n\"]*\n", "", written).split())
