"""Ids and obsolete names in a text, put as the labels of the live concepts that they lead to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from axiomlens.owl.names.words import is_opaque
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.search.concepts.index import index_of
from axiomlens.search.concepts.lexicon import Kind
from axiomlens.search.concepts.mentions import Words, find_mentions
from axiomlens.search.concepts.tokens import STOP, TOKEN, stems

_ID = re.compile(r"<?https?://[^\s<>\"']*[^\s<>\"'.,;)]>?|\b[A-Za-z]\w*[:_]\w*\d\w*")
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
    known = vocabulary.replacements(iri) or vocabulary.considered.get(iri, [])
    return ". ".join(vocabulary.label(new) for new in known if _is_live(ontology, new))


def _is_live(ontology: Ontology, iri: str) -> bool:
    vocabulary = ontology.vocabulary
    return iri not in vocabulary.obsolete and (iri in vocabulary.labels or bool(vocabulary.find(iri)))


def _obsolete_named(ontology: Ontology, text: str) -> Iterator[tuple[str, bool]]:
    """Each with whether its name is the whole text.

    Many obsolete names are everyday phrases or parts of live names. One counts only where no live name covers
    it, and only if it is half of the text, or has a replacement and is more than one common word.
    """
    found = list(_content(text))
    said = tuple(stem for _, stem in found)
    firsts = _by_first_stem(ontology).keys() & said
    names = {name: iris for first in firsts for name, iris in _names_from(ontology, first).items()}
    spans = [
        (start, end)
        for start in range(len(said))
        for end in range(min(len(said), start + _LONGEST_NAME), start, -1)
        if said[start:end] in names
    ]
    if not spans:
        return
    lexicon = index_of(ontology, semantic=False).lexicon
    mentions = find_mentions(Words.of(text, lexicon), lexicon)
    taken = [(each.start, each.end) for each in mentions if lexicon.kind[each.name] <= Kind.EXACT]
    for start, end in spans:
        first, last = found[start][0], found[end - 1][0]
        if not any(before <= first and last < after for before, after in taken):
            is_rare = (
                end - start > 1 or lexicon.stems.get(said[start], lexicon.name_stems) >= lexicon.name_stems
            )
            for iri in names[said[start:end]]:
                if 2 * (end - start) >= len(said) or (is_rare and ontology.vocabulary.replacements(iri)):
                    taken.append((first, last + 1))
                    yield iri, end - start == len(said)


@indexed()
def _names_from(ontology: Ontology, first: str) -> dict[tuple[str, ...], dict[str, None]]:
    """The IRIs of each obsolete name that starts with this stem. Most names never have to be read further."""
    names: dict[tuple[str, ...], dict[str, None]] = {}
    for iri, text in _by_first_stem(ontology)[first]:
        names.setdefault(tuple(stem for _, stem in _content(text)), {})[iri] = None
    return names


@indexed()
def _by_first_stem(ontology: Ontology) -> dict[str, list[tuple[str, str]]]:
    vocabulary = ontology.vocabulary
    found: dict[str, list[tuple[str, str]]] = {}
    for iri in sorted(vocabulary.obsolete):
        for text, kind in vocabulary.stated_names.get(iri) or (
            [] if is_opaque(iri) else vocabulary.names(iri)
        ):
            if kind in ("label", "exact") and (first := next(_content(text), None)):
                found.setdefault(first[1], []).append((iri, text))
    return found


def _content(text: str) -> Iterator[tuple[int, str]]:
    """The stems that are part of a name, each with its place among all the text's stems."""
    every = (stem for token in TOKEN.finditer(text) for stem in stems(token[0]))
    return ((place, stem) for place, stem in enumerate(every) if stem[0] != STOP and stem != "obsolet")
