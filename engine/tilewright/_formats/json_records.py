"""Cuts JSON into records: objects one after another, or in arrays. After a broken one it finds the next."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from tilewright._errors import RecordError, shortened
from tilewright._formats.cursor import LARGEST_RECORD, TOO_LONG, Cursor, Found

DEEPEST_NESTING = 100
_TOO_DEEP = f"A record is nested at most {DEEPEST_NESTING} levels deep, and this one is deeper."
_LONG_NUMBER = "This record holds a number with thousands of digits. Put it in quotes."
# Files that were joined have byte-order marks, or DOS's end mark, in their middle.
_BLANK = "[ \t\n\x1a\ufeff]+|\xef\xbb\xbf"
GAP = re.compile(f"(?:{_BLANK})++")
_GAP_IN_ARRAY = re.compile(f"(?:{_BLANK}|,)++")
_ARRAY = re.compile(r"\[\s*+([{\]]|\Z)")
_RECORD = r'(?=\{\s*+"(?:format|id|rules|players|moves|setup|ended_early|engine|meta|seed|totals)"\s*+:)'
# A line that is indented, or starts with a quote or a closing mark, goes on with the record before it.
_NEXT_LINE = rf'\n(?=[^\s"}}\],])|\n[ \t]*+(?={_RECORD}|\{{\n)'
_NEXT = re.compile(_NEXT_LINE)
_NEXT_IN_ARRAY = re.compile(rf"{_NEXT_LINE}|, ?{_RECORD}")
_LONGEST_WORD = 12  # an error this near the window's end may be a word or an escape that is cut in two


def json_records(name: str, text: Cursor) -> Iterator[Found]:
    """Up to the first line that is no JSON."""
    in_array, is_broken = False, False
    while first := text.pass_over(_GAP_IN_ARRAY if in_array else GAP):
        line = text.line
        if first == "{" and not in_array and (end := _end_of_lone_object(text)):
            yield Found(name, line, text.take(end))
        elif first == "[" and _opens_array(text):
            text.move_to(text.at + 1)
            in_array, is_broken = True, False
        elif first == "]" and in_array:
            text.move_to(text.at + 1)
            in_array = False
        elif in_array or first in "{[":
            found = _value(name, text, _NEXT_IN_ARRAY if in_array else _NEXT)
            is_broken = is_broken or bool(found.problem)
            yield found
            if not in_array and text.window.startswith(",", text.at):
                text.move_to(text.at + 1)
        else:
            return
    if in_array and not is_broken and not text.failure:
        yield Found(name, text.line - (text.column == 1), "", "The array has no closing `]`. Is the file cut short?")


def _end_of_lone_object(text: Cursor) -> int:
    """JSON Lines is cut without parsing it, which is left to the workers."""
    window, start = text.window, text.at
    end = len(window) - 1
    if window.endswith("}\n") and window.find("\n", start) == end and end - start <= LARGEST_RECORD:
        objects = window.count("{", start)
        if objects == 1 or (objects == window.count("}", start) and not re.search(r"\}[ ,]*\{", window)):
            return end
    return 0


def _opens_array(text: Cursor) -> bool:
    while (found := _ARRAY.match(text.window, text.at)) and not found[1] and text.grow():
        pass
    return found is not None


def _value(name: str, text: Cursor, next_record: re.Pattern[str]) -> Found:
    line = text.line
    while True:
        try:
            _, end = _SCANNER.raw_decode(text.window, text.at)
            if end - text.at <= LARGEST_RECORD:
                return Found(name, line, text.take(end))
            problem = TOO_LONG
        except json.JSONDecodeError as error:
            may_go_on = error.msg.startswith("Unterminated") or (
                len(text.window) - error.pos < _LONGEST_WORD and "\n" not in text.window[error.pos :]
            )
            if may_go_on and text.grow():
                continue
            if may_go_on and len(text.window) - text.at > LARGEST_RECORD:
                problem = TOO_LONG
            elif may_go_on or _NEXT.search(text.window, text.at, error.pos + _LONGEST_WORD):
                problem = _not_json(error, text.place_of(error.pos), "Is it cut short?")
            else:
                problem = _not_json(error, text.place_of(error.pos))
        except RecursionError:
            problem = _TOO_DEEP
        except ValueError:
            problem = _LONG_NUMBER
        text.move_to(text.at + 1)
        text.skip_to(next_record)
        return Found(name, line, "", problem)


def _not_json(error: json.JSONDecodeError, place: str, advice: str = "A record is one JSON object.") -> str:
    what = error.msg.removesuffix(" at").removesuffix(" starting").lower()
    return f"This is not valid JSON: {what} at {place}. {advice}"


def parse_json(found: Found) -> Any:
    try:
        value = _DECODER.decode(found.text)
    except json.JSONDecodeError as error:
        raise RecordError(_not_json(error, f"line {found.line + error.lineno - 1}, column {error.colno}")) from None
    except RecursionError:
        raise RecordError(_TOO_DEEP) from None
    except ValueError:
        raise RecordError(_LONG_NUMBER) from None
    if found.text.count("[") + found.text.count("{") > DEEPEST_NESTING and _is_too_deep(value):
        raise RecordError(_TOO_DEEP)
    return value


def _is_too_deep(value: object) -> bool:
    level: list[Any] = [value]
    for _ in range(DEEPEST_NESTING):
        inside = (one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list))
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
    return bool(level)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs) and ("moves" in result or "players" in result):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise RecordError(f"The key `{shortened(key, 40)}` stands twice. Keep one.")
            seen.add(key)
    return result


def _number(text: str) -> int | float:
    """Some programs write every number with a point, and JSON Schema counts `2.0` as whole."""
    return int(text[:-2]) if text.endswith(".0") else float(text)


_SCANNER = json.JSONDecoder()
_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_number)
