"""Files that hold a document in each record: JSON Lines, JSON and CSV of abstracts."""

import html
import re
from collections.abc import Sequence
from typing import Any

from axiomlens.corpus.formats import prose, tables
from axiomlens.corpus.formats.decoding import decode
from axiomlens.errors import AxiomlensError

# As exports of Scopus, Web of Science, Zotero, PubMed and Europe PMC name them.
_ABSTRACTS = ("abstract", "abstracttext", "abstractnote", "paperabstract", "ab", "summary")
_BODIES = ("fulltext", "text", "body", "bodytext", "content")
_TITLES = ("title", "articletitle", "documenttitle", "ti")
_IDS = ("doi", "pmid", "id")
_PROSE_WORDS = 4  # On average, in a column of running text.
_NOTHING = re.compile(r"\[?(no abstract( available)?|n/?a|null|none|nan|-)\.?\]?", re.I)
_TAG = re.compile(r"</?(?:jats:[\w-]+|[bip]|em|sub|sup|inf|strong|h\d|br)(?: [^<>]*)?/?>")


def table_documents(data: bytes) -> list[tuple[str, str]]:
    return _documents(*tables.split_header(tables.read_rows(decode(data)), _ABSTRACTS + _BODIES + _TITLES))


def json_documents(data: bytes) -> list[tuple[str, str]]:
    records = tables.json_values(decode(data))
    if len(records) == 1 and tables.first_of(_ABSTRACTS + _BODIES, list(_fields(records[0]))) is None:
        records = tables.longest_list(records[0]) or records
    fields = list(map(_fields, records))
    header = list(dict.fromkeys(name for record in fields for name in record))[:200]
    return _documents(header, [[record.get(name, "") for name in header] for record in fields])


def _fields(record: Any) -> dict[str, str]:
    """A record's text fields, and those of the objects directly inside it."""
    if not isinstance(record, dict):
        return {"text": record} if isinstance(record, str) else {}
    inner = [pair for value in record.values() if isinstance(value, dict) for pair in value.items()]
    return {
        tables.field_name(name): text for name, value in (*inner, *record.items()) if (text := _text(value))
    }


def _text(value: Any) -> str:
    if isinstance(value, list):
        parts = (part.get("text") if isinstance(part, dict) else part for part in value)
        return "\n".join(part for part in parts if isinstance(part, str))
    return str(value) if isinstance(value, str | int) else ""


def _documents(header: Sequence[str], rows: list[tables.Row]) -> list[tuple[str, str]]:
    if not rows:
        return []
    words = [_mean_words(column) for column in zip(*rows[:1000], strict=True)]
    title, identifier = tables.first_of(_TITLES, header), tables.first_of(_IDS, header)
    columns = [n for n, name in enumerate(header) if tables.field_name(name) in _ABSTRACTS + _BODIES]
    columns = columns or ([words.index(max(words))] if words else [])
    if max((words[n] for n in columns), default=0) < _PROSE_WORDS:
        raise AxiomlensError("no column or field holds running text, such as `abstract` or `text`")
    if title is not None and title not in columns:
        columns.insert(0, title)
    return [
        (
            (identifier is not None and row[identifier][:100]) or str(number),
            "\n".join(_cell_text(row[n]) for n in columns if not _NOTHING.fullmatch(row[n])),
        )
        for number, row in enumerate(rows, 1)
    ]


def _mean_words(cells: Sequence[str]) -> float:
    counts = [len(cell.split()) for cell in cells if cell]
    return sum(counts) / len(counts) if counts else 0


def _cell_text(cell: str) -> str:
    text = html.unescape(_TAG.sub(lambda tag: "" if re.match("</?(su|inf|[ib]>|em)", tag[0]) else "\n", cell))
    return prose.unwrap(text) if "\n" in text else text
