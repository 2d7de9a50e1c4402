"""Lists of nodes as columns of plain data, which are rebuilt several times faster than any syntax is parsed.

Only the model's own types can come out, so no file can run code.
"""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count, groupby, islice, repeat
from operator import attrgetter
from typing import Any

from axiomlens.owl import model as m

# A column is a pair. The second part holds the distinct values, as a type's name and its values for each type.
# The first gives each value's index among those, and is empty if the values are distinct and of one type.
Column = tuple[bytes, list[tuple[str, Any]]]

_NODES = {name: kind for name, kind in vars(m).items() if isinstance(kind, type) and issubclass(kind, m.Node)}
_COLLECTIONS = {"frozenset": frozenset, "tuple": tuple}


def pack(values: Sequence[Any]) -> Column:
    by_type: dict[type, list[Any]] = defaultdict(list)
    for kind, run in groupby(dict.fromkeys(values), type):
        by_type[kind] += run
    groups = []
    content: Any
    for kind, content in by_type.items():
        if issubclass(kind, m.Node):
            content = [pack(list(map(attrgetter(field), content))) for field in kind.__struct_fields__]
        elif kind.__name__ in _COLLECTIONS:
            content = list(map(len, content)), pack(list(chain.from_iterable(content)))
        groups.append((kind.__name__, content))
    if len(by_type) == 1 and len(values) == len(*by_type.values()):
        return b"", groups
    places = dict(zip(chain.from_iterable(by_type.values()), count()))
    return array("I", map(places.__getitem__, values)).tobytes(), groups


def unpack(column: Column) -> list[Any]:
    return _unpack(column, {})


def _unpack(column: Column, shared: dict[Any, Any]) -> list[Any]:
    """The values of a column. `shared` collects the entities, so that each is one object, as after parsing."""
    places, groups = column
    distinct: list[Any] = []
    for name, content in groups:
        if kind := _NODES.get(name):
            content = list(map(kind, *(_unpack(field, shared) for field in content)))
            if issubclass(kind, m.Entity):
                content = map(shared.setdefault, content, content)
        elif collection := _COLLECTIONS.get(name):
            sizes, members = content
            content = map(collection, map(islice, repeat(iter(_unpack(members, shared))), sizes))
        distinct += content
    return list(map(distinct.__getitem__, array("I", places))) if places else distinct
