"""A term list in JSON."""

from typing import Any

from axiomlens.corpus.formats import tables
from axiomlens.corpus.termlists.fields import COUNTS, TERMS, Entry, count_in
from axiomlens.errors import AxiomlensError


def json_entries(text: str) -> list[Entry]:
    values = tables.json_values(text)
    return [_json_entry(entry) for entry in (_entries(values[0]) if len(values) == 1 else values) if entry]


def _entries(value: Any) -> list[Any]:
    """The entries of a JSON term list. An object may wrap the list, be one entry, or have the terms as keys."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    inner = list(value.values())
    named = tables.first_of(TERMS, list(value))
    if named is not None and isinstance(inner[named], list | dict):
        return _entries(inner[named])
    if len(inner) == 1 and isinstance(inner[0], list | dict):
        return _entries(inner[0])
    if isinstance(value.get("term"), str):
        return [value]
    lists = [each for each in inner if isinstance(each, list)]
    return lists[0] if len(lists) == 1 else [list(pair) for pair in value.items()]


def _json_entry(entry: Any) -> Entry:
    if isinstance(entry, dict) and (name := tables.first_of(TERMS, list(entry))) is not None:
        values, count = list(entry.values()), tables.first_of(COUNTS, list(entry))
        entry = [values[name] or "", None if count is None else values[count]]
    match entry:
        case str():
            return entry, None
        case [str() as term, *rest]:
            return term, count_in(str(rest[0])) if rest else None
    raise AxiomlensError(f"{str(entry)[:60]} has no `term`, `name` or `label`")
