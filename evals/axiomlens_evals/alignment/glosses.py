"""Other people's words for a concept: a dictionary's gloss should find its axioms in the whole ontology."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from axiomlens.language.lemmas import lemma
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.search.text import words
from axiomlens_evals.alignment.cases import Benchmark, Case, shuffled
from axiomlens_evals.alignment.definitions import gold
from axiomlens_evals.wordnet import nouns

GLOSSES = 200
_COPIED = 0.7  # A definition that has this share of a gloss's words may well come from it.


def gloss_benchmark(name: str, ontology: Ontology, wordnet: Path, count: int, seed: int) -> Benchmark:
    cases = [Case(gloss, gold(ontology, cls)) for cls, gloss in glossed_classes(ontology, wordnet, seed)]
    return Benchmark(f"{name} glosses", "axioms", ontology, [case for case in cases if case.gold][:count])


def glossed_classes(ontology: Ontology, wordnet: Path, seed: int) -> Iterator[tuple[m.Class, str]]:
    """The classes whose label is a noun with one sense, with its gloss."""
    senses: dict[str, list[str]] = defaultdict(list)
    for synset in nouns(wordnet).values():
        for noun in set(synset.names):
            senses[noun].append(synset.gloss)
    for cls in shuffled(ontology.live_classes, seed):
        label = ontology.vocabulary.label(cls.iri).lower()
        glosses = senses.get(label) or senses.get(" ".join(map(lemma, label.split())), [])
        if len(glosses) == 1 and not is_copied(glosses[0], ontology.vocabulary.definition(cls.iri)):
            yield cls, glosses[0]


def is_copied(text: str, definition: str | None) -> bool:
    asked = set(words(text))
    return len(asked.intersection(words(definition or ""))) >= _COPIED * len(asked)
