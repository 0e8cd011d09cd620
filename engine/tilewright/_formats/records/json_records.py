"""Reads JSON records: objects one after another, or in arrays. After a broken one it finds the next."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from tilewright._errors import RecordError, shortened
from tilewright._formats.entries import Content, content_of, with_id
from tilewright._formats.records.cursor import LARGEST_RECORD, TOO_LONG, Cursor

# Files that were joined have byte-order marks, or DOS's end mark, in their middle.
GAP = re.compile("[ \t\n\x1a\ufeff]+")
_GAP_IN_ARRAY = re.compile("[ \t\n\x1a\ufeff,]+")
_ARRAY = re.compile(r"\[\s*+([{\]]|\Z)")
_RECORD = r'(?=\{\s*+"(?:format|id|rules|players|moves|setup|ended_early|engine|meta|seed|totals)"\s*+:)'
# A line that is indented, or starts with a quote or a closing mark, goes on with the record before it.
_NEXT_LINE = rf'\n(?=[^\s"}}\],])|\n[ \t]*+(?={_RECORD}|\{{\n)'
_NEXT = re.compile(_NEXT_LINE)
_NEXT_IN_ARRAY = re.compile(rf"{_NEXT_LINE}|, ?{_RECORD}")
_LONGEST_WORD = 12  # An error so near the window's end may be a word or an escape that is cut in two.


class BrokenJson(RecordError):
    """A text is not valid JSON, so it is not even known whether it was meant to be a record."""


def json_values(text: Cursor) -> Iterator[tuple[int, object]]:
    """Yield each value with its line, up to the first line that is no JSON. A broken value comes as BrokenJson."""
    in_array, is_broken = False, False
    while first := text.pass_over(_GAP_IN_ARRAY if in_array else GAP):
        if first == "[" and _opens_array(text):
            text.move_to(text.at + 1)
            in_array, is_broken = True, False
        elif first == "]" and in_array:
            text.move_to(text.at + 1)
            in_array = False
        elif in_array or first in "{[":
            line, value = text.line, _value(text, _NEXT_IN_ARRAY if in_array else _NEXT)
            is_broken = is_broken or isinstance(value, BrokenJson)
            yield line, value
            if not in_array and text.window.startswith(",", text.at):
                text.move_to(text.at + 1)
        else:
            return
    if in_array and not is_broken and not text.failure:
        yield text.line - (text.column == 1), BrokenJson("The array has no closing `]`. Is the file cut short?")


def content_of_json(value: object) -> Content:
    if isinstance(value, BrokenJson):
        return value
    if isinstance(value, _Repeating):
        return with_id(RecordError(f"The key `{shortened(value.repeated, 40)}` stands twice. Keep one."), value)
    return content_of(value)


def _opens_array(text: Cursor) -> bool:
    while (found := _ARRAY.match(text.window, text.at)) and not found[1] and text.grow():
        pass
    return found is not None


def _value(text: Cursor, next_record: re.Pattern[str]) -> object:
    while True:
        try:
            value, end = _DECODER.raw_decode(text.window, text.at)
            if end - text.at <= LARGEST_RECORD:
                text.move_to(end)
                return value
            problem = TOO_LONG
        except json.JSONDecodeError as error:
            may_go_on = error.msg.startswith("Unterminated") or (
                len(text.window) - error.pos < _LONGEST_WORD and "\n" not in text.window[error.pos :]
            )
            if may_go_on and text.grow():
                continue
            is_cut = may_go_on or _NEXT.search(text.window, text.at, error.pos + 1) or error.doc[error.pos] == "\n"
            what = error.msg.removesuffix(" at").removesuffix(" starting").lower()
            advice = "Is it cut short?" if is_cut else "A record is one JSON object."
            problem = f"This is not valid JSON: {what} at {text.place_of(error.pos)}. {advice}"
            if may_go_on and len(text.window) - text.at > LARGEST_RECORD:
                problem = TOO_LONG
        except RecursionError:
            problem = "This JSON is nested too deeply to be read."
        except ValueError:
            problem = "This record holds a number with thousands of digits. Put it in quotes."
        text.move_to(text.at + 1)
        text.skip_to(next_record)
        return BrokenJson(problem)


class _Repeating(dict[str, object]):
    """An object in which a key stands twice, so that one of its values would be lost."""

    repeated = ""


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(result := dict(pairs)) == len(pairs):
        return result
    marked = _Repeating()
    for key, value in pairs:
        marked.repeated = key if key in marked else marked.repeated
        marked[key] = value
    return marked


def _number(text: str) -> int | float:
    """Read `2.0` as a whole number, as JSON Schema does. Some programs write every number with a point."""
    return int(text[:-2]) if text.endswith(".0") else float(text)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number)
