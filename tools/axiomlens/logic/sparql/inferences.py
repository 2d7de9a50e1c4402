"""The inferred parents of all classes and the inferred types of all individuals."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.el.rules import Rules, nominal
from axiomlens.logic.el.saturation import Saturation
from axiomlens.logic.entailment import consistency
from axiomlens.logic.lemmas import add_lemmas
from axiomlens.logic.taxonomy import forest, nearest_above
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.progress import track

SECONDS = 300.0
BEYOND_EL_SECONDS = 20.0


class Inferences(NamedTuple):
    """Inferred axioms. Where more may follow, `shortfall` says why."""

    axioms: list[m.LogicalAxiom]
    shortfall: str | None = None


def inferences(ontology: Ontology) -> Inferences | None:
    """The inferred parents and types, or None if the ontology is inconsistent. Raises TimeoutError."""
    if consistency(ontology) is False:
        return None
    deadline = Deadline(SECONDS)
    individuals = [entity for entity in ontology.mentions if type(entity) is m.NamedIndividual]
    with gc_paused():
        rules = Rules(ontology.logical_axioms)
        limit = deadline.within(BEYOND_EL_SECONDS)
        shortfall = (
            add_lemmas(rules, ontology, ontology.classes, individuals, limit) if rules.outside else None
        )
        saturation = Saturation(rules, deadline)
        if saturation.contradictions():
            return None
        classes = dict.fromkeys(ontology.classes).keys()
        found = saturation.steps(*forest(classes, ontology.hierarchy.parents))
        above = {step.cls: _classes(step.subsumers) for step in track(found, "classifying", len(classes))}
        axioms = [axiom for cls in above for axiom in _placement(cls, above)]
        for individual in individuals:
            types = _classes(saturation.subsumers(nominal(individual)))
            axioms += [m.ClassAssertion(cls, individual) for cls in types if cls in classes]
    return Inferences(axioms, shortfall)


def _classes(subsumers: Set[object]) -> list[m.Class]:
    return [each for each in subsumers if type(each) is m.Class]


def _placement(cls: m.Class, above: Mapping[m.Class, list[m.Class]]) -> Iterator[m.LogicalAxiom]:
    """The class's direct parents, and its equivalents, which are below each other."""
    if m.NOTHING in above[cls]:
        yield m.SubClassOf(cls, m.NOTHING)
        return
    sizes = {each: len(above[each]) for each in above[cls] if each in above and each != cls}
    equivalents, parents = nearest_above(len(above[cls]), sizes, above.__getitem__)
    yield from (m.SubClassOf(cls, other) for other in (*equivalents, *parents))
    yield from (m.EquivalentClasses(frozenset((cls, other))) for other in equivalents)
