"""The table that `find_concepts` reads, and the two that it writes: the same with columns added, and SSSOM."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from axiomlens.errors import AxiomlensError
from axiomlens.operations.mapping_results import MappedConcept, PhraseMatch
from axiomlens.operations.tables import write_table
from axiomlens.owl.files import digest
from axiomlens.owl.model.iris import OWL, RDF, RDFS, SKOS
from axiomlens.owl.names.words import fold, namespace_of
from axiomlens.runtime import access

_TITLE_ROWS = 20  # The most that may stand above the header.
_LEAST_SCORE = 0.02  # Under this the first concept is no match at all, and SSSOM would assert one.
_CLOSE_SCORE = 0.5  # Under this it is more likely another concept than the one that the text means.
_ADDED = ("concept_id", "concept_label", "concept_iri", "score", "confident", "matched", "other_concepts")
_SSSOM_COLUMNS = (
    "subject_id", "subject_label", "predicate_id", "object_id", "object_label",
    "mapping_justification", "match_string", "confidence",
)  # fmt: skip
_SSSOM = "https://w3id.org/sssom/"
_BUILT_IN = {
    "owl": OWL, "rdf": RDF, "rdfs": RDFS, "skos": SKOS, "sssom": _SSSOM, "semapv": "https://w3id.org/semapv/vocab/",
}  # fmt: skip


class PhraseRows(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    column: int  # Of the phrases.


def read_column(given: str, column: str | None) -> PhraseRows:
    from axiomlens.corpus.files import text_of_file
    from axiomlens.corpus.formats.tables import read_rows

    path = access.readable(given)
    try:
        text = text_of_file(path)
        rows = read_rows(text, comment_out=False)
        if (
            _headers(rows[:1], column, 1)
            and not _headers(rows, column, 2)
            and "," not in text.lstrip().split("\n")[0]
        ):
            # Under a header of one cell, commas are a part of the phrases.
            rows = read_rows(text, "\t;|", comment_out=False)
        return _table(rows, column)
    except AxiomlensError as error:
        raise AxiomlensError(f"{given} can't be read as a table of phrases: {error}.") from error


def _headers(rows: list[list[str]], column: str | None, least_cells: int) -> list[int]:
    """The early rows that have the column's name, and at least this many cells."""
    named = (n for n, row in enumerate(rows[:_TITLE_ROWS]) if column and fold(column) in map(fold, row))
    return [number for number in named if sum(map(bool, rows[number])) >= least_cells]


def _table(rows: list[list[str]], column: str | None) -> PhraseRows:
    if not rows:
        raise AxiomlensError("it is empty")
    if column is None and len(rows[0]) == 1:  # A list, which need have no header.
        return PhraseRows(["text"], rows, 0)
    found = _headers(rows, column, 2) or _headers(rows, column, 1)
    if column is None or not found:
        header = max(rows[:_TITLE_ROWS], key=lambda row: sum(map(bool, row)))
        cause = "`column` is not given" if column is None else f"it has no column {column!r}"
        raise AxiomlensError(f"{cause}. Name one of its headers: {', '.join(map(repr, header))[:500]}")
    header = rows[found[0]]
    places = [n for n, cell in enumerate(header) if cell == column]
    places = places or [n for n, cell in enumerate(header) if fold(cell) == fold(column)]
    if len(places) > 1:
        raise AxiomlensError(f"{len(places)} of its columns are called {column!r}. Rename all but one")
    is_wide = sum(map(bool, header)) > 1  # A header may come again, as after each page of an export.
    return PhraseRows(
        header, [row for row in rows[found[0] + 1 :] if not (is_wide and row == header)], places[0]
    )


def write_mapped(
    path: Path, header: list[str], rows: list[list[str]], matches: Sequence[PhraseMatch]
) -> None:
    """The added columns get a number if the table has such columns already, as after mapping another of its own."""
    suffixes = ("", *(f"_{number}" for number in range(2, len(header) + 2)))
    suffix = next(each for each in suffixes if not any(name + each in header for name in _ADDED))
    cells = ([*row, *_added_cells(match)] for row, match in zip(rows, matches, strict=True))
    write_table(path, [*header, *(name + suffix for name in _ADDED)], cells)


def _added_cells(match: PhraseMatch) -> list[object]:
    if not match.concepts:
        return [None, None, None, None, False, None, None]
    first, *others = match.concepts
    listed = " | ".join(f"{each.label} ({each.id or each.iri})" for each in others)
    return [
        first.id or first.iri,
        first.label,
        first.iri,
        first.score,
        match.confident,
        first.matched,
        listed,
    ]


def is_sssom(path: Path) -> bool:
    return path.name.lower().endswith(".sssom.tsv")


def write_sssom(path: Path, matches: Sequence[PhraseMatch]) -> None:
    """Each text's first concept: an exact match if it is confident, a close one if likely, or else just some link."""
    matches = [match for match in matches if match.concepts and match.concepts[0].score >= _LEAST_SCORE]
    pairs = [(match.text, match.concepts[0].iri) for match in matches]
    set_id = f"{_SSSOM}mappings/{digest(json.dumps(pairs).encode())[:32]}"
    prefixes = {**_BUILT_IN, "text": f"{set_id}/"}
    rows = [[f"text:{number}", *_mapping(match, prefixes)] for number, match in enumerate(matches, 1)]
    write_table(path, _SSSOM_COLUMNS, rows, _metadata(set_id, prefixes))


def _mapping(match: PhraseMatch, prefixes: dict[str, str]) -> list[object]:
    concept, text = match.concepts[0], " ".join(match.text.split())
    unsure = "skos:closeMatch" if concept.score >= _CLOSE_SCORE else "skos:mappingRelation"
    predicate = "skos:exactMatch" if match.confident else unsure
    is_lexical = fold(concept.matched) == fold(text)
    justification = "semapv:LexicalMatching" if is_lexical else "semapv:CompositeMatching"
    target = _curie(concept, prefixes), concept.label
    return [text, predicate, *target, justification, concept.matched, concept.score]


def _curie(concept: MappedConcept, prefixes: dict[str, str]) -> str:
    """SSSOM takes CURIEs only, so a namespace that has no prefix, or whose prefix is taken, gets a new one."""
    prefix, _, local = (concept.id or "").partition(":")
    namespace = concept.iri.removesuffix(local) if local else namespace_of(concept.iri)
    known = next((name for name, each in prefixes.items() if each == namespace), None)
    prefix = known or (prefix if local and prefix not in prefixes else f"ns{len(prefixes) - len(_BUILT_IN)}")
    prefixes[prefix] = namespace
    return f"{prefix}:{concept.iri.removeprefix(namespace)}"


def _metadata(set_id: str, prefixes: dict[str, str]) -> Iterator[str]:
    """Lines of YAML, in which a JSON string is always a string."""
    yield "curie_map:"
    yield from (
        f"  {json.dumps(name)}: {json.dumps(namespace)}" for name, namespace in sorted(prefixes.items())
    )
    yield f"mapping_set_id: {set_id}"
    yield f"license: {_SSSOM}license/unspecified"
    yield "mapping_tool: axiomlens"
