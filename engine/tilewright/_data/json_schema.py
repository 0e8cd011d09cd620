"""Turns type hints into JSON Schema."""

from collections.abc import Callable, Iterable, Mapping
from types import NoneType, UnionType
from typing import ForwardRef, Literal, TypeAlias, TypeVar, Union, cast, get_args, get_origin, is_typeddict

from tilewright._data.annotations import (
    Examples,
    Extensible,
    Field,
    JsonValue,
    Limits,
    Loose,
    MergedBy,
    RequiredIf,
    RequiredUnless,
    TaggedBy,
    fields_of,
    unwrap,
)

Schema: TypeAlias = dict[str, JsonValue]
_Marker = TypeVar("_Marker")
_SIMPLE_TYPES: dict[object, str] = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


class SchemaGenerator:
    """Writes schemas. `address_of` gives the `$ref` of a type that is defined elsewhere, and None for any other."""

    def __init__(self, address_of: Callable[[object], str | None] = lambda _: None) -> None:
        self._address_of = address_of
        self._enclosing: dict[str, type] = {}  # A recursive type names itself by a string.

    def schema(self, hint: object) -> Schema:
        """Return the schema of a hint, which is a reference if the type is defined elsewhere."""
        return self._annotated(hint, may_refer=True)

    def definition(self, hint: object) -> Schema:
        """Return the schema that the references to a type point to."""
        return self._annotated(hint, may_refer=False)

    def _annotated(self, hint: object, may_refer: bool) -> Schema:
        bare, markers = unwrap(hint)
        if isinstance(bare, str | ForwardRef):
            bare = self._enclosing[bare if isinstance(bare, str) else bare.__forward_arg__]
        schema: Schema
        if loose := _first(Loose, markers):
            schema = _keys_only(bare, loose.also) if isinstance(bare, type) and is_typeddict(bare) else {}
        elif may_refer and (address := self._address_of(bare)):
            schema = {"$ref": address}
        elif tag := _first(TaggedBy, markers):
            schema = self._tagged_union(get_args(bare), tag.key)
        elif merged := _first(MergedBy, markers):
            schema = self._merged_union(get_args(bare), merged.key)
        elif _first(Extensible, markers):
            schema = {"type": "string", "examples": list(get_args(bare))}
        else:
            schema = self._bare(bare)
        for marker in markers:
            if isinstance(marker, str):
                schema["description"] = marker
            elif isinstance(marker, Limits):
                schema.update(marker.keywords)
            elif isinstance(marker, Examples):
                schema["examples"] = list(marker.values)
        return schema

    def _bare(self, hint: object) -> Schema:
        origin, arguments = get_origin(hint), get_args(hint)
        if hint is object:
            return {}
        if hint in _SIMPLE_TYPES:
            return {"type": _SIMPLE_TYPES[hint]}
        if isinstance(hint, type) and is_typeddict(hint):
            self._enclosing[hint.__name__] = hint
            description: Schema = {"description": hint.__doc__} if hint.__doc__ else {}
            return description | self._object(fields_of(hint))
        if origin is Literal:
            values: Schema = {"const": arguments[0]} if len(arguments) == 1 else {"enum": list(arguments)}
            return {"type": _SIMPLE_TYPES[type(arguments[0])], **values}
        if origin is list:
            return {"type": "array", **_unless_empty("items", self.schema(arguments[0]))}
        if origin is dict:
            return {"type": "object", **_unless_empty("additionalProperties", self.schema(arguments[1]))}
        if origin in (Union, UnionType):
            return _union([self.schema(member) for member in arguments])
        raise TypeError(f"There is no JSON Schema for {hint}.")

    def _object(self, fields: Mapping[str, Field]) -> Schema:
        required = [key for key, field in fields.items() if field.is_required]
        properties = {key: self.schema(field.hint) for key, field in fields.items()}
        schema: Schema = {"type": "object", **_unless_empty("required", required), "properties": properties}
        branches: dict[tuple[str, str], dict[str, dict[str, list[str]]]] = {}
        for key, field in fields.items():
            for marker in unwrap(field.hint)[1]:
                if isinstance(marker, RequiredIf | RequiredUnless):
                    branch = "then" if isinstance(marker, RequiredIf) else "else"
                    branches.setdefault(marker.condition, {}).setdefault(branch, {"required": []})["required"] += [key]
        conditions: list[Schema] = [{"if": _has_value(*condition), **keys} for condition, keys in branches.items()]
        return schema | _unless_empty("allOf", conditions)

    def _tagged_union(self, members: Iterable[type], key: str) -> Schema:
        """A value with an unknown tag needs only the keys that all members share."""
        by_tag = {get_args(fields_of(member)[key].hint)[0]: member for member in members}
        first, *others = map(fields_of, by_tag.values())
        shared = {name: field for name, field in first.items() if all(other.get(name) == field for other in others)}
        properties = {name: self.schema(field.hint) for name, field in shared.items()}
        return {
            "type": "object",
            "required": [*(name for name, field in shared.items() if field.is_required), key],
            "properties": {**properties, key: {"type": "string", "examples": list(by_tag)}},
            "allOf": [{"if": _has_value(key, tag), "then": self.schema(member)} for tag, member in by_tag.items()],
        }

    def _merged_union(self, members: Iterable[type], key: str) -> Schema:
        """A key is required if all members require it, and it may have the type that any of them gives it."""
        all_fields = [fields_of(member) for member in members]
        required, properties = [], {}
        for name in dict.fromkeys(name for fields in all_fields for name in fields):
            variants = [fields[name] for fields in all_fields if name in fields]
            if len(variants) == len(all_fields) and all(field.is_required for field in variants):
                required.append(name)
            if name == key:
                tags = [tag for field in variants for tag in get_args(field.hint)]
                properties[name] = Schema(type="string", examples=tags)
            elif len({field.hint for field in variants}) == 1:
                properties[name] = self.schema(variants[0].hint)
            else:
                types = dict.fromkeys(unwrap(field.hint)[0] for field in variants)
                description = " ".join(field.description for field in variants)
                properties[name] = _union([self.schema(hint) for hint in types]) | {"description": description}
        return {"type": "object", "required": required, "properties": properties}


def _first(kind: type[_Marker], markers: Iterable[object]) -> _Marker | None:
    return next((marker for marker in markers if isinstance(marker, kind)), None)


def _unless_empty(keyword: str, value: JsonValue) -> Schema:
    return {keyword: value} if value else {}


def _has_value(key: str, value: str) -> Schema:
    return {"properties": {key: {"const": value}}}


def _keys_only(typed_dict: type, also_required: Iterable[str]) -> Schema:
    fields = fields_of(typed_dict)
    return {
        "type": "object",
        "required": [*(key for key, field in fields.items() if field.is_required), *also_required],
        "properties": {key: {"description": field.description} for key, field in fields.items()},
    }


def _union(members: list[Schema]) -> Schema:
    """Members of different JSON types become one schema, as validators explain that better than `anyOf`."""
    types = cast("list[str | None]", [member.get("type") for member in members])
    if None in types or len(set(types)) < len(types) or any(member.keys() & {"enum", "const"} for member in members):
        return {"anyOf": members}
    return {keyword: value for member in members for keyword, value in member.items()} | {"type": types}
