"""A user's own list of terms: text, CSV or JSON."""

import re
from pathlib import Path
from typing import Any

from axiomlens.corpus.files import text_of_file
from axiomlens.corpus.formats import prose, suffix_of, tables
from axiomlens.corpus.term import Term
from axiomlens.errors import AxiomlensError
from axiomlens.runtime import access

# Names of columns and fields, each in order of preference.
_TERMS = (
    *(
        "term",
        "conceptname",
        "preferredterm",
        "termname",
        "preflabel",
        "preferredlabel",
        "concept",
        "keyword",
    ),
    *("phrase", "keyphrase", "word", "name", "label", "text"),
)
_COUNTS = (
    *("document", "occurrencesinpaper", "paper", "doc", "df", "documentfrequency", "documentcount"),
    *("count", "frequency", "freq", "occurrence"),
)
_LONGEST_TERM = 300
_FENCE = re.compile(r"^```\w*\s*$", re.M)  # Around a list that was copied from a chat.
_BULLET = re.compile(r"(?:[-*•·]|\d+[.)])\s+")
_NUMBER = re.compile(r"[-+]?\d[\d.,' ]*%?")
_IDENTIFIER = re.compile(r"[A-Za-z]*[_:-]?\d+|\S+://\S+")
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[.,' ]\d{3})+|\d{1,15})(?:[.,]0{1,2})?")


def read_terms(given: str | Path) -> tuple[list[Term], list[str]]:
    """The terms, those in most documents first if the file says, and notes on how it was read."""
    path = access.readable(given)
    try:
        text = _FENCE.sub("", text_of_file(path))
        is_json = suffix_of(path.name) in (".json", ".jsonl") or re.match(r'\s*(\{\s*"|\[\s*["{\[])', text)
        entries, notes = (_from_json(text), []) if is_json else _from_table(text, suffix_of(path.name))
        terms = [
            Term(name, (name,), count)
            for raw, count in entries
            if (name := " ".join(prose.tidy(raw).split()))
        ]
        if not terms:
            raise AxiomlensError("it holds no terms")
        if long := next((term.term for term in terms if len(term.term) > _LONGEST_TERM), None):
            raise AxiomlensError(f"{long[:40]!r}… is too long for a term. Running text goes in `corpus`")
    except AxiomlensError as error:
        raise AxiomlensError(
            f"{given} can't be read as a term list: {error}. Give a term a line, a CSV with a `term` column, "
            "or a JSON list."
        ) from error
    return sorted(terms, key=lambda term: -(term.documents or 0)), notes


def _from_json(text: str) -> list[tuple[str, int | None]]:
    values = tables.json_values(text)
    return [_json_entry(entry) for entry in (_entries(values[0]) if len(values) == 1 else values) if entry]


def _entries(value: Any) -> list[Any]:
    """An object may wrap the list, be one entry, or have the terms as its keys."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    inner = list(value.values())
    named = tables.first_of(_TERMS, list(value))
    if named is not None and isinstance(inner[named], list | dict):
        return _entries(inner[named])
    if len(inner) == 1 and isinstance(inner[0], list | dict):
        return _entries(inner[0])
    if isinstance(value.get("term"), str):
        return [value]
    lists = [each for each in inner if isinstance(each, list)]
    return lists[0] if len(lists) == 1 else [list(pair) for pair in value.items()]


def _json_entry(entry: Any) -> tuple[str, int | None]:
    if isinstance(entry, dict) and (name := tables.first_of(_TERMS, list(entry))) is not None:
        values, count = list(entry.values()), tables.first_of(_COUNTS, list(entry))
        entry = [values[name] or "", None if count is None else values[count]]
    match entry:
        case str():
            return entry, None
        case [str() as term, *rest]:
            return term, _count(str(rest[0])) if rest else None
    raise AxiomlensError(f"{str(entry)[:60]} has no `term`, `name` or `label`")


def _from_table(text: str, suffix: str) -> tuple[list[tuple[str, int | None]], list[str]]:
    lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
    is_table = suffix in (".csv", ".tsv") or _looks_like_a_table(lines)
    if is_table:
        rows = tables.read_rows(text)
    else:
        rows = [[line[bullet.end() :] if (bullet := _BULLET.match(line)) else line] for line in lines]
        rows = [row for row in rows if not row[0].endswith(":")]  # Headings.
    if len(rows) == 1 and tables.first_of(["term"], rows[0]) is None:  # Typed on one line.
        rows = [[cell] for cell in (rows[0] if len(rows[0]) > 1 else re.split(r";|,(?!\d)", rows[0][0]))]
    header, rows = _split_header(rows, is_table)
    if not rows:
        return [], []
    columns = list(zip(*rows, strict=True))
    name, count = tables.first_of(_TERMS, header), tables.first_of(_COUNTS, header)
    notes = []
    if name is None:
        name = next((n for n, cells in enumerate(columns) if _holds_words(cells)), 0)
        if sum(map(_holds_words, columns)) > 1:
            notes.append(f"No column is named `term`, so terms were read from column {name + 1}.")
    if count is not None and tables.field_name(rows[-1][name]) in ("total", "grandtotal"):
        rows.pop()
    return [(row[name], None if count is None else _count(row[count])) for row in rows], notes


def _looks_like_a_table(lines: list[str]) -> bool:
    """Commas alone don't tell, since terms hold them too."""
    split = (cells for line in lines[:1] if len(cells := re.split(r"[,;]", line)) > 1)
    return any("\t" in line for line in lines[:5]) or any(
        tables.first_of(_TERMS, c) is not None for c in split
    )


def _split_header(rows: list[tables.Row], is_table: bool) -> tuple[tables.Row, list[tables.Row]]:
    """`text` and `concept` are terms too, so in a plain list only `term` on the first line is a header."""
    wide = [n for n, row in enumerate(rows[:20]) if sum(map(bool, row)) > 1]
    if not wide:
        for number, row in enumerate(rows[: 4 if is_table else 1]):
            if tables.first_of(_TERMS if is_table and not number else ["term"], row) is not None:
                return row, rows[number + 1 :]
        return [], rows
    for number, row in enumerate(rows[: wide[0] + 4]):
        below = rows[number + 1 : number + 21]
        numeric = [n for n in range(len(row)) if below and all(_NUMBER.fullmatch(each[n]) for each in below)]
        if number in wide and not any(map(_NUMBER.fullmatch, row)):
            names = _TERMS if number == wide[0] else _TERMS[:2]
            if tables.first_of(names, row) is not None or any(row[n] for n in numeric):
                return row, [each for each in rows[number + 1 :] if each != row]
    return [], rows


def _holds_words(cells: tuple[str, ...]) -> bool:
    words = [cell for cell in cells if cell and not (_NUMBER.fullmatch(cell) or _IDENTIFIER.fullmatch(cell))]
    return 2 * len(words) > len(cells)


def _count(cell: str) -> int | None:
    """Counts are whole, so a separator before three digits groups thousands."""
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?\d\d?", cell):
        return round(float(cell))
    whole = _WHOLE_NUMBER.fullmatch(" ".join(cell.split()))
    return int(re.sub(r"\D", "", whole[1])) if whole else None
