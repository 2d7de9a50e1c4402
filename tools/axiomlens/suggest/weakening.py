"""What can stay of the axioms that are removed to end a contradiction."""

from collections.abc import Sequence, Set

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.entailment import explain
from axiomlens.logic.modules import module
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology


def harmless_parts(
    ontology: Ontology, cls: m.Class, removed: Sequence[m.LogicalAxiom], others: Set[m.Entity], seconds: float
) -> list[m.LogicalAxiom]:
    """Parts of `removed` with which `cls` is shown to stay satisfiable. `others` take part in its contradiction."""
    deadline = Deadline(seconds)
    kept: list[m.LogicalAxiom] = []
    rest = [axiom for axiom in module(ontology, [cls]) if axiom not in removed]
    for part in (each for axiom in removed for each in _parts(ontology, axiom, others)):
        if deadline.left and not ontology.holds(part):
            trial = Ontology.of([*rest, *kept, part])
            if explain(trial, m.SubClassOf(cls, m.NOTHING), 0, seconds=deadline.left).entailed is False:
                kept.append(part)
    return kept


def stray_parent(ontology: Ontology, axiom: m.LogicalAxiom) -> m.Class | None:
    """The parent that was listed along with its children when they were made disjoint."""
    members = axiom.operands if isinstance(axiom, m.DisjointClasses) else frozenset()
    classes = ordered(each for each in members if isinstance(each, m.Class))
    return next(
        (each for each in classes if len(members.intersection(ontology.hierarchy.children(each))) > 1), None
    )


def _parts(ontology: Ontology, axiom: m.LogicalAxiom, others: Set[m.Entity]) -> list[m.LogicalAxiom]:
    """Weaker axioms. A disjointness without one member, and again without another, loses only that pair."""
    if isinstance(axiom, m.DisjointClasses) and len(members := axiom.operands) > 2:
        if parent := stray_parent(ontology, axiom):
            return [m.DisjointClasses(members - {parent})]
        at_fault = ordered(member for member in members if not signature(member).isdisjoint(others))
        return [m.DisjointClasses(members - {member}) for member in at_fault]
    match axiom:  # "Made of some flour and water" is often meant as two statements.
        case m.SubClassOf(sub, m.ObjectSomeValuesFrom(prop, m.ObjectIntersectionOf(fillers))):
            return [m.SubClassOf(sub, m.ObjectSomeValuesFrom(prop, each)) for each in ordered(fillers)]
    return [part for link in told_superclasses(axiom) if (part := m.SubClassOf(*link)) != axiom]
