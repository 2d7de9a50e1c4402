"""The inferred parents of all classes and the inferred types of all individuals."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.el.rules import Rules, nominal
from axiomlens.logic.el.saturation import Saturation
from axiomlens.logic.entailment import consistency
from axiomlens.logic.lemmas import Lemmas, lemmas
from axiomlens.logic.modules import affected_by, module
from axiomlens.logic.taxonomy import forest
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.progress import track

SECONDS = 300.0
BEYOND_EL_SECONDS = 20.0


class Inferences(NamedTuple):
    """All of `axioms` follow. Where more may follow, `shortfall` says why."""

    axioms: list[m.LogicalAxiom]
    shortfall: str | None = None


def inferences(ontology: Ontology) -> Inferences | None:
    """None if the ontology is inconsistent. Raises TimeoutError."""
    if consistency(ontology) is False:
        return None
    deadline = Deadline(SECONDS)
    individuals = [entity for entity in ontology.mentions if type(entity) is m.NamedIndividual]
    with gc_paused():
        rules = Rules(ontology.logical_axioms)
        shortfall = None
        if outside := list(rules.outside):
            proved, shortfall = _beyond_el(ontology, outside, individuals, deadline.within(BEYOND_EL_SECONDS))
            rules.assume(proved)
        saturation = Saturation(rules, deadline)
        if saturation.contradictions():
            return None
        classes = dict.fromkeys(ontology.classes).keys()
        found = saturation.descend(*forest(classes, ontology.hierarchy.parents))
        above = {cls: _classes(subsumers) for cls, subsumers in track(found, "classifying", len(classes))}
        axioms = [axiom for cls in above for axiom in _placement(cls, above)]
        for individual in individuals:
            types = _classes(saturation.subsumers(nominal(individual)))
            axioms += [m.ClassAssertion(cls, individual) for cls in types if cls in classes]
    return Inferences(axioms, shortfall)


def _classes(subsumers: Set[object]) -> list[m.Class]:
    return [each for each in subsumers if type(each) is m.Class]


def _beyond_el(
    ontology: Ontology,
    outside: list[m.LogicalAxiom],
    individuals: list[m.NamedIndividual],
    deadline: Deadline,
) -> Lemmas:
    """The superclasses of every individual, and of each class that the axioms outside EL may affect."""
    affected = affected_by(ontology, outside)
    classes = [cls for cls in ontology.classes if affected is None or cls in affected]
    return lemmas(
        module(ontology, [*classes, *individuals]), [*map(nominal, individuals), *classes], deadline
    )


def _placement(cls: m.Class, above: Mapping[m.Class, list[m.Class]]) -> Iterator[m.LogicalAxiom]:
    """The class's direct parents, and its equivalents, which are below each other."""
    if m.NOTHING in above[cls]:
        yield m.SubClassOf(cls, m.NOTHING)
        return
    # A class has more subsumers than any class strictly above it, so the nearest ones come first.
    others = sorted(
        (each for each in above[cls] if each in above and each != cls), key=lambda c: -len(above[c])
    )
    covered: set[m.Class] = set()
    for other in others:
        size = len(above[other])
        if size == len(above[cls]):
            yield m.SubClassOf(cls, other)
            yield m.EquivalentClasses(frozenset((cls, other)))
        elif other not in covered:
            yield m.SubClassOf(cls, other)
            covered.update(each for each in above[other] if len(above.get(each, ())) < size)
