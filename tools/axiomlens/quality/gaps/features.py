"""The evidence that a term is a real concept of the field and that the ontology lacks it, as named features."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from axiomlens.corpus.domain import Domain, Term
from axiomlens.corpus.terms.lexicon import lexicon
from axiomlens.owl.ontology import Ontology, indexed, reads_vocabulary
from axiomlens.quality.gaps.rivals import Rival
from axiomlens.quality.placement.profiles import Words, words
from axiomlens.ranking.features import Feature, Features

_COMPARED = 800  # The corpus's first terms, among which a term's words are looked for.
_CLOSE = 0.8  # The cosine from which a nearer name makes a term less likely to be absent.
_RAREST = -14  # A log probability. The lexicon tells no rarer words apart.


def features(ontology: Ontology, domain: Domain, terms: Sequence[Term], rivals: Sequence[Rival]) -> Features:
    """Changing a feature needs `axiomlens eval gaps --train`."""
    stems = [words(term.term) or ("",) for term in terms]
    columns = [
        *_wording(terms, stems),
        *_in_corpus(domain, terms, stems),
        *_in_ontology(ontology, stems, rivals),
    ]
    return Features.of(columns, len(terms))


def _wording(terms: Sequence[Term], stems: list[Words]) -> Iterator[Feature]:
    """Whether it reads like a technical term, and unlike an everyday word or a proper name."""
    known, is_word = lexicon(), np.array([len(each) == 1 for each in stems])
    first = known.rows([term.term.lower().replace("-", " ").partition(" ")[0] for term in terms])
    yield "importance", np.log([term.score + 0.1 for term in terms])
    yield "is_one_word", is_word
    yield "everyday_word", is_word * np.maximum(known.formal_frequencies[first] - _RAREST, 0)
    yield "starts_like_a_label", ~is_word * known.label_odds[first, 0]
    yield "is_capitalised", [term.term.replace(" of ", " ").istitle() for term in terms]
    yield "is_abbreviated", [bool(term.abbreviations) for term in terms]


def _in_corpus(domain: Domain, terms: Sequence[Term], stems: list[Words]) -> Iterator[Feature]:
    """Whether it is a free combination of words that go with many others, or a fragment of a longer term."""
    others = [(words(term.term), term.documents or 0) for term in domain.terms[:_COMPARED]]
    for name, place in (("first", 0), ("last", -1)):
        counts = Counter(other[place] for other, _ in others if len(other) > 1)
        sharing = [max(counts[own[place]], 1) if len(own) > 1 else 1 for own in stems]  # Itself included.
        yield f"terms_with_its_{name}_word", np.log(sharing)
    inside = Counter[Words]()  # The most documents of a longer term that holds these words.
    for other, documents in others:
        for start, end in combinations(range(len(other) + 1), 2):
            if (part := other[start:end]) != other:
                inside[part] = max(inside[part], documents)
    shares = [inside[own] / (term.documents or 1) for term, own in zip(terms, stems, strict=True)]
    yield "inside_a_longer_term", np.minimum(shares, 1)


def _in_ontology(ontology: Ontology, stems: list[Words], rivals: Sequence[Rival]) -> Iterator[Feature]:
    """Whether it is near the ontology's subject, and whether it is so near that a class may be meant."""
    endings = _label_endings(ontology)
    yield "labels_with_its_last_word", np.log1p([endings[own[-1]] for own in stems])
    yield "nearest_name", [rival.cosine for rival in rivals]
    yield "nearly_a_name", [max(rival.cosine - _CLOSE, 0) for rival in rivals]
    yield "means_a_class", [rival.chance * rival.cosine for rival in rivals]
    yield "is_loose_synonym", [rival.is_loose_synonym for rival in rivals]
    names = (set(words(rival.name)) for rival in rivals)
    yield "adds_words_to_a_name", [set(own) > name for own, name in zip(stems, names, strict=True)]


@indexed(reads_vocabulary)
def _label_endings(ontology: Ontology) -> Counter[str]:
    """How many labels end in each stem."""
    spelt = Counter(ontology.vocabulary.label(cls.iri).rpartition(" ")[2] for cls in ontology.live_classes)
    endings = Counter[str]()
    for word, count in spelt.items():
        endings["".join(words(word)[-1:])] += count
    return endings
