"""What a field's annotation can say besides its type.

A field is written `Annotated[TYPE, "Its description.", MARKER, ...]`, with the markers of this module.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, NotRequired, Required, TypeAlias, get_args, get_origin


class Limits:
    """Bounds for a number, for the length of a text, or for the length of a list."""

    def __init__(
        self,
        *,
        minimum: int | None = None,
        maximum: int | None = None,
        max_length: int | None = None,
        min_items: int | None = None,
        max_items: int | None = None,
    ) -> None:
        bounds = {"minimum": minimum, "maximum": maximum, "maxLength": max_length}
        bounds |= {"minItems": min_items, "maxItems": max_items}
        self.keywords = {keyword: bound for keyword, bound in bounds.items() if bound is not None}


class Examples:
    """Values that the documentation shows for a field."""

    def __init__(self, *values: str) -> None:
        self.values = values


class Extensible:
    """Later releases may add values to this `Literal`, so the schema lists the present ones only as examples."""


class Loose:
    """The schema does not constrain this value. Of a TypedDict it demands only the required keys, and `also`."""

    def __init__(self, *also: str) -> None:
        self.also = also


class TaggedBy:
    """The members of this union are told apart by one key. Later releases may add members."""

    def __init__(self, key: str) -> None:
        self.key = key


class MergedBy:
    """This union is like one with `TaggedBy`, but its schema is a single object that has the keys of all members."""

    def __init__(self, key: str) -> None:
        self.key = key


class RequiredIf:
    """This key must be present if another key has a certain value."""

    def __init__(self, key: str, value: str) -> None:
        self.condition = key, value


class RequiredUnless:
    """This key must be present unless another key has a certain value."""

    def __init__(self, key: str, value: str) -> None:
        self.condition = key, value


JsonValue: TypeAlias = Annotated[
    bool | int | float | str | Sequence["JsonValue"] | Mapping[str, "JsonValue"] | None, Loose()
]
# A JSON object that comes from outside the engine and has not been checked yet. No other type holds `Any`.
ForeignJson: TypeAlias = Mapping[str, Any]


class Field(NamedTuple):
    """One key of a TypedDict. The hint still has its description and markers."""

    hint: object
    is_required: bool

    @property
    def description(self) -> str:
        """The field's description, or an empty text if it has none."""
        return next((marker for marker in reversed(unwrap(self.hint)[1]) if isinstance(marker, str)), "")


def fields_of(typed_dict: type) -> dict[str, Field]:
    """Return the fields of a TypedDict by their keys, in the order of their declaration."""
    required: frozenset[str] = vars(typed_dict)["__required_keys__"]
    qualifiers: tuple[object, ...] = (Required, NotRequired)
    return {
        key: Field(get_args(hint)[0] if get_origin(hint) in qualifiers else hint, key in required)
        for key, hint in typed_dict.__annotations__.items()
    }


def unwrap(hint: object) -> tuple[object, tuple[object, ...]]:
    """Split a hint into its bare type and whatever `Annotated` adds to it."""
    if get_origin(hint) is not Annotated:
        return hint, ()
    bare, *markers = get_args(hint)
    return bare, tuple(markers)
