"""Edits from a file: a JSON list of them, or a table of new terms as people keep them."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from axiomlens.corpus.formats import tables
from axiomlens.corpus.formats.decoding import decode
from axiomlens.edit.schema import MAX_EDITS, Edit
from axiomlens.edit.values import CONTROL, one_line
from axiomlens.errors import AxiomlensError
from axiomlens.owl.formats.manchester.render import quote_name
from axiomlens.owl.names.roles import Scope
from axiomlens.owl.names.words import fold

MAX_BYTES = 16 << 20
MAX_ROWS = 1000  # Terms in a table, values in one of its cells, or edits in a JSON file.

# What each column may be called, without case, spacing or a plural's s.
_COLUMN_NAMES = {
    "label": "label, preferred label, pref label, term label, new term, term name, name, term, concept, class",
    "parent": "parent id, parent, parent label, parent term, parent class, superclass, subclass of, is a, broader",
    "definition": "definition, def, text definition, textual definition, description",
    "references": "reference, definition reference, definition xref, def xref, definition source, source, citation",
    "id": "id, term id, identifier, iri, curie",
    "exact": "synonym, exact synonym, alt label, alternative label, alternative term",
    "narrow": "narrow synonym",
    "broad": "broad synonym",
    "related": "related synonym",
    "xref": "xref, dbxref, cross reference",
    "comment": "comment",
    "subset": "subset",
}
_COLUMNS = {key: list(map(tables.field_name, names.split(","))) for key, names in _COLUMN_NAMES.items()}
_SEPARATORS = re.compile(r"[|;\n]")
_COMMA = re.compile(r",\s*(?=[A-Za-z][\w.]*:\S)")  # Before an id, so not within a citation.
_LABEL_AND_ID = re.compile(r"(?:.*\s)?[(\[]([A-Za-z]\w*:\S+)[)\]]|([A-Za-z]\w*:\S+)\s+[!(].*")
# The cells of a ROBOT template's second header, or of the rule under a Markdown table's header.
_SECOND_HEADER = re.compile(r"ID|LABEL|(A|AL|AI|SC|EC) .*|:?-+:?")
_CODE_FENCE = re.compile(r"\A\s*```\w*|^```\s*\Z", re.MULTILINE)  # Around a text that was copied from a chat.


def read_edits(name: str, data: bytes) -> tuple[list[Edit], list[str]]:
    """With notes on how the file was read. `name` is for messages, and its ending may say that it is JSON."""
    if len(data) > MAX_BYTES:
        raise AxiomlensError(f"{name} is larger than the limit of {MAX_BYTES >> 20} MiB. Split it.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise AxiomlensError(f"{name} is a spreadsheet in its own format. Save it as CSV or TSV.")
    text = _CODE_FENCE.sub("", decode(data))
    try:
        if Path(name).suffix.lower() in (".json", ".jsonl") or text.lstrip().startswith(("[", "{")):
            return _from_json(text), []
        return _from_table(text)
    except AxiomlensError as error:
        raise AxiomlensError(f"{name}: {str(error).rstrip('.')}.") from error


def _from_json(text: str) -> list[Edit]:
    """A list of edits, an object that has one as `edits`, or one edit on each line."""
    found: list[Any] = []
    for value in tables.json_values(text):
        listed = value.get("edits", [value]) if isinstance(value, dict) else value
        found += listed if isinstance(listed, list) else [listed]
    _check_count(len(found), "edits")
    return [_edit(f"edit {number}", each) for number, each in enumerate(found, 1)]


def _from_table(text: str) -> tuple[list[Edit], list[str]]:
    header, rows = tables.split_header(tables.read_rows(text), _COLUMNS["label"])
    if not header:
        raise AxiomlensError(
            "no column is named `label`. The others may be parent, definition, synonyms, references"
        )
    names = [tables.field_name(re.sub(r"\([^()]*\)", "", cell)) for cell in header]  # As in "Parent (id)".
    columns = {
        key: [at for name in known for at, each in enumerate(names) if each == name]
        for key, known in _COLUMNS.items()
    }
    for key in ("label", "definition", "id"):
        del columns[key][1:]
    if len({names[at] for at in columns["parent"]}) > 1:  # The same parent by its id and by its label.
        columns["parent"] = [at for at in columns["parent"] if names[at] == names[columns["parent"][0]]]
    used = {at for places in columns.values() for at in places}
    unused = [cell for at, cell in enumerate(header) if cell and at not in used]
    if rows and all(_SECOND_HEADER.fullmatch(cell) for cell in rows[0] if cell):
        rows = rows[1:]
    _check_count(len(rows), "terms")
    terms = [{key: [row[at] for at in places if row[at]] for key, places in columns.items()} for row in rows]
    width = max(at for at, cell in enumerate(header, 1) if cell)
    for number, (row, term) in enumerate(zip(rows, terms, strict=True), 1):
        if any(row[width:]):
            raise AxiomlensError(
                f"row {number} below the header has more cells than the header. "
                "Put a text that holds the separator in quotes, or name the last column"
            )
        if not term["label"]:
            raise AxiomlensError(f"row {number} below the header has no label")
        if found := CONTROL.search(" ".join(row)):
            raise AxiomlensError(
                f"row {number} below the header holds the control character {found[0]!r}. Delete it"
            )
    edits = list(
        islice((edit for term in _parents_first(terms) for edit in _term_edits(term)), MAX_EDITS + 1)
    )
    if len(edits) > MAX_EDITS:
        raise AxiomlensError(f"it holds more than {MAX_EDITS:,} terms and values in all. Split it")
    return edits, [f"These columns were not read: {', '.join(unused)}."] * bool(unused)


def _parents_first(terms: list[dict[str, list[str]]]) -> list[dict[str, list[str]]]:
    """In the table's order, except that a term comes after the rows that are its parents."""
    rows = {fold(name): at for at, term in enumerate(terms) for name in [*term["label"], *term["id"]]}
    placed: dict[int, None] = {}
    for first in range(len(terms)):
        path = {first: None}
        while path:
            at = next(reversed(path))
            above = (rows.get(fold(name), at) for name in _parents(terms[at]))
            if (parent := next((each for each in above if each != at and each not in placed), None)) is None:
                placed[at] = path.pop(at)
            elif parent in path:
                raise AxiomlensError(
                    f"{terms[at]['label'][0]!r} and {terms[parent]['label'][0]!r} are each below the other"
                )
            else:
                path[parent] = None
    return [terms[at] for at in placed]


def _term_edits(term: dict[str, list[str]]) -> Iterator[Edit]:
    label, parents = one_line(term["label"][0]), _parents(term)
    place = f"the row of {label!r}"
    cells = {"target": parents, "text": term["definition"], "id": term["id"]}
    fields = {name: found[0] for name, found in cells.items() if found}
    xrefs = _ids(term["references"]) or None
    yield _edit(place, {"action": "create", "concept": label, "xrefs": xrefs, **fields})
    for parent in parents[1:]:
        above = parent if ":" in parent and " " not in parent else quote_name(parent)  # An id, or a label.
        yield _edit(place, {"action": "add", "text": f"{quote_name(label)} SubClassOf {above}"})
    for scope in get_args(Scope):
        for text in _items(term[scope]):
            yield _edit(place, {"action": "synonym", "concept": label, "text": text, "scope": scope})
    annotations = {"xref": _ids(term["xref"]), "subset": _items(term["subset"]), "comment": term["comment"]}
    for prop, texts in annotations.items():
        for text in texts:
            yield _edit(place, {"action": "annotate", "concept": label, "property": prop, "text": text})


def _parents(term: dict[str, list[str]]) -> list[str]:
    """A cell such as `pot (EX:0000002)` or `EX:0000002 ! pot` stands for its id."""
    found = ((name, _LABEL_AND_ID.fullmatch(name)) for name in _items(term["parent"]))
    return [(both[1] or both[2]) if both else name for name, both in found]


def _items(cells: list[str]) -> list[str]:
    """A comma separates nothing, since names such as "1,2-diol" and "cancer, type 2" hold one."""
    parts = [part for cell in cells for part in _SEPARATORS.split(cell)]
    if len(parts) > MAX_ROWS:
        raise AxiomlensError(f"a cell lists {len(parts):,} values, and the limit is {MAX_ROWS:,}")
    return list(dict.fromkeys(filter(None, map(one_line, parts))))


def _ids(cells: list[str]) -> list[str]:
    items = _items([cell.strip("[]") for cell in cells])
    return [part.strip() for item in items for part in _COMMA.split(item) if part.strip()]


def _edit(place: str, fields: object) -> Edit:
    try:
        return Edit.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        field = f"`{fault['loc'][0]}`: " if fault["loc"] else ""
        raise AxiomlensError(f"{place}: {field}{fault['msg'].removeprefix('Value error, ')}") from error


def _check_count(count: int, what: str) -> None:
    if not count:
        raise AxiomlensError(f"it lists no {what}")
    if count > MAX_ROWS:
        raise AxiomlensError(f"it lists {count:,} {what}, and one change takes {MAX_ROWS:,}. Split it")
