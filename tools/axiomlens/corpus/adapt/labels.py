"""Sentences with their entities marked: by the user, or by matching an ontology's names."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from axiomlens.corpus.files import files_of, text_of_file
from axiomlens.corpus.formats import tables
from axiomlens.corpus.formats.decoding import plain_text
from axiomlens.corpus.quotes import sentence_spans, sentences
from axiomlens.corpus.terms.tagger import TOKEN, tag
from axiomlens.corpus.terms.variants import variant_key
from axiomlens.errors import AxiomlensError
from axiomlens.owl.files import suffix_of
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime import access
from axiomlens.runtime.iterables import multimap

DEFAULT_LABEL = "CONCEPT"
_LONGEST_NAME = 6  # Words.
_SHORTEST_NAME = 3  # Letters.
_COLUMNS = (("document", "doc", "file", "filename", "pmid"), ("start", "begin"), ("end",))
_SPANS = ("spans", "entities", "label", "labels")  # What a JSON record may call them.
_OFFSETS = re.compile(r"\d{1,12} \d{1,12}")

Mark = tuple[int, int, str]


class Marked(NamedTuple):
    text: str
    marks: list[Mark]


class NameMatcher:
    """Finds an ontology's labels and exact synonyms, in any spelling, where they end in a noun."""

    def __init__(self, ontology: Ontology) -> None:
        names = (name for cls in ontology.live_classes for name in ontology.vocabulary.names(cls.iri))
        self._keys = {
            variant_key(text)
            for text, kind in names
            if kind in ("label", "exact") and len(text) >= _SHORTEST_NAME
        }

    def marks(self, text: str) -> list[Mark]:
        tokens = list(TOKEN.finditer(text))
        keys, tags = [variant_key(token[0]) for token in tokens], tag([token[0] for token in tokens])
        marks, start = [], 0
        while start < len(tokens):
            ends = range(min(len(tokens), start + _LONGEST_NAME), start, -1) if keys[start] else ()
            end = next((n for n in ends if tags[n - 1] in "NG" and "".join(keys[start:n]) in self._keys), 0)
            if end:
                marks.append((tokens[start].start(), tokens[end - 1].end(), DEFAULT_LABEL))
            start = end or start + 1
        return marks

    def marked(self, texts: Iterable[str]) -> Iterator[Marked]:
        for text in texts:
            yield from (Marked(sentence, self.marks(sentence)) for sentence in sentences(text))


def users_sentences(corpus: str | Path, spans: str | Path) -> Iterator[Marked]:
    """Read the user's labelled sentences: JSON Lines with spans, or a table of offsets into `corpus`."""
    path = access.readable(spans)
    try:
        text = text_of_file(path)
        is_json = suffix_of(path.name) in (".json", ".jsonl", ".ndjson")
        for document in _from_json(text) if is_json else _from_table(text, access.readable(corpus)):
            yield from _by_sentence(document)
    except AxiomlensError as error:
        raise AxiomlensError(f"{spans} can't be read as labelled spans: {error}.") from error


def _by_sentence(document: Marked) -> Iterator[Marked]:
    marks = sorted(document.marks)
    for start, end in sentence_spans(document.text):
        own = marks[bisect_left(marks, (start,)) : bisect_left(marks, (end,))]
        yield Marked(
            document.text[start:end], [(a - start, b - start, label) for a, b, label in own if b <= end]
        )


def _from_json(text: str) -> Iterator[Marked]:
    """Read labelled texts in the JSON that Prodigy, doccano and spaCy's examples write."""
    values = tables.json_values(text)
    records = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict) or not isinstance(record.get("text"), str):
            raise AxiomlensError(f"record {number} has no `text`")
        spans: list[Any] = next((record[key] for key in _SPANS if isinstance(record.get(key), list)), [])
        if record.get("answer", "accept") == "accept":
            yield Marked(record["text"], [_mark(span, record["text"], f"record {number}") for span in spans])


def _from_table(text: str, corpus: Path) -> Iterator[Marked]:
    header, rows = tables.split_header(tables.read_rows(text), _COLUMNS[1])
    columns = [n for names in _COLUMNS if (n := tables.first_of(names, header)) is not None]
    if len(columns) < len(_COLUMNS):
        raise AxiomlensError("it needs the columns `document`, `start` and `end`")
    label = tables.first_of(("label", "type", "mentiontype"), header)
    document, start, end = columns
    by_document = multimap(
        (row[document], [row[start], row[end], label is not None and row[label]]) for row in rows
    )
    found = False
    for file in files_of(corpus, lambda *_: None):
        path = PurePosixPath(file.name)
        names = [name for name in (file.name, path.name, path.stem) if name in by_document]
        if names:
            found, content = True, plain_text(file.read())
            yield Marked(content, [_mark(span, content, file.name) for span in by_document[names[0]]])
    if not found:
        raise AxiomlensError(f"none of its documents is a file of {corpus}")


def _mark(span: Any, text: str, place: str) -> Mark:
    if isinstance(span, dict):
        ends = (span.get(key, span.get(f"{key}_offset")) for key in ("start", "end"))
        span = [*ends, span.get("label")]
    match span:
        case [start, end, *label] if _OFFSETS.fullmatch(f"{start} {end}") and int(start) < int(end) <= len(
            text
        ):
            return int(start), int(end), str(label[0] if label and label[0] else DEFAULT_LABEL)
    raise AxiomlensError(f"{str(span)[:60]} in {place} is no span of its {len(text)} characters")
