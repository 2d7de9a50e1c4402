"""Ids and obsolete names in a text, put as the labels of the live concepts that they lead to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from axiomlens.owl.ontology import Ontology, per_ontology
from axiomlens.search.text import words

_ID = re.compile(r"<?https?://[^\s<>\"']*[^\s<>\"'.,;)]>?|\b[A-Za-z]\w*[:_]\w*\d\w*")
_OBSOLETE = re.compile(r"^obsolete[\s_:-]*|\s*\(obsolete\)$", re.IGNORECASE)
_LONGEST_NAME = 16  # Words.


class Reworded(NamedTuple):
    text: str
    obsolete: list[str]  # The IRIs that the text names.


def reword(ontology: Ontology, text: str) -> Reworded:
    vocabulary = ontology.vocabulary
    obsolete: dict[str, None] = {}

    def label(written: re.Match[str]) -> str:
        for iri in _iris(ontology, written[0]):
            if iri in vocabulary.obsolete:
                obsolete[iri] = None
                return _successors(ontology, iri) or written[0]
            if iri in vocabulary.labels:
                return vocabulary.labels[iri]
        return written[0]

    text = _ID.sub(label, text)
    for iri, is_all in list(_obsolete_named(ontology, text)):
        if iri not in obsolete and (successors := _successors(ontology, iri)):
            text = successors if is_all and not obsolete else f"{text.rstrip('. ')}. {successors}"
        obsolete[iri] = None
    return Reworded(text, list(obsolete))


def _iris(ontology: Ontology, written: str) -> list[str]:
    expand = ontology.vocabulary.expand_curie
    return [
        iri for iri in (written.strip("<>"), expand(written), expand(written.replace("_", ":", 1))) if iri
    ]


def _successors(ontology: Ontology, iri: str) -> str:
    vocabulary = ontology.vocabulary
    known = (new for new in vocabulary.replacements(iri) or vocabulary.considered.get(iri, ()))
    return ". ".join(vocabulary.label(new) for new in known if _is_live(ontology, new))


def _is_live(ontology: Ontology, iri: str) -> bool:
    vocabulary = ontology.vocabulary
    return iri not in vocabulary.obsolete and (iri in vocabulary.labels or bool(vocabulary.find(iri)))


def _obsolete_named(ontology: Ontology, text: str) -> Iterator[tuple[str, bool]]:
    """Each with whether its name is the whole text.

    Many obsolete names are everyday phrases or parts of live names, so one counts only if it makes up half of
    the text or has a replacement, and only if nothing live has that name or a longer one around it.
    """
    vocabulary, names = ontology.vocabulary, _obsolete_names(ontology)
    stems = tuple(words(_OBSOLETE.sub("", text.strip()))) if names else ()
    end = 0
    for start in range(len(stems)):
        for size in range(min(_LONGEST_NAME, len(stems) - start), max(0, end - start), -1):
            for iri, name in names.get(stems[start : start + size], ()):
                is_telling = 2 * size >= len(stems) or (size > 1 and vocabulary.replacements(iri))
                if is_telling and not _names_live(ontology, name) and not _names_live(ontology, text):
                    end = start + size
                    yield iri, size == len(stems)
            if end > start + size - 1:
                break


def _names_live(ontology: Ontology, name: str) -> bool:
    """The name of a merged concept usually lives on as a synonym."""
    vocabulary = ontology.vocabulary
    return any(entity.iri not in vocabulary.obsolete for entity in vocabulary.find(name[:500]))


@per_ontology
def _obsolete_names(ontology: Ontology) -> dict[tuple[str, ...], list[tuple[str, str]]]:
    vocabulary = ontology.vocabulary
    names: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    for iri in sorted(vocabulary.obsolete):
        for text, kind in vocabulary.names(iri):
            if kind in ("label", "exact") and (stems := tuple(words(name := _OBSOLETE.sub("", text)))):
                names.setdefault(stems, []).append((iri, name))
    return names
