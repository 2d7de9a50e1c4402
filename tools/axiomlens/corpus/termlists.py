"""A user's own list of terms: text, CSV or JSON."""

import re
import zlib
from pathlib import Path
from typing import Any

from axiomlens.corpus.files import files_of
from axiomlens.corpus.formats import prose, suffix_of, tables
from axiomlens.corpus.formats.decoding import decode, unpacked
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
_BULLET = re.compile(r"(?:[-*•·]|\d+[.)])\s+")
_NUMBER = re.compile(r"[-+]?\d[\d.,' ]*%?")
_IDENTIFIER = re.compile(r"[A-Za-z]*[_:-]?\d+|\S+://\S+")
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[.,' ]\d{3})+|\d{1,15})(?:[.,]0{1,2})?")


def read_terms(given: str | Path) -> tuple[list[Term], list[str]]:
    """The terms, those in most documents first if the file says, and notes on how it was read."""
    path = access.readable(given)
    try:
        text = _text_of(path)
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


def _text_of(path: Path) -> str:
    files = [] if path.is_dir() else list(files_of(path, lambda *_: None))
    if len(files) != 1:
        raise AxiomlensError("it is not one ordinary file. A folder of texts goes in `corpus`")
    data = files[0].read()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise AxiomlensError("it is an Office file, so save it as CSV")
    try:
        return decode(unpacked(data))
    except (OSError, EOFError, zlib.error) as error:
        raise AxiomlensError("the gzip file is cut off or damaged") from error


def _from_json(text: str) -> list[tuple[str, int | None]]:
    entries = tables.json_values(text)
    if len(entries) == 1:
        value = entries[0]
        while (
            isinstance(value, dict)
            and len(value) == 1
            and isinstance(inner := next(iter(value.values())), dict)
        ):
            value = inner
        if (
            isinstance(value, dict)
            and tables.first_of(_TERMS, [k for k in value if type(value[k]) is str]) is None
        ):
            holds_terms = len(value) <= 2 or tables.first_of(_TERMS, list(value)) is not None
            entries = (holds_terms and tables.longest_list(value)) or [*map(list, value.items())]
        elif isinstance(value, list):
            entries = value
    return [_json_entry(entry) for entry in entries if entry]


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
    if suffix in (".csv", ".tsv") or _looks_like_a_table(lines):
        rows = tables.read_rows(text)
    else:
        rows = [[line[bullet.end() :] if (bullet := _BULLET.match(line)) else line] for line in lines]
    if len(rows) == 1:  # Typed on one line.
        rows = [[cell] for cell in (rows[0] if len(rows[0]) > 1 else re.split(r";|,(?!\d)", rows[0][0]))]
    header, rows = _split_header(rows)
    if not rows:
        return [], []
    columns = list(zip(*rows, strict=True))
    name, count = tables.first_of(_TERMS, header), tables.first_of(_COUNTS, header)
    notes = []
    if name is None:
        name = next((n for n, cells in enumerate(columns) if _holds_words(cells)), 0)
        if sum(map(_holds_words, columns)) > 1:
            notes.append(f"No column is named `term`, so terms were read from column {name + 1}.")
    return [(row[name], None if count is None else _count(row[count])) for row in rows], notes


def _looks_like_a_table(lines: list[str]) -> bool:
    """Commas alone don't tell, since terms hold them too."""
    split = (cells for line in lines[:1] if len(cells := re.split(r"[,;]", line)) > 1)
    return any("\t" in line for line in lines[:5]) or any(
        tables.first_of(_TERMS, c) is not None for c in split
    )


def _split_header(rows: list[tables.Row]) -> tuple[tables.Row, list[tables.Row]]:
    """`text` and `concept` are terms too, so only what comes first, or fills the first wide row, is a header."""
    wide = [n for n, row in enumerate(rows[:20]) if sum(map(bool, row)) > 1]
    if not wide:
        titled = (
            n
            for n, row in enumerate(rows[:4])
            if tables.first_of(_TERMS[: 1 if n else None], row) is not None
        )
        first = next(titled, None)
        return ([], rows) if first is None else (rows[first], rows[first + 1 :])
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
    whole = _WHOLE_NUMBER.fullmatch(" ".join(cell.split()))
    return int(re.sub(r"\D", "", whole[1])) if whole else None
