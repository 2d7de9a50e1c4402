"""Real and fake pairs of a name and a parent, with the named class taken out of the ontology."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.labels import live_children
from axiomlens.quality.member import Member
from axiomlens.quality.membership import verdicts
from axiomlens.search.vectors import embed
from axiomlens_evals.families.ontologies import WrongParents, leaves
from axiomlens_evals.stats import Estimate, bootstrap


class Judged(NamedTuple):
    belongs: bool
    eq7: bool
    cosines: float  # To the nearest sibling, plus to the parent.


class Figures(NamedTuple):
    wrong_parents: str
    pairs: int
    belongs: Estimate
    eq7: float
    cosines: float  # At the threshold that is best for these very pairs.


def measure(ontology: Ontology, count: int, seed: int) -> Iterator[Figures]:
    random = Random(seed)
    taken = _take(ontology, count, random)
    rest = without(ontology, {cls for cls, _ in taken})
    wrong = WrongParents(rest, 2)
    names = [(ontology.vocabulary.label(cls.iri), parent) for cls, parent in taken]
    real = {pair: _judge(rest, *pair) for pair in names}
    for kind, options_for in (("random", wrong.random), ("cousins", wrong.cousins)):
        pairs = [
            (real[name, parent], _judge(rest, name, random.choice(options)))
            for name, parent in names
            if (options := options_for(parent))
        ]
        if pairs:
            right, fake = np.array(pairs).transpose(1, 2, 0)
            best = max(f1(right[2] >= threshold, fake[2] >= threshold) for threshold in right[2])
            yield Figures(kind, 2 * len(pairs), bootstrap(f1, right[0], fake[0]), f1(right[1], fake[1]), best)


def f1(real: NDArray[np.generic], fake: NDArray[np.generic]) -> float:
    """From whether each real and each fake pair was accepted.

    >>> f1(np.array([1, 1, 1, 0]), np.array([1, 0, 0, 0]))
    0.75
    """
    found = np.count_nonzero(real)
    return float(2 * found / (found + np.count_nonzero(fake) + len(real)))


def without(ontology: Ontology, classes: set[m.Class]) -> Ontology:
    """With no statement about any of these classes."""
    axioms = [axiom for cls in classes for axiom in (m.Declaration(cls), *ontology.mentions[cls])]
    return ontology.changed(
        remove=[*axioms, *(n for c in classes for n in ontology.annotations.get(c.iri, ()))]
    )


def _take(ontology: Ontology, count: int, random: Random) -> list[tuple[m.Class, m.Class]]:
    """Each family keeps the two children that Eq. 7 needs."""
    taken: list[tuple[m.Class, m.Class]] = []
    lost = Counter[m.Class]()
    for cls, parent in leaves(ontology, random):
        if len(taken) < count and len(live_children(ontology, parent)) - lost[parent] > 2:
            taken.append((cls, parent))
            lost[parent] += 1
    return taken


def _judge(ontology: Ontology, name: str, parent: m.Class) -> Judged:
    head = Member.of(ontology, parent)
    children = [Member.of(ontology, child) for child in live_children(ontology, parent)]
    (verdict,) = verdicts(ontology, head, children, False, [Member(name)])
    vectors = embed([name, head.label, *(child.label for child in children)])
    cosines = vectors[1:] @ vectors[0]
    return Judged(
        verdict.belongs, (verdict.combined_change or 0) > 0, float(cosines[0] + cosines[1:].max(initial=0))
    )
