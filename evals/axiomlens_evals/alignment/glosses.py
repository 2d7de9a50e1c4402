"""Other people's words for a concept: a dictionary's gloss should find its axioms in the whole ontology."""

from collections import defaultdict
from pathlib import Path

from axiomlens.language.lemmas import lemma
from axiomlens.owl.ontology import Ontology
from axiomlens.search.text import words
from axiomlens_evals.alignment.cases import Benchmark, Case, shuffled
from axiomlens_evals.alignment.definitions import gold
from axiomlens_evals.wordnet import nouns

GLOSSES = 200
_COPIED = 0.7  # A definition that has this share of a gloss's words may well come from it.


def gloss_benchmark(name: str, ontology: Ontology, wordnet: Path, count: int, seed: int) -> Benchmark:
    """Its classes are those whose label is a noun with one sense."""
    senses: dict[str, list[str]] = defaultdict(list)
    for synset in nouns(wordnet).values():
        for noun in set(synset.names):
            senses[noun].append(synset.gloss)
    cases, vocabulary = [], ontology.vocabulary
    for cls in shuffled(ontology.live_classes, seed):
        label = vocabulary.label(cls.iri).lower()
        glosses = senses.get(label) or senses.get(" ".join(map(lemma, label.split())), [])
        if len(glosses) == 1 and (axioms := gold(ontology, cls)):
            asked, defined = set(words(glosses[0])), words(vocabulary.definition(cls.iri) or "")
            if len(asked.intersection(defined)) < _COPIED * len(asked):
                cases.append(Case(glosses[0], axioms))
    return Benchmark(f"{name} glosses", "axioms", ontology, cases[:count])
