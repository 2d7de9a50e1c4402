"""Lists of nodes as columns of plain data, which are rebuilt several times faster than any syntax is parsed.

Every loop over nodes here runs in C. Only the model's own types can come out, so no file can run code.
"""

from array import array
from collections.abc import Sequence
from itertools import chain, count, groupby, islice, repeat
from operator import attrgetter
from typing import Any

from axiomlens.owl import model as m

# The place of each value among the distinct ones, and those by type: the name and the content.
Column = tuple[bytes, list[tuple[str, Any]]]

_NODES = {name: kind for name, kind in vars(m).items() if isinstance(kind, type) and issubclass(kind, m.Node)}
_COLLECTIONS = {"frozenset": frozenset, "tuple": tuple}


def pack(values: Sequence[Any]) -> Column:
    distinct = sorted(dict.fromkeys(values), key=attrgetter("__class__.__name__"))
    places = dict(zip(distinct, count()))
    groups = []
    for kind, members in groupby(distinct, type):
        content: Any = list(members)
        if issubclass(kind, m.Node):
            content = [pack(list(map(attrgetter(field), content))) for field in kind.__struct_fields__]
        elif kind.__name__ in _COLLECTIONS:
            content = list(map(len, content)), pack(list(chain.from_iterable(content)))
        groups.append((kind.__name__, content))
    return array("I", map(places.__getitem__, values)).tobytes(), groups


def unpack(column: Column, shared: dict[Any, Any]) -> list[Any]:
    """`shared` collects the entities, so that each is one object as it is after parsing."""
    places, groups = column
    distinct: list[Any] = []
    for name, content in groups:
        if kind := _NODES.get(name):
            content = list(map(kind, *(unpack(field, shared) for field in content)))
            if issubclass(kind, m.Entity):
                content = map(shared.setdefault, content, content)
        elif collection := _COLLECTIONS.get(name):
            sizes, members = content
            content = map(collection, map(islice, repeat(iter(unpack(members, shared))), sizes))
        distinct += content
    return list(map(distinct.__getitem__, array("I", places)))
