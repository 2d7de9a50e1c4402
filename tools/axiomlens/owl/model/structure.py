"""What each field of a node may hold, read from the model's own annotations so that no syntax repeats them."""

from functools import cache
from typing import NamedTuple, get_args, get_origin, get_type_hints


class FieldType(NamedTuple):
    options: frozenset[type]
    collection: type | None = None  # `frozenset` or `tuple`, if the field holds any number of the options.


@cache
def field_types(kind: type) -> list[FieldType]:
    fields = []
    for hint in get_type_hints(kind).values():
        collection = get_origin(hint) if get_origin(hint) in (frozenset, tuple) else None
        member = get_args(hint)[0] if collection else hint
        fields.append(FieldType(frozenset(get_args(member) or [member]), collection))
    return fields
