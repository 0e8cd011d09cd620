"""Says which node each rule of grammar/rules.lark becomes.

A constructor is called with the span of its rule and then the children, in the order of the grammar. A part in
[brackets] that was left out is None. Most classes list their fields in that order, and so are their own constructors.
"""

from __future__ import annotations

from collections.abc import Callable

from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.span import Span

# These rules only group their children, and become tuples.
SEQUENCES = frozenset(
    (
        *("declarations", "nested", "names", "paths", "path_list", "traits", "face", "tile_parts", "facts"),
        *("fields", "parts", "steps", "positions", "clauses", "suite", "arguments", "bindings", "one_binding"),
        *("example_lines", "texts", "numbers", "labels"),
    )
)
# These rules are keywords that are either there or not, and become True.
FLAGS = frozenset(("per_player", "of_figures", "rotating", "default"))


def _name(label: tree.Word) -> tree.Name:
    """A label is a name that may be written in double quotes."""
    return label if isinstance(label, tree.Name) else tree.Name(label.span, label.text)


def _names(labels: tuple[tree.Word, ...] | None) -> tuple[tree.Name, ...]:
    return tuple(map(_name, labels or ()))


def _joined(words: tuple[tree.Word, ...]) -> str:
    return " ".join(word.text for word in words)


def _keyword(span: Span, *words: tree.Word) -> tree.Keyword:
    return tree.Keyword(span, _joined(words))


def _words_after(name: tree.Name, words: tree.Words | None) -> tree.Words:
    """If no words follow a name, a message about them points at the name."""
    return words or tree.Words(Span.of_text(name.place, ""), ())


def _chance(
    span: Span, word: tree.Name, bindings: tuple[tree.Binding, ...], where: tree.Expression | None, body: tree.Block
) -> tree.Chance:
    generator = tree.Generator(bindings[0].span.through((where or bindings[-1]).span), bindings, where, None)
    return tree.Chance(span, word, generator, body)


_FILE: dict[str, Callable[..., object]] = {
    "file": tree.File,
    "game": tree.GameHeader,
    "variant": tree.VariantHeader,
    "library": tree.LibraryHeader,
    "description": tree.Description,
    "reading": tree.Reading,
    "language": tree.Language,
    "needs": tree.Needs,
    "uses": tree.Uses,
    "conflicts": tree.Conflicts,
    "include": tree.Include,
    "with": tree.With,
    "spelling": lambda span, name, *spellings: tree.Spelling(span, name, _names(spellings)),
    "heading": lambda span, column, *headings: tree.Heading(span, column, _names(headings)),
    "position_sheet": lambda span, *lines: tree.PositionSheet(span, lines),
    "sheet_line": lambda span, column, words, template: tree.SheetLine(span, column, _names(words), template),
    "position_columns": tree.PositionColumns,
    "path": lambda span, *labels: tree.Path(span, _names(labels)),
}

_THINGS: dict[str, Callable[..., object]] = {
    "parameter": tree.Parameter,
    "preset": tree.Preset,
    "signed": lambda span, minus, number: tree.Integer(span, str(-number.value if minus else number.value)),
    "between": tree.Between,
    "one_of": lambda span, *options: tree.OneOf(span, options),
    "board": lambda span, name, each, extent, rotate: tree.Board(span, name, bool(each), extent, bool(rotate)),
    "replace_board": tree.ReplaceBoard,
    "unbounded": tree.Unbounded,
    "bounds": tree.Bounds,
    "rim": lambda span, minus, size: tree.Coordinate(span, bool(minus), size),
    "zone": lambda span, name, figures, each, seen_by: tree.Zone(span, name, bool(figures), bool(each), seen_by),
    "segment": tree.Segment,
    "trait": lambda span, *words: tree.Trait(span, _joined(words)),
    "figure": lambda span, name, count, is_shared, facts: tree.Figure(span, name, count, is_shared, facts or ()),
    "ownership": lambda _, keyword: keyword.text == "shared",
    "kinds": lambda span, name, facts, names: tree.Kinds(span, name, facts or (), names),
    "categories": tree.Categories,
    "tile": lambda span, label, title, count, face: tree.Tile(span, _name(label), title, count, face),
    "mark": lambda span, name, words, borders, facts: tree.Mark(
        span, name, _words_after(name, words), borders, facts or ()
    ),
    "tile_part": tree.TilePart,
    "fact": lambda span, name, words: tree.Fact(span, name, _words_after(name, words)),
    "words": lambda span, *words: tree.Words(span, words) if words else None,
    "has": tree.Has,
    "shows": tree.Shows,
    "field": tree.Field,
    "type_of": tree.CompoundType,
}

_RULES: dict[str, Callable[..., object]] = {
    "parameters": lambda span, *items: tree.ParameterList(span, items),
    "parameter_name": tree.RuleParameter,
    "define": tree.Define,
    "function": tree.Function,
    "value": tree.Value,
    "test": tree.Test,
    "set": tree.Set,
    "part": tree.Part,
    "effect": tree.Effect,
    "event": tree.Event,
    "handler": tree.Handler,
    "flow": tree.Flow,
    "step": tree.Step,
    "position": tree.Position,
    "action": lambda span, name, steps, default, word, body: tree.Action(span, name, steps, bool(default), word, body),
    "written": lambda _, word: word,
    "add": tree.Add,
    "replace": tree.ReplaceFormula,
    "replace_effect": tree.ReplaceBlock,
    "drop": tree.Drop,
    "prefer": tree.Prefer,
    "order": tree.Order,
    "position_checks": lambda span, *lines: tree.PositionChecks(span, lines),
    "tie": tree.Tie,
    "out_of_turn": tree.OutOfTurn,
}

_STATEMENTS: dict[str, Callable[..., object]] = {
    "choose": tree.Choose,
    "choice": tree.Choice,
    "free_choice": lambda span, name, domain: tree.Choice(span, name, domain, None, is_free=True),
    "require": tree.Require,
    "price": tree.Price,
    "branch": tree.If,
    "for": tree.For,
    "together": tree.Together,
    "chance": _chance,
    "while": tree.While,
    "do": tree.Do,
    "assign": tree.Assign,
    "assigns": _keyword,
    "let": tree.Let,
    "insert": tree.Insert,
    "move": tree.Move,
    "put": tree.Put,
    "stand": tree.Stand,
    "send": tree.SendHome,
    "scores": tree.Scores,
    "pays": tree.Pays,
    "announce": lambda span, event, arguments: tree.Announce(span, event, arguments or ()),
    "run": lambda span, flow, arguments: tree.Run(span, flow, arguments or ()),
    "ask_chance": tree.Ask,
    "ask": tree.Ask,
    "go": tree.GoTo,
    "again": tree.Again,
    "end": tree.End,
}

_EXPRESSIONS: dict[str, Callable[..., object]] = {
    "when": tree.When,
    "mapping": tree.Comprehension,
    "suppose": tree.Suppose,
    "choice_of_two": tree.Conditional,
    "or": tree.Or,
    "and": tree.And,
    "not": tree.Not,
    "compare": tree.Comparison,
    "is_same": tree.IsSame,
    "is_in": tree.IsIn,
    "is_empty": tree.IsEmpty,
    "is_a": lambda span, subject, operator, label: tree.IsA(span, subject, operator, _name(label)),
    "exists": tree.Exists,
    "arithmetic": tree.Arithmetic,
    **dict.fromkeys(("compares", "is", "adds", "multiplies"), _keyword),
    "negative": lambda span, _minus, operand: tree.Negative(span, operand),
    "reduce": tree.Reduction,
    "pick": tree.Reduction,
    "reducer": lambda span, word, _of=None: tree.Keyword(span, word.text),
    "some": tree.Some,
    "nothing": tree.No,
    "every": tree.Every,
    "selection": lambda span, bindings, where, best: tree.Filter(span, tree.Generator(span, bindings, where, best)),
    "reached": tree.Reached,
    "member": lambda span, owner, name, arguments: tree.Member(span, owner, name, arguments or ()),
    "item": tree.Index,
    "name": lambda span, name, arguments: tree.Reference(span, name, arguments or ()),
    "number": lambda span, number: tree.NumberLiteral(span, number.value),
    "yes": lambda span: tree.TruthLiteral(span, True),
    "no": lambda span: tree.TruthLiteral(span, False),
    "none": tree.NoneLiteral,
    "all_kinds": tree.AllKinds,
    "list": lambda span, *items: tree.ListLiteral(span, items),
    "generator": tree.Generator,
    "binding": tree.Binding,
    "range": tree.Range,
    "best": lambda span, _with, extreme, key: tree.Best(span, extreme, key),
}

_EXAMPLES: dict[str, Callable[..., object]] = {
    "example": tree.Example,
    "players": tree.Players,
    "also": tree.WithRules,
    "setup": tree.Setup,
    "play": tree.Play,
    "finish": tree.Finish,
    "expect_scores": tree.ExpectScores,
    "expect_winners": tree.ExpectWinners,
    "expect_refusal": tree.ExpectRefusal,
    "expect_that": tree.ExpectThat,
}

CONSTRUCTORS = _FILE | _THINGS | _RULES | _STATEMENTS | _EXPRESSIONS | _EXAMPLES
# Any other token that the grammar keeps becomes a Keyword.
LEAVES: dict[str, type[tree.Word]] = {
    "NAME": tree.Name,
    "STRING": tree.String,
    "INT": tree.Integer,
    "TEXT": tree.RawText,
}
