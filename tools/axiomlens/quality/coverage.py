"""How well an ontology and a domain's terms cover each other, by the measures of Zaitoun, Sagi and Hose (2023)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from axiomlens.corpus.domain import Domain, Term
from axiomlens.language.lemmas import lemma_key
from axiomlens.owl import model as m
from axiomlens.owl.document import Document
from axiomlens.owl.hierarchy import Hierarchy
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.saving import excerpt
from axiomlens.quality.keyed import Keyed
from axiomlens.quality.synonyms import synonym_of

_KEY_TERMS = 10  # The term after this many counts half as much as the first, at the same score.


class TermCounts(NamedTuple):
    domain: int  # Terms with distinct lemmas.
    ontology: int
    shared: int  # Those terms whose lemmas are a class's label.
    sub_ontology: int


@dataclass(frozen=True)
class Coverage:
    counts: TermCounts
    shared: dict[m.Class, Term]
    sub_ontology: list[m.Class]  # The shared classes, their ancestors and their children.
    by_synonym: list[tuple[Term, m.Entity]]  # Not in `shared`, and so in none of the measures.
    missing: list[Term]  # Neither shared nor a synonym. The most important first.
    # The share of the terms' importance that is in labels or exact synonyms. Unlike the paper's measures, it
    # does not reward a broad ontology for having a field's everyday words.
    important_terms: float

    @property
    def domain_coverage(self) -> float:
        return self.counts.shared / (self.counts.domain or 1)

    @property
    def ontology_relevance(self) -> float:
        return self.counts.shared / (self.counts.ontology or 1)

    @property
    def sub_ontology_relevance(self) -> float:
        return self.counts.shared / (self.counts.sub_ontology or 1)


def coverage(ontology: Ontology, domain: Domain, include_obsolete: bool = False) -> Coverage:
    classes = dict.fromkeys(_concepts(ontology) if include_obsolete else ontology.live_classes)
    shared: dict[m.Class, Term] = {}
    by_synonym, missing, matched = [], [], 0
    terms = _distinct(domain.terms)
    for keys, term in terms:
        if named := [cls for cls in _labelled(ontology, keys, term) if cls in classes]:
            matched += 1
            shared.update((cls, term) for cls in named if cls not in shared)
        elif (other := synonym_of(ontology, term)) and other.is_the_concept:
            by_synonym.append((term, other.entity))
        else:
            missing.append(term)
    children = [child for cls in shared for child in ontology.hierarchy.children(cls)]
    hierarchy = _is_a(ontology, {*shared, *ontology.hierarchy.ancestors(*shared), *children})
    near = {*shared, *hierarchy.ancestors(*shared), *(c for cls in shared for c in hierarchy.children(cls))}
    sub_ontology = [cls for cls in classes if cls in near]
    counts = TermCounts(len(terms), len(classes), matched, len(sub_ontology))
    weights = _importance([term for _, term in terms])
    held = 1 - sum(weights[term] for term in missing) / sum(weights.values()) if terms else 0
    missing.sort(key=lambda term: not term.is_noun)
    return Coverage(counts, shared, sub_ontology, by_synonym, missing, max(held, 0))


def _importance(terms: list[Term]) -> dict[Term, float]:
    """A corpus's few key terms outweigh its long tail, as their counts do. A plain list's terms are equal."""
    if not all(term.score for term in terms):
        return dict.fromkeys(terms, 1)
    return {term: term.score**2 / (rank + _KEY_TERMS) for rank, term in enumerate(terms)}


def sub_ontology_document(ontology: Ontology, classes: list[m.Class]) -> Document:
    """The classes with their annotations, their hierarchy and every axiom that is about them alone."""
    inside = set(classes)
    allowed = inside | {m.THING, m.NOTHING}
    axioms: list[m.Axiom] = [
        axiom
        for axiom in dict.fromkeys(axiom for cls in classes for axiom in ontology.mentions[cls])
        if all(type(entity) is not m.Class or entity in allowed for entity in signature(axiom))
    ]
    kept, stated = Hierarchy(axioms), _is_a(ontology, classes)
    axioms += [  # A parent may be stated only in an axiom that also names classes outside.
        m.SubClassOf(cls, parent)
        for cls in classes
        for parent in stated.parents(cls)
        if parent in inside and parent not in kept.parents(cls)
    ]
    return excerpt(ontology, axioms, classes, "sub-ontology")


def _distinct(terms: list[Term]) -> list[tuple[list[str], Term]]:
    """Each term with the lemmas of its forms in full, unless a term before it has those of its name."""
    seen, distinct = set(), []
    for term in terms:
        in_full = {term.term: None} | {form: None for form in term.forms if form not in term.abbreviations}
        keys = list(dict.fromkeys(map(lemma_key, in_full)))
        if keys[0] and keys[0] not in seen:
            seen.update(keys)
            distinct.append((keys, term))
    return distinct


def _labelled(ontology: Ontology, keys: list[str], term: Term) -> list[m.Class]:
    """The classes that have the term as their label. An abbreviation must be so to the letter: CAT is no cat."""
    index, label = _by_label(ontology), ontology.vocabulary.label
    return [cls for key in keys for cls in index.get(key)] or [
        cls for form in term.abbreviations for cls in index.get(lemma_key(form)) if label(cls.iri) == form
    ]


def _concepts(ontology: Ontology) -> list[m.Class]:
    """All classes, obsolete ones too, but not the nameless ones that stand for the ids of merged terms."""
    merged = {iri for iris in ontology.vocabulary.alternative_ids.values() for iri in iris}
    return [cls for cls in ontology.classes if cls.iri not in merged or cls.iri in ontology.vocabulary.labels]


def _is_a(ontology: Ontology, classes: Iterable[m.Class]) -> Hierarchy:
    """These classes' parents by SubClassOf alone, since the measures' authors follow no logical definition."""
    return Hierarchy(
        axiom
        for cls in classes
        for axiom in ontology.mentions[cls]
        if type(axiom) is m.SubClassOf and axiom.sub == cls
    )


@indexed()
def _by_label(ontology: Ontology) -> Keyed[m.Class]:
    return Keyed((lemma_key(ontology.vocabulary.label(cls.iri)), cls) for cls in ontology.classes)
