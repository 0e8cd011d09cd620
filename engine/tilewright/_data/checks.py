"""A quick check of a JSON object against a TypedDict, for the formats that are read by the thousand.

A JSON Schema validator takes longer than replaying the game does. This check is made from the same type as the schema.
"""

from collections.abc import Callable, Mapping
from types import UnionType
from typing import Literal, TypeAlias, Union, get_args, get_origin

from tilewright._data.annotations import fields_of, unwrap

_Check: TypeAlias = Callable[[object], bool]


class ObjectCheck:
    """Checks objects against a TypedDict whose fields hold texts, whole numbers, truth values and lists of these.

    It is stricter than JSON Schema in one way: 2.0 is not a whole number.
    """

    def __init__(self, typed_dict: type) -> None:
        self.fields = fields_of(typed_dict)
        self.required = [key for key, field in self.fields.items() if field.is_required]
        self._required = frozenset(self.required)
        self._checks = {key: _check_for(field.hint) for key, field in self.fields.items()}

    def accepts(self, value: Mapping[str, object]) -> bool:
        """Tell whether the object has all required keys, no unknown key, and a fitting value for each key."""
        checks = self._checks
        for key, item in value.items():
            if key not in checks or not checks[key](item):
                return False
        return value.keys() >= self._required

    def accepts_field(self, key: str, value: object) -> bool:
        """Tell whether a value fits one of the type's keys."""
        return self._checks[key](value)

    def first_wrong_item(self, key: str, items: list[object]) -> int | None:
        """Return the index of the first item that does not fit, or None if all do or the key takes no list."""
        for member in _members(self.fields[key].hint):
            if get_origin(member) is list:
                accepts = _check_for(member)
                return next((index for index, item in enumerate(items) if not accepts([item])), None)
        return None


def _members(hint: object) -> tuple[object, ...]:
    bare, markers = unwrap(hint)
    if not all(isinstance(marker, str) for marker in markers):
        raise TypeError(f"The quick check knows no markers, but {hint} has one.")
    return get_args(bare) if get_origin(bare) in (Union, UnionType) else (bare,)


def _check_for(hint: object) -> _Check:
    members = _members(hint)
    if object in members:
        return lambda _: True
    if get_origin(members[0]) is Literal:
        allowed = get_args(members[0])
        return lambda value: type(value) is type(allowed[0]) and value in allowed
    simple = frozenset(member for member in members if member in (str, int, bool))
    others = [member for member in members if member not in simple]
    if not others:
        return lambda value: type(value) in simple
    if others == [list[str]]:
        return lambda value: _are_texts(value) if type(value) is list else type(value) in simple
    if len(others) == 1 and get_origin(others[0]) is list:
        accepts_item = _check_for(get_args(others[0])[0])
        return lambda value: all(map(accepts_item, value)) if type(value) is list else type(value) in simple
    raise TypeError(f"The quick check does not know the type {hint}.")


def _are_texts(items: list[str]) -> bool:
    try:
        "".join(items)  # This is far quicker than asking each item for its type.
    except TypeError:
        return False
    return True
