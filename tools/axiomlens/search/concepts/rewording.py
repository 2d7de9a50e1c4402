"""A text in the ontology's own words: live labels for ids and obsolete names, and no "than normal"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.names.words import is_opaque
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.search.concepts.comparatives import without_norm
from axiomlens.search.concepts.index import index_of
from axiomlens.search.concepts.lexicon import NameKind
from axiomlens.search.concepts.spans import Words, find_mentions
from axiomlens.search.concepts.tokens import STOP, TOKEN, stems

_ID = re.compile(
    r"<?https?://[^\s<>\"']*[^\s<>\"'.,;)]>?|\b[A-Za-z][\w.-]*[:_][\w.-]*\d\w*|\b[A-Z]+\d{3}(?:[\w.]*\w)?"
)
_WHOLE_ID = re.compile(r"\S*[\d:]\S*")
_LONGEST_NAME = 16  # Words.


class Reworded(NamedTuple):
    text: str
    obsolete: Sequence[str] = ()  # The IRIs that the text names.
    id: str = ""  # The text as it was, if it is all an id.
    identified: Sequence[m.Entity] = ()  # The live entities that this id leads to.


def reword(ontology: Ontology, text: str) -> Reworded:
    vocabulary = ontology.vocabulary
    obsolete: dict[str, None] = {}

    def identified(written: str) -> list[m.Entity]:
        """The live entities that an id leads to. A code that is also a name is read as the name."""
        found = vocabulary.lookup.identified(written)
        if found and vocabulary.lookup.exact(written):
            return []
        obsolete.update((entity.iri, None) for entity in found if entity.iri in vocabulary.obsolete)
        iris = (
            new
            for old in found
            for new in (_successors(ontology, old.iri) if old.iri in obsolete else [old.iri])
        )
        return [entity for iri in iris for entity in vocabulary.lookup.identified(iri)]

    def labels(iris: Iterable[str]) -> str:
        return ". ".join(map(vocabulary.label, iris))

    if _WHOLE_ID.fullmatch(whole := text.strip()) and (entities := identified(whole)):
        return Reworded(labels(entity.iri for entity in entities), list(obsolete), whole, entities)
    text = _ID.sub(
        lambda written: labels(entity.iri for entity in identified(written[0])) or written[0], text
    )
    for iri, is_all in list(_obsolete_named(ontology, text)):
        if iri not in obsolete and (successors := labels(_successors(ontology, iri))):
            text = successors if is_all and not obsolete else f"{text.rstrip('. ')}. {successors}"
        obsolete[iri] = None
    if (plainer := without_norm(text)) != text and not vocabulary.lookup.exact(text):
        text = plainer
    return Reworded(text, list(obsolete))


def _successors(ontology: Ontology, iri: str) -> list[str]:
    vocabulary = ontology.vocabulary
    known = vocabulary.replacements(iri) or vocabulary.considered.get(iri, [])
    return [new for new in known if _is_live(ontology, new)]


def _is_live(ontology: Ontology, iri: str) -> bool:
    vocabulary = ontology.vocabulary
    return iri not in vocabulary.obsolete and (iri in vocabulary.labels or bool(vocabulary.find(iri)))


def _obsolete_named(ontology: Ontology, text: str) -> Iterator[tuple[str, bool]]:
    """The obsolete IRIs that the text names, each with whether its name is the whole text.

    Many obsolete names are everyday phrases or parts of live names. One counts only where no live name covers
    it, and only if it is half of the text, or has a replacement and is more than one common word.
    """
    found = list(_content(text))
    said = tuple(stem for _, stem in found)
    names = {first: _names_from(ontology, first) for first in _by_first_stem(ontology).keys() & said}
    spans = [
        (start, end)
        for start in range(len(said))
        if said[start] in names
        for end in range(min(len(said), start + _LONGEST_NAME), start, -1)
        if said[start:end] in names[said[start]]
    ]
    if not spans:
        return
    lexicon = index_of(ontology).lexicon
    mentions = find_mentions(Words.of(text, lexicon), lexicon)
    taken = [(each.start, each.end) for each in mentions if lexicon.kind[each.name] <= NameKind.EXACT]
    for start, end in spans:
        first, last = found[start][0], found[end - 1][0]
        if not any(before <= first and last < after for before, after in taken):
            is_rare = (
                end - start > 1 or lexicon.stems.get(said[start], lexicon.name_stems) >= lexicon.name_stems
            )
            for iri in names[said[start]][said[start:end]]:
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
