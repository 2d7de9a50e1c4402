"""The class or individual that has a term as a synonym, or as its label in other words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from axiomlens.corpus.term import Term
from axiomlens.corpus.terms.variants import is_abbreviation, plain_word, variant_key
from axiomlens.owl import model as m
from axiomlens.owl.names.roles import NameKind
from axiomlens.owl.names.words import is_identifier, plain, words_of
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.quality.keyed import Keyed

_CLOSEST_FIRST = ("label", "exact", "related", "narrow", "broad")
_LONGEST = 150  # Characters. Longer names are formulas.
_SHORTEST_ACRONYM = 4  # A shorter one means too many things to match by itself.
_STEM = 5  # The letters by which two words are compared.
_PLAIN = re.compile(r"[A-Za-z0-9 -]*")
_POSSESSIVE = re.compile(r"['’]s?(?!\w)")
_TAG = re.compile(r" \([a-z /]+\)$")
_TURN = re.compile(r" of (?:the |an? )?|, ")
_NUMERAL = re.compile(r"(?<=[ -])(?:I{1,3}|IV|VI{0,3})\b")
_ARABIC = {roman: str(number) for number, roman in enumerate("I II III IV V VI VII VIII".split(), 1)}
_WORD = re.compile(r"[^\W_]+")


class Synonym(NamedTuple):
    entity: m.Entity
    text: str
    kind: NameKind

    @property
    def is_the_concept(self) -> bool:
        """A looser synonym often names another concept, which has no class of its own."""
        return self.kind in ("label", "exact")


def synonym_of(ontology: Ontology, term: Term) -> Synonym | None:
    key, is_short = name_key(term.term), is_abbreviation(term.term)
    found = [
        name
        for name in _names_with(ontology, key)
        if not is_abbreviation(name.text)
        or name.kind == "label"
        or (len(key) >= _SHORTEST_ACRONYM and (is_short or term.documents is None))
    ]
    found += [
        name
        for form in term.abbreviations
        for name in _names_with(ontology, name_key(form))
        if is_abbreviation(name.text) and _shares_words(ontology, term, name.entity)
    ]
    return min(found, key=lambda name: _CLOSEST_FIRST.index(name.kind), default=None)


def name_key(name: str) -> str:
    """A key for a name that, beyond `variant_key`, ignores word order, possessives, accents and numerals.

    >>> {name_key(name) for name in ("Sjögren's syndrome", "syndrome of Sjogren", "Syndromes, Sjogren")}
    {'sjogrensyndrome'}
    >>> name_key("type II β-cell") == name_key("type 2 beta cell")
    True
    """
    if not _PLAIN.fullmatch(name):
        name = plain(_POSSESSIVE.sub("", _TAG.sub("", name)))
    if turn := _TURN.search(name):
        name = f"{name[turn.end() :]} {name[: turn.start()]}"
    return variant_key(name if name.islower() else _NUMERAL.sub(lambda found: _ARABIC[found[0]], name))


def _shares_words(ontology: Ontology, term: Term, entity: m.Entity) -> bool:
    """An abbreviation alone proves nothing: PM is the plasma membrane, and also the posterior macula."""
    own = _stems(term.term)
    names = (_stems(text) for text, _ in ontology.vocabulary.names(entity.iri))
    return any(2 * len(own & other) > max(len(own), len(other)) for other in names)


def _stems(name: str) -> set[str]:
    return {plain_word(word)[:_STEM] for word in _WORD.findall(name)}


def _names_with(ontology: Ontology, key: str) -> Iterator[Synonym]:
    for entity in dict.fromkeys(_by_name(ontology).get(key)):
        names = ontology.vocabulary.names(entity.iri)
        yield from (Synonym(entity, text, kind) for text, kind in names if _key_of_stated(text) == key)


def _key_of_stated(name: str) -> str:
    return name_key(words_of(name) if " " not in name and is_identifier(name) else name)


@indexed()
def _by_name(ontology: Ontology) -> Keyed[m.Entity]:
    vocabulary = ontology.vocabulary
    individuals = (each for each in ontology.mentions if type(each) is m.NamedIndividual)
    live = (each for each in individuals if each.iri not in vocabulary.obsolete)
    return Keyed(
        (_key_of_stated(text), entity)
        for entity in (*ontology.live_classes, *live)
        for text, _ in vocabulary.names(entity.iri)
        if len(text) <= _LONGEST
    )
